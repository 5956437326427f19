package def

import (
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Action is something a feature or experience does to a world while it is active, and takes back
// afterwards. It is a pointer to one of the types below.
//
// To, where there is one, is a requirement on the tags that an entity was spawned with. Nil means
// every pawn, or every entity for a listener.
type Action interface{ action() }

// GrantAbilities grants attribute sets, abilities, effects and ability sets.
type GrantAbilities struct {
	To          *tag.Requirement
	Attributes  []string
	Abilities   []AbilityGrant
	Effects     []EffectGrant
	AbilitySets []string
}

// AddComponents adds components. Adders of one component share an instance, and later fields win.
type AddComponents struct {
	To         *tag.Requirement
	Components []ComponentUse
}

// DefineCues handles cues.
type DefineCues struct{ Handlers []CueHandler }

// BindInput adds key and tag bindings.
type BindInput struct {
	To *tag.Requirement
	Bindings
}

// AddWidgets adds to the display of a client.
type AddWidgets struct {
	To      *tag.Requirement
	Widgets []Widget
}

// OnEvent listens to events with a tag or one below it. The highest priority goes first.
type OnEvent struct {
	To       *tag.Requirement
	Tag      string
	Priority float64
	Handle   func(e Entity, payload *plain.Table, tag string) error
}

// OnTag listens to entities gaining and losing a tag.
type OnTag struct {
	To     *tag.Requirement
	Tag    string
	Handle func(e Entity, present bool) error
}

// OnAttribute listens to changes of an attribute's current value.
type OnAttribute struct {
	To        *tag.Requirement
	Attribute string
	Handle    func(e Entity, value, old float64) error
}

// Custom calls Apply for each entity, and Undo when the action goes while the entity exists.
type Custom struct {
	To          *tag.Requirement
	Apply, Undo func(Entity) error
}

// Run runs a task from activation until it ends or the action goes.
type Run struct{ Body Body }

func (*GrantAbilities) action() {}
func (*AddComponents) action()  {}
func (*DefineCues) action()     {}
func (*BindInput) action()      {}
func (*AddWidgets) action()     {}
func (*OnEvent) action()        {}
func (*OnTag) action()          {}
func (*OnAttribute) action()    {}
func (*OnEffect) action()       {}
func (*OnAbility) action()      {}
func (*OnSpawn) action()        {}
func (*OnDestroy) action()      {}
func (*OnJoin) action()         {}
func (*OnLeave) action()        {}
func (*Custom) action()         {}
func (*Run) action()            {}

// Widget is a part of a client's display.
type Widget struct {
	// Type is "bar", "cooldown", "label", "quick_bar", "inventory", "build_menu", "effects" or "crosshair".
	Type  string
	Label string
	// Attribute and Max are what a bar or label shows.
	Attribute, Max string
	// Ability is what a cooldown slot shows. A crosshair widget marks its target while that could start.
	Ability string
	// Input, in place of Ability, stands for whichever ability that input tag starts now.
	Input string
	// Range is how far from the eye a crosshair widget looks.
	Range float64
	// Slot is the part of the screen, and Color a CSS colour.
	Slot, Color string
	// Overhead also shows a bar above its entity, to everyone.
	Overhead bool
	// Event, unless empty, is sent to the entity when its player chooses an entry.
	Event string
}
