package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Transition makes one change of several steps on an actor, such as taking off one armour and putting on another.
// A maximum that dips between the steps would otherwise push its attribute down for good.
//
// Until it ends, a bound is never tighter than it was at the start. A nil Transition does nothing.
type Transition struct {
	actor  *Actor
	bounds []earlierBound

	// While it is quiet, attributes' watchers hear only of the outcome, as do those of the tags that are to return.
	quiet     bool
	returning []tag.ID
	unheard   []reaction
}

// earlierBound is the value that an attribute, which bounds another, had at the start.
type earlierBound struct {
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
		if at := &a.attributes[i]; at.bounds {
			t.bounds = append(t.bounds, earlierBound{at.name(), at.current})
		}
	}
	a.own().transition = t
	return t
}

// BeginExchange begins a quiet transition, whose last step grants a bundle.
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
	a, s := t.actor, t.actor.system
	a.transition = nil
	mark := len(s.pending)
	for _, r := range t.unheard {
		s.note(r)
	}
	for i := range a.attributes {
		s.recompute(a, &a.attributes[i])
	}
	s.settle(mark)
}

// earlier returns what a bound was at the start, or else the value that is given.
func (t *Transition) earlier(b *Bound, now float64) float64 {
	for _, was := range t.bounds {
		if was.name == b.Attribute {
			return was.value
		}
	}
	return now
}

// holdsBack keeps a reaction until the end, if it must wait, and reports whether it must.
func (t *Transition) holdsBack(r reaction) bool {
	returns := func(id tag.ID) bool { return t.actor.system.Tags.Under(id, r.tag) }
	waits := r.emptied || t.quiet && (r.attribute != nil || slices.ContainsFunc(t.returning, returns))
	if waits && !r.isAmong(t.unheard) {
		t.unheard = append(t.unheard, r)
	}
	return waits
}
