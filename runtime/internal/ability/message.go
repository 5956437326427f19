package ability

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Listener is a feature's handler of events, or of the changes of a tag or an attribute.
type Listener struct {
	At          def.Origin
	To          *tag.Query
	Priority    float64
	OnEvent     func(e def.Entity, payload *plain.Table, tag string) error
	OnTag       func(e def.Entity, present bool) error
	OnAttribute func(e def.Entity, value, old float64) error
}

// Listeners holds the listeners of the active features, in feature order.
type Listeners struct {
	Events, Tags map[tag.ID][]*Listener
	Attributes   map[Attribute][]*Listener
}

// recipient is a listener, trigger or wait that an event will reach.
type recipient struct {
	priority float64
	distance int // from the event's tag up to the recipient's
	at       *def.Origin
	actor    *Actor

	listener *Listener
	grant    *Grant
	task     *Task
	wait     uint64
}

// Send delivers an event to the listeners, and to the triggers and waits of one actor.
func (s *System) Send(a *Actor, id tag.ID, payload *plain.Table) error {
	return s.deliver(a, nil, id, payload)
}

// Broadcast delivers an event to the triggers and waits of every actor. A listener hears it once for
// each actor that its To matches, or without a To once, from the given actor.
func (s *System) Broadcast(from *Actor, id tag.ID, payload *plain.Table) error {
	return s.deliver(from, s.Host.Actors(), id, payload)
}

func (s *System) deliver(a *Actor, everyone []*Actor, id tag.ID, payload *plain.Table) error {
	if err := s.Enter(); err != nil {
		return err
	}
	defer s.Leave()
	name := s.Tags.Name(id)
	s.Journal.Add(event.Message, a.Entity, name).Detail = payload

	mark := len(s.recipients)
	if everyone == nil {
		everyone = []*Actor{a}
	}
	s.Work.Add(int64(len(everyone)))
	for _, hearer := range everyone {
		s.Host.Hear(hearer, id, payload)
	}
	if s.gather(a, everyone, id) {
		s.Work.Begin(nil) // the sender is not to blame for a crowd, so each of those pays its own way
		defer s.Work.End(0)
	}
	slices.SortStableFunc(s.recipients[mark:], func(x, y recipient) int {
		if order := cmp.Or(cmp.Compare(y.priority, x.priority), cmp.Compare(x.distance, y.distance)); order != 0 {
			return order
		}
		return cmp.Compare(s.Host.Rank(featureOf(x.at)), s.Host.Rank(featureOf(y.at)))
	})
	for i, end := mark, len(s.recipients); i < end; i++ {
		switch r := s.recipients[i]; {
		case r.listener != nil:
			if !r.actor.Gone {
				s.Journal.Report(r.at, "", r.listener.OnEvent(r.actor.Entity, payload, name))
			}
		case r.grant != nil:
			s.try(r.grant, &start{payload: payload, event: name})
		case r.task.wait.serial == r.wait:
			s.wake(r.task, def.Woken{Entity: r.actor.Entity, Tag: name, Payload: payload})
		}
	}
	clear(s.recipients[mark:])
	s.recipients = s.recipients[:mark]
	return nil
}

// gather appends the recipients: listeners, then triggers, then waits. It reports whether a crowd waits in one place.
func (s *System) gather(from *Actor, actors []*Actor, id tag.ID) (crowded bool) {
	var room [8]tag.ID
	lineage := room[:0]
	for ; id != 0; id = s.Tags.Parent(id) {
		lineage = append(lineage, id)
	}
	for distance, id := range lineage {
		for _, l := range s.Listeners.Events[id] {
			r := recipient{priority: l.Priority, distance: distance, at: &l.At, actor: from, listener: l}
			if l.To == nil {
				s.recipients = append(s.recipients, r)
				continue
			}
			for _, r.actor = range actors {
				if l.To.Matches(&r.actor.Profile.SpawnTags) {
					s.recipients = append(s.recipients, r)
				}
			}
		}
	}
	for _, a := range actors {
		for _, g := range a.grants {
			s.gatherTrigger(a, g, lineage)
		}
		crowded = s.gatherWaits(a, a.waiters, lineage) > work.Crowd || crowded
	}
	return s.gatherWaits(from, s.roaming, lineage) > work.Crowd || crowded
}

// gatherTrigger appends an ability once, however many of its triggers and grants match.
func (s *System) gatherTrigger(a *Actor, g *Grant, lineage []tag.ID) {
	if g.rules == nil {
		return
	}
	for _, t := range g.rules.Triggers {
		if distance := slices.Index(lineage, t.Tag); distance >= 0 && t.On == def.EventSent && g == a.grantOf(g.Slot) {
			s.recipients = append(s.recipients, recipient{priority: t.Priority, distance: distance, at: &g.rules.At, grant: g})
			return
		}
	}
}

// gatherWaits returns how many it has appended.
func (s *System) gatherWaits(a *Actor, tasks []*Task, lineage []tag.ID) int {
	before := len(s.recipients)
	for _, t := range tasks {
		if distance := slices.Index(lineage, t.wait.tag); distance >= 0 && t.wait.For == def.WaitEvent {
			s.recipients = append(s.recipients, recipient{distance: distance, at: t.at, actor: a, task: t, wait: t.wait.serial})
		}
	}
	return len(s.recipients) - before
}
