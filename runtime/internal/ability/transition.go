package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Transition makes one change of several steps on an actor, such as taking off one armour and putting on another.
// MaxHealth dips between those steps, and would otherwise push Health down for good.
//
// Until it ends, a bound is never tighter than it was at the start, and no OnEmpty runs. A nil Transition does nothing.
type Transition struct {
	actor *Actor
	// bounds holds the attributes that bound others, as they were at the start.
	bounds []startingBound

	// quiet is set if the watchers of attributes, and of the returning tags, are to hear only of the outcome.
	quiet bool
	// returning holds the tags that the last step will grant, so that their loss in an earlier one may not last.
	returning []tag.ID
	// heldBack holds the reactions that wait for the end.
	heldBack []reaction
}

type startingBound struct {
	name  Attribute
	value float64
}

// BeginTransition begins a transition. It returns nil if the actor is in one, which then covers these steps too.
func (s *System) BeginTransition(a *Actor) *Transition {
	if a.transition != nil {
		return nil
	}
	t := &Transition{actor: a}
	for i := range a.attributes {
		if at := &a.attributes[i]; at.isBound {
			t.bounds = append(t.bounds, startingBound{name: at.name(), value: at.current})
		}
	}
	a.own().transition = t
	return t
}

// BeginExchange is BeginTransition for a change whose last step grants an ability set. Watchers hear only of the outcome,
// for attributes and for the tags that the set's effects and passive abilities grant.
func (s *System) BeginExchange(a *Actor, next *AbilitySet) *Transition {
	t := s.BeginTransition(a)
	if t == nil {
		return nil
	}
	t.quiet = true
	for _, loan := range next.Effects {
		if r := loan.Effect.Current; r != nil {
			t.returning = append(t.returning, r.GrantsTags...)
		}
	}
	for _, grant := range next.Abilities {
		if r := grant.Ability.Current; r != nil && r.Def.Policy == def.Passive {
			t.returning = append(t.returning, r.GrantsTags...)
		}
	}
	return t
}

// End applies the bounds as they are now, and tells the watchers what has changed. A second call does nothing.
func (t *Transition) End() {
	if t == nil || t.actor.transition != t {
		return
	}
	a := t.actor
	s := a.system
	a.transition = nil

	mark := len(s.pending)
	for _, r := range t.heldBack {
		s.note(r)
	}
	for i := range a.attributes {
		s.recompute(a, &a.attributes[i])
	}
	s.settle(mark)
}

// boundAtStart returns what a bound was at the start. If it was no bound then, that is what it is now.
func (t *Transition) boundAtStart(b *Bound, now float64) float64 {
	for _, was := range t.bounds {
		if was.name == b.Attribute {
			return was.value
		}
	}
	return now
}

// holdsBack keeps a reaction until the end, if it must wait, and reports whether it must. Of several to the same thing it
// keeps the first, which has the state from before the transition.
func (t *Transition) holdsBack(r reaction) bool {
	returns := func(id tag.ID) bool { return t.actor.system.Tags.Under(id, r.tag) }
	waits := r.emptied || t.quiet && (r.attribute != nil || slices.ContainsFunc(t.returning, returns))
	if waits && !r.isAmong(t.heldBack) {
		t.heldBack = append(t.heldBack, r)
	}
	return waits
}
