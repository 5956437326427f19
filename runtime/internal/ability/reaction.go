package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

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

// noteTags queues the change of a tag, whose first `edges` levels came or went.
func (s *System) noteTags(a *Actor, id tag.ID, edges int, had bool) {
	s.noteChange(a)
	watched := a.conditional > 0 || a.tagTriggers > 0 || len(a.casts) > 0 || len(a.waiters) > 0 || len(s.Listeners.Tags) > 0
	if !watched {
		return
	}
	if edges == 0 {
		// Only a count changed, which an exact requirement may care about.
		s.note(reaction{actor: a, tag: id, had: true})
	}
	for ; edges > 0; edges-- {
		s.note(reaction{actor: a, tag: id, had: had})
		id = s.Tags.Parent(id)
	}
}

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

func (s *System) settleFrom(mark int) {
	overrun := s.Enter()
	if overrun != nil {
		s.Descend()
	}
	defer s.Leave()
	for i := mark; i < len(s.pending); i++ {
		r := s.pending[i]
		s.pending[i].actor = nil
		switch {
		case r.actor.Dying:
		case r.emptied:
			s.tellEmptied(r.actor)
		case r.attribute != nil:
			s.attributeChanged(r)
		default:
			if r.actor.conditional > 0 {
				s.reviewEffects(r.actor)
			}
			s.interrupt(r.actor)
			if has := r.actor.Tags.Has(r.tag); has != r.had {
				s.tagChanged(r.actor, r.tag, has)
			}
		}
	}
	s.pending = s.pending[:mark]
}

func (s *System) interrupt(a *Actor) {
	each(a.casts, func(t *Task) {
		if t.rules.InterruptedBy != nil && t.rules.InterruptedBy.Matches(&a.Tags) {
			s.end(t, true)
		}
	})
}

// tagChanged tells the triggers, the listeners and the waits. If one of them undoes the change, the
// rest have heard of that first, and so are not told of this one.
func (s *System) tagChanged(a *Actor, id tag.ID, has bool) {
	stands := func() bool { return a.Tags.Has(id) == has }
	latest := s.serial
	if a.tagTriggers > 0 {
		s.triggerByTag(a, id, has)
	}
	for _, l := range s.Listeners.Tags[id] {
		if !a.Dying && stands() && l.To.Matches(&a.Profile.SpawnTags) {
			s.call(l, func() error { return l.OnTag(a.Entity, has) })
		}
	}
	kind := def.WaitTagRemoved
	if has {
		kind = def.WaitTag
	}
	s.wakeAll(a, latest, def.Woken{}, func(t *Task) bool { return t.wait.For == kind && t.wait.tag == id && stands() })
}

// attributeChanged tells the listeners and the waits, as long as the value stands.
func (s *System) attributeChanged(r reaction) {
	a := r.actor
	at := a.attribute(r.attribute)
	if at == nil || at.current == r.old {
		return
	}
	value, latest := at.current, s.serial
	stands := func() bool {
		at := a.attribute(r.attribute)
		return at != nil && at.current == value
	}
	for _, l := range s.Listeners.Attributes[r.attribute] {
		if !a.Dying && stands() && l.To.Matches(&a.Profile.SpawnTags) {
			s.call(l, func() error { return l.OnAttribute(a.Entity, value, r.old) })
		}
	}
	s.wakeAll(a, latest, def.Woken{Value: value, Old: r.old}, func(t *Task) bool {
		return t.wait.For == def.WaitAttribute && t.wait.Name == r.attribute.ID && stands()
	})
}

// call runs a listener, unless the calls are nested too deeply.
func (s *System) call(l *Listener, handle func() error) {
	err := s.Enter()
	if err == nil {
		err = handle()
		s.Leave()
	}
	s.Journal.Report(&l.At, "", err)
}
