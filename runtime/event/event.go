// Package event holds the stream that tells what happened in a world.
package event

import "github.com/lyrebird/lyrebird/runtime/def"

// Event is one thing that happened. Its [Kind] says which fields are set.
type Event struct {
	// Tick is the world's tick when it happened.
	Tick           int64
	Kind           Kind
	Entity, Source def.Entity
	Name, Text     string
	Value, Old     float64
	Detail         any
}

// Kind is a kind of [Event]. Later releases may add kinds.
type Kind uint8

// The kinds of event.
const (
	// Spawn: Entity appeared as the pawn, pickup or structure Name, and is called Text.
	Spawn Kind = iota + 1
	// Destroy: Entity went.
	Destroy
	// Join: the player Entity, called Text, joined.
	Join
	// Possess: the player Entity took the pawn Source, or let go of one if that is zero.
	Possess
	// Attribute: the base of the attribute Name went from Old to Value, through the effect or ability
	// Text of Source if those are set.
	Attribute
	// EffectApplied: Source applied the effect Name, which now has Value stacks; Text is "instant" or "lasting".
	EffectApplied
	// EffectRefused: the effect Name was refused for the reason Text.
	EffectRefused
	// EffectRemoved: the lasting effect Name ended; Text is "expired" or "removed".
	EffectRemoved
	// AbilityStarted: a cast of Name began at level Value.
	AbilityStarted
	// AbilityRefused: Name was refused for the reason Text. Detail is a []def.Refusal.
	AbilityRefused
	// AbilityEnded: a cast of Name ended; Text is "finished" or "cancelled".
	AbilityEnded
	// Message: the tag Name was sent to Entity. Detail is the *plain.Table payload.
	Message
	// Cue: the cue Name reached Entity; Text is "execute", "active" or "removed". Detail is a *def.Cue.
	Cue
	// Phase: the phase Name changed; Text is "started" or "ended".
	Phase
	// Feature: the feature Name changed; Text is "activated" or "deactivated".
	Feature
	// Reload: the feature Name was reloaded, and Text says what changed. Value is the seconds it took.
	Reload
	// Log: a script logged the message Text at the level Name. Detail is a *[LogDetail].
	Log
	// Fault: Detail is a *def.Fault. Repeats of a fault are counted, not sent.
	Fault
	// Record: the metric Name got the sample Value.
	Record
	// Finish: the game asked to end.
	Finish
	// Announce: the game told everyone Text, or only the player Entity if that is set.
	Announce
	// Item: Value of the item Name changed on Entity; Text is "given", "taken", "used", "equipped" or "unequipped".
	Item
	// Loot: Entity's loot component rolled Value of the item Text from the table Name, for the looter Source.
	Loot
	// Pickup: Entity took the pickup Source, whose definition is Name.
	Pickup
	// Preview: where Entity would put the structure Name has changed. Text is "valid" or the reason why
	// not, and Detail a *def.Preview; or Text is "ended".
	Preview
	// PlacementRefused: Entity, which may be zero, could not place Name for the reason Text.
	PlacementRefused
	// Structure: Entity, a piece of Name, changed; Text is "placed", by Source, or "collapsed".
	Structure
	// Notice: the game told the client of the player Entity something called Name. Detail is the *plain.Table payload.
	Notice

	// endOfKinds must stay last. Each kind before it has a row in formats.
	endOfKinds
)

// String returns the kind's name in JSON and in specs, or "" for an unknown kind.
func (k Kind) String() string { return k.format().kind }
