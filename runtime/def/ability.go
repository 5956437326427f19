package def

import (
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Ability is something an entity can do. One run of it is a cast.
type Ability struct {
	ID string
	// Name, Description and Icon are for a client.
	Name, Description string
	Icon              *plain.Table

	// Tags describe the ability itself, for others to block and cancel.
	Tags []string
	// GrantsTags are on the owner during a cast.
	GrantsTags []string
	// Requires must hold on the owner to start. InterruptedBy must not, and cancels a cast once it does.
	Requires, InterruptedBy *tag.Requirement
	// Blocks refuses, and Cancels ends, other abilities whose Tags match.
	Blocks, Cancels *tag.Requirement
	// Uncancellable exempts its casts from the Cancels of other abilities, and from being cancelled by its ID.
	Uncancellable bool

	// Cost is paid, and the cooldown starts, when a cast commits: at its start, unless ManualCommit is set.
	Cost []Cost
	// Cooldown is the seconds until a used charge returns. Nil is none.
	Cooldown Magnitude
	// CooldownClock, unless empty, is a tag. The cooldown then counts events, as for [Effect.Clock].
	CooldownClock string
	// CooldownTags are on the owner while no charge is left, and refuse a start whoever granted them.
	CooldownTags []string
	// Charges is how many starts are stored. Zero means 1.
	Charges int
	// ManualCommit leaves it to the body to pay the cost and start the cooldown.
	ManualCommit bool

	Policy Policy
	Group  Group
	// PerExecution allows several casts at once on one owner.
	PerExecution bool
	// Retrigger makes a new start cancel the running cast, and not be refused.
	Retrigger bool
	Triggers  []Trigger
	// Camera is the camera mode during a cast.
	Camera string

	// CanActivate is a last check, and must change nothing. It may give the reason for a refusal.
	CanActivate func(*Task) (ok bool, why string, err error)
	// Activate is the cast. Without it, the ability commits and ends at once.
	Activate Body
	// SwitchedOff, if set, returns why Activate cannot run, or nil. Such an ability is refused.
	SwitchedOff func() error
	// InheritsCodeOf is the feature whose code Activate is, if the ability inherits that from another. The tasks that it
	// starts are that feature's, and yet end when a passive ability starts again.
	InheritsCodeOf string
	// OnEnd runs once, however the cast ends.
	OnEnd func(t *Task, cancelled bool) error
}

// Cost is an amount taken from the base of one of the owner's attributes.
type Cost struct {
	Attribute string
	Amount    Magnitude
}

// Price is what one start of an ability takes.
type Price struct {
	// Cost holds an amount for each attribute.
	Cost map[string]float64
	// Cooldown is in seconds, or in events of the ability's clock.
	Cooldown float64
}

// Policy says when input starts an ability.
type Policy uint8

// The policies. A Hold ability starts again while its input is held, and a Passive one when granted.
const (
	Press Policy = iota
	Hold
	Passive
)

// Group says how an ability shares its owner with others.
type Group uint8

// The groups. Starting a Replaceable or Blocking ability cancels the Replaceable ones, and is refused
// while a Blocking one runs.
const (
	Independent Group = iota
	Replaceable
	Blocking
)

// Trigger starts an ability when something happens to its owner.
type Trigger struct {
	On  TriggerKind
	Tag string
	// Priority places an event trigger among listeners: the highest goes first.
	Priority float64
}

// TriggerKind is what a [Trigger] waits for.
type TriggerKind uint8

// The kinds of trigger. TagPresent also cancels the cast when the tag goes.
const (
	EventSent TriggerKind = iota
	TagAdded
	TagPresent
)

// AbilityGrant gives an entity an ability.
type AbilityGrant struct {
	Ability string
	// Level is 1 if nil.
	Level *float64
	// Input is the input tag that starts it.
	Input string
}

// EffectGrant applies an effect for as long as its giver lasts.
type EffectGrant struct {
	Effect string
	// Level is 1 if nil.
	Level *float64
}

// AbilitySet is attribute sets, abilities and effects that are granted and taken back together.
type AbilitySet struct {
	ID         string
	Attributes []string
	Abilities  []AbilityGrant
	Effects    []EffectGrant
}

// Relationships adds tag rules to the abilities of the pawns that use it.
type Relationships struct {
	ID   string
	Rows []Relationship
}

// Relationship adds to the rules of every ability that has the tag Ability, or one below it.
type Relationship struct {
	Ability                   string
	Blocks, Cancels, Requires *tag.Requirement
}

// Refusal is one reason why an ability cannot start.
type Refusal struct {
	// Reason is not_granted, cooldown, cost, blocked, requires, script, group or active.
	Reason string
	// Message says it in a sentence.
	Message string
	// Tag or Attribute is the one that stopped it, if any.
	Tag, Attribute string
	// By is the effect or ability that granted the tag or stands in the way, and Source the entity behind it.
	By     string
	Source Entity
	// At is where that came from.
	At Origin
}
