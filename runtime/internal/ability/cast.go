package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// Cast is one run of an ability: a task, and what the ability holds for as long as that runs.
type Cast struct {
	borrower
	grant *Grant
	// rules is the definition that it started with, and finishes on.
	rules *Rules
	// camera is nil unless the ability has a camera mode.
	camera *camera.Camera
	// committed is set once it is paid for, and released while its input is up.
	committed, released bool
	// owesStarted is set until the Started handlers begin, if there are any handlers.
	owesStarted bool
}

// makeCast makes a task the cast of a grant, and lists it with its owner's.
func (s *System) makeCast(t *task.Task, owner *Actor, g *Grant, r *Rules) *Cast {
	for len(s.castsBySlot) <= t.Slot() {
		s.castsBySlot = append(s.castsBySlot, nil)
	}
	c := s.castsBySlot[t.Slot()]
	if c == nil {
		c = &Cast{}
		s.castsBySlot[t.Slot()] = c
	}
	emptyLoans := c.loans[:0]
	*c = Cast{}
	c.Task = t
	c.owner = owner
	c.loans = emptyLoans
	c.grant = g
	c.rules = r

	t.IsCast = true
	t.Keeper = c
	t.Ability = g.Slot.ID
	t.Item = itemOf(g.Item)
	owner.own().casts = append(owner.casts, c)
	return c
}

// asCast returns the cast that a task is, or nil.
func asCast(t *task.Task) *Cast {
	c, _ := t.Keeper.(*Cast)
	return c
}

// castOf returns the actor's oldest cast of an ability, or nil.
func (a *Actor) castOf(slot *Slot) *Cast {
	for _, c := range a.casts {
		if c.grant.Slot == slot {
			return c
		}
	}
	return nil
}

// IsActive reports whether the actor is casting an ability.
func (a *Actor) IsActive(slot *Slot) bool { return a.castOf(slot) != nil }

// Cancel ends the casts of an ability, unless it cannot be cancelled. It reports whether it ended any.
func (s *System) Cancel(a *Actor, slot *Slot) (ended bool) {
	s.Descend()
	defer s.Leave()
	kernel.Each(a.casts, func(c *Cast) {
		if c.grant.Slot == slot && !c.Ended() && !c.rules.Def.Uncancellable {
			s.cancel(c)
			ended = true
		}
	})
	return ended
}

// cancel ends a cast as cancelled, even if its ability is uncancellable.
func (s *System) cancel(c *Cast) { s.tasks.Cancel(c.Task) }

// interrupt cancels the casts that the actor's tags now interrupt.
func (s *System) interrupt(a *Actor) {
	// This follows every change of a tag, so the list is copied only if there is something to do.
	if !slices.ContainsFunc(a.casts, (*Cast).isInterrupted) {
		return
	}
	kernel.Each(a.casts, func(c *Cast) {
		if c.isInterrupted() {
			s.cancel(c)
		}
	})
}

func (c *Cast) isInterrupted() bool {
	return c.rules.InterruptedBy != nil && c.rules.InterruptedBy.Matches(&c.owner.Tags)
}

// TaskEnded releases what the cast holds, and runs its OnEnd.
func (c *Cast) TaskEnded(cancelled bool) {
	a, r := c.owner, c.rules
	s := a.system
	mark := len(s.pending)
	a.casts = kernel.Without(a.casts, c)
	if c.HandsOver {
		s.handovers = append(s.handovers, handover{actor: a, tags: r.GrantsTags})
	} else {
		s.lose(a, r.GrantsTags...)
	}
	if c.camera != nil {
		c.camera.Pop(nil, c.Handle, s.Clock.Now)
	}

	ended := s.Journal.Add(event.AbilityEnded, a.Entity, c.Ability)
	ended.Text = "finished"
	if cancelled {
		ended.Text = "cancelled"
	}

	c.borrower.TaskEnded(cancelled)
	if c.owesStarted {
		s.tellStarted(c)
	}
	if r.Def.OnEnd != nil {
		s.runAs(Author{Actor: a, Ability: r}, &r.At, "on_end", func() error { return r.Def.OnEnd(&c.Task.Task, cancelled) })
	}
	s.settle(mark)
	if len(s.Listeners.Abilities) > 0 {
		s.tellEnded(c, cancelled)
	}
}

// tellStarted runs the Started handlers of a cast. They are owed from its start, so that they come before
// Ended even if something ends the cast at once.
func (s *System) tellStarted(c *Cast) {
	c.owesStarted = false
	a := c.owner
	for _, h := range s.Listeners.Abilities {
		if h.Def.Started != nil && !a.Gone && h.hears(a, &c.rules.Tags) {
			s.Run(&h.At, "handlers.started", func() error { return h.Def.Started(a.Entity, c.Ability) })
		}
	}
}

// tellEnded runs the Ended handlers of a cast.
func (s *System) tellEnded(c *Cast, cancelled bool) {
	a := c.owner
	for _, h := range s.Listeners.Abilities {
		if h.Def.Ended != nil && !a.Gone && h.hears(a, &c.rules.Tags) {
			s.Run(&h.At, "handlers.ended", func() error { return h.Def.Ended(a.Entity, c.Ability, cancelled) })
		}
	}
}
