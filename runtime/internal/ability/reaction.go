package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Code that changes tags or attributes goes in three steps, so that no script sees a change half made:
//
//	mark := len(s.pending)
//	… change the state, which notes reactions …
//	s.settle(mark)

// reaction is a change of one tag or attribute that its watchers have yet to hear of. It holds the
// earlier state, so a change that is undone before then goes unheard.
type reaction struct {
	actor     *Actor // nil once it is being handled
	tag       tag.ID
	had       bool
	emptied   bool // it stands for all the attributes of the actor that have run out
	attribute Attribute
	old       float64
}

// isAmong reports whether a list has a reaction to the same thing. Every cast asks, so it copies none of them.
func (r *reaction) isAmong(list []reaction) bool {
	for i := range list {
		other := &list[i]
		if r.actor == other.actor && r.tag == other.tag && r.attribute == other.attribute && r.emptied == other.emptied {
			return true
		}
	}
	return false
}

// noteTags queues the change of a tag. So many levels of it, counted up from the tag itself, came or went.
func (s *System) noteTags(a *Actor, id tag.ID, levels int, had bool) {
	s.noteChange(a)
	s.tellProbe("")
	watched := a.conditional > 0 || a.tagTriggers > 0 || len(a.casts) > 0 || len(a.waiters) > 0 || len(s.Listeners.Tags) > 0
	if !watched {
		return
	}
	if levels == 0 {
		// Only a count changed, which an exact requirement may care about.
		s.note(reaction{actor: a, tag: id, had: true})
	}
	for range levels {
		s.note(reaction{actor: a, tag: id, had: had})
		id = s.Tags.Parent(id)
	}
}

// noteAttribute queues the change of an attribute's current value.
func (s *System) noteAttribute(a *Actor, name Attribute, old float64) {
	s.noteChange(a)
	if len(a.waiters) > 0 || len(s.Listeners.Attributes) > 0 {
		s.note(reaction{actor: a, attribute: name, old: old})
	}
}

func (s *System) noteChange(a *Actor) {
	if s.Changed != nil {
		s.Changed(a)
	}
}

func (s *System) tellProbe(cause string) {
	if s.Probe != nil {
		s.Probe(cause)
	}
}

// note queues a reaction, unless one to the same thing is waiting, or a transition holds it back.
func (s *System) note(r reaction) {
	a := r.actor
	if a.Dying || r.isAmong(s.pending) {
		return
	}
	if a.transition == nil || !a.transition.holdsBack(r) {
		s.pending = append(s.pending, r)
	}
}

// settle handles the reactions queued since the queue had the length mark. What a reaction causes is
// settled before the next one, so every call a script makes has its full effect when it returns.
func (s *System) settle(mark int) {
	if len(s.pending) > mark {
		s.settleFrom(mark)
	}
}

// settleFrom is apart from settle so that the usual case, in which there is nothing to do, is inlined.
func (s *System) settleFrom(mark int) {
	// Effects must come to agree with the tags however deep the calls are. Past the limit, only listeners are left out.
	if tooDeep := s.Enter(); tooDeep != nil {
		s.Descend()
	}
	defer s.Leave()
	for i := mark; i < len(s.pending); i++ {
		r := s.pending[i]
		s.pending[i].actor = nil
		switch {
		case r.actor.Dying:
		case r.emptied:
			s.reactToEmptied(r.actor)
		case r.attribute != nil:
			s.reactToAttribute(r)
		default:
			s.reactToTag(r)
		}
	}
	s.pending = s.pending[:mark]
}

// reactToTag reviews the effects and casts, and then tells the triggers, the listeners and the waits. If one of them
// undoes the change, the rest have heard of that first, and so are not told of this one.
func (s *System) reactToTag(r reaction) {
	a := r.actor
	if a.conditional > 0 {
		s.reviewEffects(a)
		s.reviewModifiers(a)
	}
	s.interrupt(a)
	has := a.Tags.Has(r.tag)
	if has == r.had {
		return
	}

	stands := func() bool { return a.Tags.Has(r.tag) == has }
	latest := s.LastSerial()
	if a.tagTriggers > 0 {
		s.triggerByTag(a, r.tag, has)
	}
	for _, l := range s.Listeners.Tags[r.tag] {
		if !a.Dying && stands() && l.To.Matches(&a.Profile.SpawnTags) {
			s.RunNested(&l.At, "", func() error { return l.OnTag(a.Entity, has) })
		}
	}
	kind := def.WaitTagRemoved
	if has {
		kind = def.WaitTag
	}
	s.wakeAll(a, latest, def.Woken{}, func(t *task.Task) bool { return t.Wait.For == kind && t.Wait.Tag == r.tag && stands() })
}

// reactToAttribute tells the listeners and the waits, as long as the value stands.
func (s *System) reactToAttribute(r reaction) {
	a := r.actor
	at := a.attribute(r.attribute)
	if at == nil || at.current == r.old {
		return
	}

	value := at.current
	stands := func() bool {
		at := a.attribute(r.attribute)
		return at != nil && at.current == value
	}
	latest := s.LastSerial()
	for _, l := range s.Listeners.Attributes[r.attribute] {
		if !a.Dying && stands() && l.To.Matches(&a.Profile.SpawnTags) {
			s.RunNested(&l.At, "", func() error { return l.OnAttribute(a.Entity, value, r.old) })
		}
	}
	s.wakeAll(a, latest, def.Woken{Value: value, Old: r.old}, func(t *task.Task) bool {
		knowsIt := t.HasHeardEarly() && t.Wait.Value == value
		return t.Wait.For == def.WaitAttribute && t.Wait.Name == r.attribute.ID && !knowsIt && stands()
	})
}
