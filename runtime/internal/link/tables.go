package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/screen"
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Tables holds the slots of one world. Each of its tables has a row in kinds.go.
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
	Screens       names.Table[screen.Rules]
	Messages      names.Table[def.Message]
	// Bodies holds what the entities of each structure get.
	Bodies names.Table[Pawn]

	// Only the linker reads these.
	relationships names.Table[[]ability.Relationship]
	inputs        names.Table[bindings]
	maps          names.Table[def.Map]
	actionSets    names.Table[def.ActionSet]

	// itemRedirects is what ItemRedirects returns. Like the contents of a slot, it is staged first.
	itemRedirects, stagedItemRedirects map[string]*item.Slot

	kinds []row
	// lastEpoch is the newest of the numbers in [Content.Epochs].
	lastEpoch int
	// links counts the calls of Link. What is linked changes at no other time, which snapshots rely on.
	links int `snapshot:"epoch"`
	// onCommit brings up to date the values that the last Link kept.
	onCommit []func()
}

// anyTable is a names.Table of any kind.
type anyTable interface {
	Commit()
	Revert()
	Changes() bool
	Has(id string) bool
	Known() []string
	Know(ids []string)
	KnowAll()
}

// NewTables returns tables in which nothing is defined.
func NewTables() *Tables {
	t := &Tables{}
	t.kinds = t.rows()
	for _, k := range t.kinds {
		k.nameTable()
	}
	return t
}

// Commit makes what the last Link staged current.
func (t *Tables) Commit() {
	for _, k := range t.kinds {
		k.slots().Commit()
	}
	t.itemRedirects = t.stagedItemRedirects
	for _, update := range t.onCommit {
		update()
	}
	t.onCommit = nil
}

// Revert drops what the last Link staged.
func (t *Tables) Revert() {
	for _, k := range t.kinds {
		k.slots().Revert()
	}
	t.stagedItemRedirects = t.itemRedirects
	t.onCommit = nil
}

// Drops reports whether the last Link leaves out an ability or an effect, or makes a lasting effect instant.
func (t *Tables) Drops() bool {
	anyAbility := func(_, _ *ability.Rules) bool { return true }
	keepsDuration := func(old, staged *ability.EffectRules) bool { return old.Duration == nil || staged.Duration != nil }
	return t.Abilities.Loses(anyAbility) || t.Effects.Loses(keepsDuration)
}
