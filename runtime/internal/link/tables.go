package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Tables holds the slots of one world.
type Tables struct {
	Tags          tag.Registry
	Attributes    names.Table[ability.AttributeRules]
	AttributeSets names.Table[ability.SetRules]
	Effects       names.Table[ability.EffectRules]
	Abilities     names.Table[ability.Rules]
	AbilitySets   names.Table[ability.AbilitySet]
	CameraModes   names.Table[def.CameraMode]
	CameraEffects names.Table[camera.Type]
	Components    names.Table[component.Rules]
	Pawns         names.Table[Pawn]
	Items         names.Table[item.Rules]
	Fragments     names.Table[item.FragmentRules]
	Pickups       names.Table[item.PickupRules]
	Loot          names.Table[loot.Table]
	Structures    names.Table[building.Rules]
	// Bodies holds what the entities of each structure get.
	Bodies names.Table[Pawn]

	relationships names.Table[[]ability.Relationship]
	inputs        names.Table[bindings]
	maps          names.Table[def.Map]
	actionSets    names.Table[def.ActionSet]
	epochs        int
	// onCommit brings up to date the values that the last Link kept.
	onCommit []func()
}

// NewTables returns tables in which nothing is defined.
func NewTables() *Tables {
	t := &Tables{}
	t.Attributes.Kind, t.AttributeSets.Kind, t.Effects.Kind, t.Abilities.Kind = "attribute", "attributes", "effect", "ability"
	t.AbilitySets.Kind, t.CameraModes.Kind, t.CameraEffects.Kind, t.Components.Kind = "ability_set", "camera_mode", "camera_effect", "component"
	t.Pawns.Kind, t.relationships.Kind, t.inputs.Kind, t.maps.Kind, t.actionSets.Kind = "pawn", "relationships", "input", "map", "action_set"
	t.Items.Kind, t.Fragments.Kind, t.Pickups.Kind, t.Loot.Kind = "item", "fragment", "pickup", "loot"
	t.Structures.Kind, t.Bodies.Kind = "structure", "structure body"
	return t
}

type table interface {
	Revert()
	Commit()
	mention(p place, kind, id string)
}

// typed is a table that can check a name of its own kind.
type typed[T any] struct{ *names.Table[T] }

func of[T any](t *names.Table[T]) table { return typed[T]{t} }

func (t typed[T]) mention(p place, kind, id string) {
	if kind == t.Kind {
		find(p, t.Table, id)
	}
}

func (t *Tables) all() []table {
	return []table{
		of(&t.Attributes), of(&t.AttributeSets), of(&t.Effects), of(&t.Abilities), of(&t.AbilitySets), of(&t.CameraModes), of(&t.CameraEffects),
		of(&t.Components), of(&t.Pawns), of(&t.relationships), of(&t.inputs), of(&t.maps), of(&t.actionSets), of(&t.Items),
		of(&t.Fragments), of(&t.Pickups), of(&t.Loot), of(&t.Structures), of(&t.Bodies),
	}
}

// Commit makes what the last Link staged current.
func (t *Tables) Commit() {
	for _, table := range t.all() {
		table.Commit()
	}
	for _, update := range t.onCommit {
		update()
	}
	t.onCommit = nil
}

// Revert drops what the last Link staged.
func (t *Tables) Revert() {
	for _, table := range t.all() {
		table.Revert()
	}
	t.onCommit = nil
}

// Drops reports whether the last Link leaves out an ability or an effect, or makes a lasting effect instant.
func (t *Tables) Drops() bool {
	return t.Abilities.Loses(func(_, _ *ability.Rules) bool { return true }) ||
		t.Effects.Loses(func(old, staged *ability.EffectRules) bool { return old.Duration == nil || staged.Duration != nil })
}
