package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Actor is the part of an entity that the ability system runs.
type Actor struct {
	Entity def.Entity
	// Whole is the host's record of the entity.
	Whole any
	Tags  tag.Set
	// Profile is shared by the entities that were spawned alike.
	Profile *Profile
	// Dying is set while the entity is being destroyed, and Gone afterwards.
	Dying, Gone bool

	conditional int32 // how many effects watch the tags
	attributes  []attribute
	effects     []*Active // oldest first
	sets        []heldSet
	loose       []looseTag
	*ties
}

// ties is the part of an actor that walls, pickups and projectiles do without, and those are most of a world. Such
// actors share the system's empty one, which must stay empty: call [Actor.own] to add to it.
type ties struct {
	system      *System
	captors     []*Active    // effects, on any actor, that follow this actor's attributes
	grants      []*Grant     // oldest first
	bundles     []*bundle    // what scripts and hosts granted
	casts       []*Cast      // oldest first
	waiters     []*task.Task // tasks, of any owner, that wait for something on this actor
	cooldowns   []*cooldown
	held        []tag.ID    // input tags that are down
	dormant     []attribute // those of a save or a reload that none of its sets has
	transition  *Transition // nil unless one is under way
	immunities  int32       // how many effects have an ImmuneTo
	tagTriggers int32       // how many grants watch the tags
}

// Admit makes a new actor one of the system's.
func (s *System) Admit(a *Actor) { a.ties = &s.noTies }

// own returns the actor's ties, which from now on it shares with no other.
func (a *Actor) own() *ties {
	if a.ties == &a.system.noTies {
		a.ties = &ties{system: a.system}
	}
	return a.ties
}

// Profile is what an entity's pawn and spawn tags decide.
type Profile struct {
	SpawnTags tag.Set
	// Base holds, by attribute, the defaults that the pawn overrides.
	Base          map[string]float64
	Relationships []Relationship
}

// EndCasts cancels all that a dying actor is doing, newest first.
func (s *System) EndCasts(a *Actor) {
	s.Descend()
	defer s.Leave()
	for len(a.casts) > 0 {
		s.cancel(a.casts[len(a.casts)-1])
	}
}

// Strip takes the effects, cooldowns and input of a dying actor.
func (s *System) Strip(a *Actor) {
	s.Descend()
	defer s.Leave()
	s.departed.remember(a)
	for len(a.effects) > 0 {
		s.remove(a.effects[len(a.effects)-1], "removed")
	}
	for _, c := range a.cooldowns {
		s.Cooldowns.Stop(&c.timer)
	}
	if len(a.held) > 0 {
		s.holding = kernel.Without(s.holding, a)
	}
	a.cooldowns = nil
	a.captors = nil
	a.held = nil
}

// WakeWaiters wakes the tasks that waited for something on an actor that is now gone.
func (s *System) WakeWaiters(a *Actor) {
	s.Descend()
	defer s.Leave()
	for len(a.waiters) > 0 {
		s.tasks.Wake(a.waiters[0], def.Woken{Missed: "destroyed"})
	}
}
