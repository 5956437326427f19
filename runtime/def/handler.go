package def

import (
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// OnEffect hears of the effects on some entities, and may change or refuse their applications. The highest priority goes
// first. A reload or a load runs none of its handlers.
type OnEffect struct {
	To *tag.Requirement
	// Effects is matched against an effect's own and granted tags. Nil matches all.
	Effects  *tag.Requirement
	Priority float64
	// Applying runs after immunity, requirements and chance. If it returns an error, its changes do not count.
	Applying func(target Entity, spec *EffectSpec) (allowed bool, err error)
	// Applied follows each application that was not refused.
	Applied func(target Entity, h EffectHandle) error
	// Removed follows the end of a lasting effect. The reason is "expired" or "removed".
	Removed func(target Entity, effect, reason string) error
}

// EffectSpec is an application that has yet to take hold. Changes to its last four fields count.
type EffectSpec struct {
	Effect string
	// Tags are the effect's own. They must not be changed.
	Tags   []string
	Source Entity

	Level float64
	// Stacks is how many it adds. With none, it is refused.
	Stacks int
	// Values is the handler's own copy, and never nil.
	Values *plain.Table
	// Duration is nil unless the effect is timed. Zero or less refuses it.
	Duration *float64
}

// OnAbility hears of the abilities of some entities, and may change their prices. The highest priority goes first.
type OnAbility struct {
	To *tag.Requirement
	// Abilities is matched against an ability's tags. Nil matches all.
	Abilities *tag.Requirement
	Priority  float64
	// Price runs whenever a cost or a cooldown is worked out, for displays too. So it cannot change the world, send cues
	// or move cameras. If it returns an error, its changes do not count.
	Price func(owner Entity, spec *AbilitySpec) error
	// Started runs before the body of each cast, and Ended after its OnEnd.
	Started func(owner Entity, ability string) error
	Ended   func(owner Entity, ability string, cancelled bool) error
}

// AbilitySpec is a start of an ability that is being priced. Changes to its Price count, and a number below zero is zero.
type AbilitySpec struct {
	Ability string
	Level   float64
	// ForDisplay is set if an observer or other cosmetic code asks, so that the game must go on as if none had.
	ForDisplay bool
	Price
}

// OnSpawn hears of each new entity, once that has all its gifts. With a nil To, it leaves out the Game entity.
type OnSpawn struct {
	To     *tag.Requirement
	Handle func(Entity) error
}

// OnDestroy hears of each entity that is being destroyed, before that loses anything.
type OnDestroy struct {
	To     *tag.Requirement
	Handle func(Entity) error
}

// OnJoin hears of each new player, once that has its pawn, and again if it is found to be behind.
type OnJoin struct {
	Handle func(player Entity, how Joining) error
}

// Joining is how a player joins.
type Joining struct {
	// Behind is set for a player that the world had already, whose profile has just been replaced with a later one.
	Behind bool
}

// OnLeave hears once of the end of each player's stay, while that still has its pawn.
type OnLeave struct {
	Handle func(player Entity, how Leaving) error
}

// Leaving is how a player's stay ends.
type Leaving struct {
	// Reason is "left", "away", "finished", "stopped" or "replaced".
	Reason string
}
