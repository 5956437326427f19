package ability

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Listener is a feature's handler of events, of the changes of a tag or an attribute, or of entities. One function is set.
type Listener struct {
	_ struct{} `snapshot:"fixed"`

	At def.Origin
	// To is what an actor's spawn tags must match, or nil.
	To          *tag.Query
	Priority    float64
	OnEvent     func(e def.Entity, payload *plain.Table, tag string) error
	OnTag       func(e def.Entity, present bool) error
	OnAttribute func(e def.Entity, value, old float64) error
	OnEntity    func(e def.Entity) error
	OnJoin      func(player def.Entity, how def.Joining) error
	OnLeave     func(player def.Entity, how def.Leaving) error
}

// Listeners holds the listeners of the active features, in feature order.
type Listeners struct {
	Events, Tags map[tag.ID][]*Listener
	Attributes   map[Attribute][]*Listener
	// Effects and Abilities have the highest priority first.
	Effects   []*EffectHandlers
	Abilities []*Handlers
	// Spawns and Destructions hear of entities that come and go.
	Spawns, Destructions []*Listener
	// Joins and Leaves hear of players.
	Joins, Leaves []*Listener
}

// recipient is a listener, trigger or wait that an event will reach.
type recipient struct {
	priority float64
	distance int // from the event's tag up to the recipient's
	at       *def.Origin
	actor    *Actor

	// One of these three is set.
	listener *Listener
	grant    *Grant
	task     *task.Task
	// wait is the serial of the task's wait, which may be over by its turn.
	wait uint64
}

// Send delivers an event to the listeners, and to the triggers and waits of one actor.
func (s *System) Send(a *Actor, id tag.ID, payload *plain.Table) error {
	return s.deliver(a, []*Actor{a}, id, payload)
}

// Broadcast delivers an event to the triggers and waits of every actor. A listener hears it once for
// each actor that its To matches, or without a To once, from the given actor.
func (s *System) Broadcast(from *Actor, id tag.ID, payload *plain.Table) error {
	return s.deliver(from, s.host.Actors(), id, payload)
}

// deliver finds all the recipients first, and then tells each. So one that the event itself brings about does not hear it.
func (s *System) deliver(from *Actor, to []*Actor, id tag.ID, payload *plain.Table) error {
	if err := s.Enter(); err != nil {
		return err
	}
	defer s.Leave()
	name := s.Tags.Name(id)
	s.Journal.Add(event.Message, from.Entity, name).Detail = payload
	s.Work.Add(int64(len(to)))
	var moved counted
	if s.counting {
		moved = s.countEvent(to, id)
		s.beforeListeners(moved)
	}
	for _, a := range to {
		if !a.Gone {
			s.host.Hear(a, id, payload)
		}
	}

	mark := len(s.recipients)
	crowded := s.gather(from, to, id)
	if crowded {
		s.Work.Begin(nil) // the sender is not to blame for a crowd, so each of those pays its own way
		defer s.Work.End(0)
	}
	slices.SortStableFunc(s.recipients[mark:], s.compareRecipients)
	end := len(s.recipients)
	for _, r := range s.recipients[mark:] {
		if r.task != nil && r.task.IsAlternative() {
			r.task.Offer(def.Woken{Entity: r.actor.Entity, Tag: name, Payload: payload})
		}
	}
	for i := mark; i < end; i++ {
		s.tell(s.recipients[i], name, payload)
	}
	clear(s.recipients[mark:])
	s.recipients = s.recipients[:mark]
	s.afterListeners(moved)
	return nil
}

// compareRecipients puts the highest priority first, then the nearest tag, then the earliest feature.
func (s *System) compareRecipients(x, y recipient) int {
	if order := cmp.Or(cmp.Compare(y.priority, x.priority), cmp.Compare(x.distance, y.distance)); order != 0 {
		return order
	}
	return cmp.Compare(s.Ranks[kernel.FeatureOf(x.at)], s.Ranks[kernel.FeatureOf(y.at)])
}

// tell gives an event to one recipient, if that is still there.
func (s *System) tell(r recipient, name string, payload *plain.Table) {
	switch {
	case r.listener != nil:
		if !r.actor.Gone {
			s.Run(r.at, "", func() error { return r.listener.OnEvent(r.actor.Entity, payload, name) })
		}
	case r.grant != nil:
		s.tryGrant(r.grant, &attempt{payload: payload, event: name})
	case r.task.Wait.Serial == r.wait:
		s.tasks.Wake(r.task, def.Woken{Entity: r.actor.Entity, Tag: name, Payload: payload})
	}
}

// gather appends the recipients: listeners, then triggers, then waits. It reports whether a crowd waits in one place.
func (s *System) gather(from *Actor, to []*Actor, id tag.ID) (crowded bool) {
	// An event is heard by its own tag, and by each one above that.
	var room [8]tag.ID
	tags := room[:0]
	for ; id != 0; id = s.Tags.Parent(id) {
		tags = append(tags, id)
	}

	for distance, id := range tags {
		for _, l := range s.Listeners.Events[id] {
			s.gatherListener(l, distance, from, to)
		}
	}
	mostWaits := 0
	for _, a := range to {
		for _, g := range a.grants {
			s.gatherTrigger(a, g, tags)
		}
		mostWaits = max(mostWaits, s.gatherWaits(a, a.waiters, tags))
	}
	mostWaits = max(mostWaits, s.gatherWaits(from, s.waitingForAnyone, tags))
	return mostWaits > work.Crowd
}

func (s *System) gatherListener(l *Listener, distance int, from *Actor, to []*Actor) {
	r := recipient{priority: l.Priority, distance: distance, at: &l.At, actor: from, listener: l}
	if l.To == nil {
		s.recipients = append(s.recipients, r)
		return
	}
	for _, a := range to {
		if l.To.Matches(&a.Profile.SpawnTags) {
			r.actor = a
			s.recipients = append(s.recipients, r)
		}
	}
}

// gatherTrigger appends an ability once, however many of its triggers and grants match.
func (s *System) gatherTrigger(a *Actor, g *Grant, tags []tag.ID) {
	if g.rules == nil {
		return
	}
	for _, t := range g.rules.Triggers {
		distance := slices.Index(tags, t.Tag)
		if distance >= 0 && t.On == def.EventSent && g == a.grantOf(g.Slot) {
			s.recipients = append(s.recipients, recipient{priority: t.Priority, distance: distance, at: &g.rules.At, grant: g})
			return
		}
	}
}

// gatherWaits returns how many it has appended.
func (s *System) gatherWaits(a *Actor, tasks []*task.Task, tags []tag.ID) int {
	before := len(s.recipients)
	for _, t := range tasks {
		distance := slices.Index(tags, t.Wait.Tag)
		if distance >= 0 && t.Wait.For == def.WaitEvent {
			s.recipients = append(s.recipients, recipient{distance: distance, at: t.At, actor: a, task: t, wait: t.Wait.Serial})
		}
	}
	return len(s.recipients) - before
}
