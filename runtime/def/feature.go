package def

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/plain"
)

// What the zero values of a [Manifest] and an [Experience] stand for.
const (
	DefaultVersion    = "0.0.0"
	DefaultTickRate   = 60
	DefaultMaxPlayers = 16
)

// Feature is a unit of content that is turned on and off as a whole.
type Feature struct {
	Manifest
	// Revision, unless zero, identifies the feature's code. A new value with the old revision is the
	// same code with other numbers, so its tasks go on and its custom actions stay.
	Revision uint64
	// Fingerprint identifies the feature's code in a save. If a save has another, loading it reloads the feature.
	Fingerprint string

	// Tags declares tags, and with them their parents.
	Tags          []string
	Redirects     []Redirect
	AttributeSets []*AttributeSet
	Effects       []*Effect
	Abilities     []*Ability
	AbilitySets   []*AbilitySet
	Relationships []*Relationships
	Inputs        []*Input
	CameraModes   []*CameraMode
	CameraEffects []*CameraEffectType
	Components    []*Component
	Pawns         []*Pawn
	Items         []*Item
	Fragments     []*Fragment
	Loot          []*Loot
	Pickups       []*Pickup
	// ItemRedirects turn the stacks of items that are no longer defined into stacks of others. Both ends are IDs.
	ItemRedirects []Redirect
	// StructureTypes declares types of structure, which any number of features may share.
	StructureTypes []string
	Structures     []*Structure
	Maps           []*Map
	Screens        []*Screen
	Messages       []*Message
	ActionSets     []*ActionSet
	Experiences    []*Experience
	// References are names that the feature's own kinds of definition use, for linking to check.
	References []Reference
	// State is nil if the feature declares none.
	State *State
	// Profile describes what it keeps for each player from game to game, or is nil.
	Profile *State
	// Actions apply while the feature is active.
	Actions []Action
}

// Redirect makes an old name stand for a new one. That of a tag covers the tags below it.
type Redirect struct{ From, To string }

// Reference is the use of a tag ("tag"), an attribute ("attribute") or a definition of some kind.
type Reference struct {
	At         Origin
	Kind, Name string
}

// State describes the data that a feature keeps across reloads and in saves, or in a profile.
type State struct {
	Defaults *plain.Table
	// Version is the number of the data's layout. Raise it to have Migrate called.
	Version int
	// Migrate turns a copy of the data of an older version into this version's.
	Migrate func(old *plain.Table, oldVersion int) (*plain.Table, error)
}

// Experience is a game mode: the features to activate, and what players get.
type Experience struct {
	ID string
	// BasedOn is an experience whose features, actions and unset fields this one takes.
	BasedOn string
	// Features are activated along with the experience's own.
	Features []string
	// Pawn is what players spawn as.
	Pawn       string
	Actions    []Action
	ActionSets []string
	Map        string
	// TickRate is in ticks a second. Zero means [DefaultTickRate].
	TickRate int
	// MaxPlayers limits joining. Zero means [DefaultMaxPlayers].
	MaxPlayers int
	// ViewDistance, unless zero, is how far from its pawn a client is told of entities.
	ViewDistance float64
	// Args holds the arguments that the experience takes, with their defaults.
	Args *plain.Table

	// The rest is for a front end.
	Title, Subtitle, Description, Icon string
	LoadingScreen                      *plain.Table
	// Default makes it the one to play when none is named, Unlisted keeps it out of lists, and Record asks that
	// its games be recorded.
	Default, Unlisted, Record bool
}

// Inherit returns a copy of e whose unset fields are those of base, and whose features and arguments
// add to base's. Actions, ActionSets, Default and Unlisted stay e's own.
func (e *Experience) Inherit(base *Experience) *Experience {
	heir := *e
	heir.Features = slices.Concat(base.Features, e.Features)
	heir.Args = base.Args.With(e.Args)
	heir.Pawn = cmp.Or(e.Pawn, base.Pawn)
	heir.Map = cmp.Or(e.Map, base.Map)
	heir.TickRate = cmp.Or(e.TickRate, base.TickRate)
	heir.MaxPlayers = cmp.Or(e.MaxPlayers, base.MaxPlayers)
	heir.ViewDistance = cmp.Or(e.ViewDistance, base.ViewDistance)
	heir.Title = cmp.Or(e.Title, base.Title)
	heir.Subtitle = cmp.Or(e.Subtitle, base.Subtitle)
	heir.Description = cmp.Or(e.Description, base.Description)
	heir.Icon = cmp.Or(e.Icon, base.Icon)
	heir.LoadingScreen = cmp.Or(e.LoadingScreen, base.LoadingScreen)
	heir.Record = e.Record || base.Record
	return &heir
}

// ActionSet is a list of actions that experiences share.
type ActionSet struct {
	ID      string
	Actions []Action
}
