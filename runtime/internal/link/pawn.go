package link

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Pawn is a linked pawn, or the part of a structure that its entities get.
type Pawn struct {
	_ struct{} `snapshot:"fixed"`

	Def *def.Pawn
	// Camera is nil if it names no camera mode.
	Camera *camera.ModeSlot
	// Kind is the built-in tag of its entities.
	Kind string

	tags          []tag.ID
	relationships []ability.Relationship
	giver
}

// linkPawn links a pawn. One that has the projectile component is a projectile, and lacks the tag of pawns.
func linkPawn(p place, d *def.Pawn) *Pawn {
	pawn := &Pawn{
		Def:    d,
		Camera: findOptional(p.in("camera"), &p.CameraModes, d.Camera),
		Kind:   PawnTag,
		tags:   p.in("tags").tags(d.Tags),
	}
	if slices.ContainsFunc(d.Components, func(c def.ComponentUse) bool { return c.Component == motion.Projectile }) {
		pawn.Kind = ProjectileTag
	}
	p.in("base").baseValues(d.Base)
	if d.Size != (geom.Vec3{}) {
		p.in("size").size(d.Size)
	}
	if d.Eye != nil {
		p.in("eye").within(*d.Eye, -motion.Farthest, motion.Farthest)
	}
	for i, id := range d.Relationships {
		rows := findAndRead(p.in("relationships").entry(i), &p.relationships, id)
		pawn.relationships = append(pawn.relationships, *rows...)
	}
	for i, id := range d.Inputs {
		input := findAndRead(p.in("input").entry(i), &p.inputs, id)
		pawn.bindings = append(pawn.bindings, *input)
	}
	pawn.addAbilitySet(p.in("attributes"), p.abilitySet(d.Attributes, nil, nil))
	pawn.addComponents(p.in("components"), d.Components)
	pawn.addNamedAbilitySets(p.in("ability_sets"), d.AbilitySets)
	return pawn
}

// baseValues checks overrides of the starting values of attributes.
func (p place) baseValues(values map[string]float64) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		at := p.in(name)
		at.attribute(name)
		at.finite(values[name])
	}
}
