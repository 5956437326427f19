package link

import (
	"fmt"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Pawn is a linked pawn.
type Pawn struct {
	Def    *def.Pawn
	Camera *camera.ModeSlot
	// Kind is the built-in tag of its entities.
	Kind string

	tags          []tag.ID
	relationships []ability.Relationship
	giver
}

func (l *linker) linkPawns(f *def.Feature) {
	for _, d := range f.Pawns {
		*l.Pawns.Slot(d.ID).Staged = l.at(f.ID, l.Pawns.Kind, d.ID).pawn(d)
	}
	for _, d := range f.Maps {
		l.maps.Slot(d.ID).Staged = l.at(f.ID, l.maps.Kind, d.ID).level(d)
	}
}

func (p place) pawn(d *def.Pawn) Pawn {
	pawn := Pawn{Def: d, Camera: optional(p.in("camera"), &p.CameraModes, d.Camera), Kind: PawnTag, tags: p.in("tags").tags(d.Tags)}
	if slices.ContainsFunc(d.Components, func(c def.ComponentUse) bool { return c.Component == motion.Projectile }) {
		pawn.Kind = ProjectileTag
	}
	p.in("base").base(d.Base)
	if d.Size != (geom.Vec3{}) {
		p.in("size").size(d.Size)
	}
	if d.Eye != nil {
		p.in("eye").within(*d.Eye, -motion.Farthest, motion.Farthest)
	}
	for i, id := range d.Relationships {
		pawn.relationships = append(pawn.relationships, *staged(p.in("relationships").entry(i), &p.Tables.relationships, id)...)
	}
	for i, id := range d.Inputs {
		pawn.bindings = append(pawn.bindings, *staged(p.in("input").entry(i), &p.inputs, id))
	}
	pawn.addBundle(p.in("attributes"), p.bundle(d.Attributes, nil, nil))
	pawn.addComponents(p.in("components"), d.Components)
	pawn.addAbilitySets(p.in("ability_sets"), d.AbilitySets)
	return pawn
}

func (p place) base(values map[string]float64) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		p.in(name).attribute(name)
		p.in(name).finite(values[name])
	}
}

// componentUse checks the overrides of a component's fields.
func (p place) componentUse(use def.ComponentUse) *component.Slot {
	slot := find(p.in(use.Component), &p.Components, use.Component)
	if read(p, slot) != nil {
		if slot.ID == item.LootComponent {
			p.in(use.Component).lootComponent(use.Fields)
		}
		for _, f := range CheckFields("component", slot.ID, slot.Staged.Def.Fields, use.Fields) {
			p.in(use.Component).in(f.Word).fault(f)
		}
	}
	return slot
}

// CheckFields returns the faults of overriding the fields of a component or a fragment. A field whose default is
// false may take any type.
func CheckFields(kind, id string, fields, overrides *plain.Table) (faults def.Faults) {
	for key, value := range overrides.All() {
		name := fmt.Sprint(key)
		switch fallback := fields.Get(key); {
		case fallback == nil:
			f := &def.Fault{Message: fmt.Sprintf("the %s %s has no field %q", kind, id, name), Word: name, Hint: "add it to the " + kind + "'s fields"}
			f.Code = def.UnknownField
			f.Within = id
			var known []string
			for key := range fields.All() {
				known = append(known, fmt.Sprint(key))
			}
			if match := def.Suggest(name, known); match != "" {
				f.Suggestion = match
				f.Hint = fmt.Sprintf("did you mean %q?", match)
			}
			faults = append(faults, f)
		case fallback != false && value != "infinite" && plain.TypeName(fallback) != plain.TypeName(value):
			faults = append(faults, &def.Fault{
				Message: fmt.Sprintf("the field %q of %s is a %s, but is given a %s", name, id, plain.TypeName(fallback), plain.TypeName(value)),
				Word:    name, Hint: "give the same type as its default, or make the default false to allow any",
			})
		default:
			if f := item.CheckSetting(id, name, value); f != nil {
				faults = append(faults, f)
			}
		}
	}
	return faults
}

func (p place) level(d *def.Map) *def.Map {
	p.in("ground").within(d.Ground, -motion.Farthest, motion.Farthest)
	for i, b := range d.Boxes {
		at := p.in("boxes").entry(i)
		at.in("position").vector(b.Position)
		at.in("size").size(b.Size)
		at.in("yaw").finite(b.Yaw)
	}
	for i, s := range d.SpawnPoints {
		p.in("spawn_points").entry(i).vector(s.Position)
		p.in("spawn_points").entry(i).finite(s.Yaw)
	}
	for i, placed := range d.Pickups {
		at := p.in("pickups").entry(i)
		find(at.in("pickup"), &p.Pickups, placed.Pickup)
		optional(at.in("item"), &p.Items, placed.Item)
		at.in("position").vector(placed.Position)
	}
	for i, e := range d.Entities {
		at := p.in("entities").entry(i)
		find(at.in("pawn"), &p.Pawns, e.Pawn)
		at.in("position").vector(e.Position)
		at.in("tags").tags(e.Tags)
		at.in("base").base(e.Base)
		for _, use := range e.Components {
			at.in("components").componentUse(use)
		}
	}
	return d
}

func (p place) cameraMode(d *def.CameraMode) *def.CameraMode {
	p.in("fov").within(d.FOV, 0, 180)
	p.in("blend_time").atLeast(d.BlendTime, 0)
	p.in("offset").vector(d.Offset)
	p.finite(d.Yaw, d.Pitch, d.Roll)
	return d
}

// bindings is a linked set of input bindings.
type bindings struct {
	keys map[string]string
	tags map[string]tag.ID
}

func (p place) bindings(d def.Bindings) bindings {
	b := bindings{d.Keys, map[string]tag.ID{}}
	for _, key := range slices.Sorted(maps.Keys(d.Keys)) {
		p.in("keys").in(key).keyName(key)
		p.unit.keyed = append(p.unit.keyed, def.Reference{At: p.in("keys").in(key).Origin, Name: d.Keys[key]})
	}
	for _, action := range slices.Sorted(maps.Keys(d.Tags)) {
		b.tags[action], p.unit.tagged = p.in("tags").in(action).tag(d.Tags[action]), append(p.unit.tagged, action)
	}
	return b
}

// checkInputActions reports the keys that lead to no tag.
func (l *linker) checkInputActions(units []*unit) {
	var keyed []def.Reference
	tagged := map[string]bool{}
	for _, u := range units {
		for _, action := range u.tagged {
			tagged[action] = true
		}
		keyed = append(keyed, u.keyed...)
	}
	for _, r := range keyed {
		if tagged[r.Name] {
			continue
		}
		hint := fmt.Sprintf("add it to tags, as in tags = { %s = \"InputTag.Name\" }", r.Name)
		if match := def.Suggest(r.Name, slices.Collect(maps.Keys(tagged))); match != "" {
			hint = fmt.Sprintf("did you mean %q?", match)
		}
		l.placeOf(r.At).fail(fmt.Sprintf("the input action %q leads to no tag", r.Name), hint)
	}
}
