package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Holds reports whether an input tag is down.
func (a *Actor) Holds(id tag.ID) bool { return slices.Contains(a.held, id) }

// HoldsAny reports whether any input tag is down.
func (a *Actor) HoldsAny() bool { return len(a.held) > 0 }

// Press starts the abilities granted with exactly this input tag, each once. A cast that waits for the press
// takes it instead.
func (s *System) Press(a *Actor, id tag.ID) {
	s.Descend()
	defer s.Leave()
	if len(a.held) == 0 {
		s.holding = append(s.holding, a)
	}
	if !a.Holds(id) {
		a.own().held = append(a.held, id)
	}

	var room [4]*Slot
	served := room[:0]
	kernel.Each(a.grants, func(g *Grant) {
		if g.Input != id || g.owner == nil || a.shadowed(g) || slices.Contains(served, g.Slot) {
			return
		}
		served = append(served, g.Slot)
		taken := s.pressCasts(a, g.Slot)
		if !taken {
			s.tryGrant(g, &attempt{})
		}
	})
}

// pressCasts tells the casts of an ability that its input is down. It reports whether one was waiting for that.
func (s *System) pressCasts(a *Actor, slot *Slot) (taken bool) {
	kernel.Each(a.casts, func(c *Cast) {
		if c.grant.Slot != slot || c.Ended() {
			return
		}
		c.released = false
		if t := c.Awaiting(def.WaitPress); t != nil {
			taken = true
			s.tasks.Wake(t, s.wokenByInput(c.Task))
		}
	})
	return taken
}

// Release tells the casts of the abilities with this input tag that it is up. It ends nothing by itself.
func (s *System) Release(a *Actor, id tag.ID) {
	s.Descend()
	defer s.Leave()
	if a.Holds(id) {
		a.held = kernel.Without(a.held, id)
		if len(a.held) == 0 {
			s.holding = kernel.Without(s.holding, a)
		}
	}
	kernel.Each(a.casts, func(c *Cast) {
		if c.Ended() || !a.isGrantedOn(c.grant.Slot, id) {
			return
		}
		c.released = true
		if t := c.Awaiting(def.WaitRelease); t != nil {
			s.tasks.Wake(t, s.wokenByInput(c.Task))
		}
	})
}

func (a *Actor) isGrantedOn(slot *Slot, input tag.ID) bool {
	return slices.ContainsFunc(a.grants, func(g *Grant) bool { return g.Slot == slot && g.Input == input })
}

// ReleaseAll releases every input tag that is down.
func (s *System) ReleaseAll(a *Actor) {
	kernel.Each(a.held, func(id tag.ID) { s.Release(a, id) })
}

// wokenByInput is how a wait for a press or a release ends: with the seconds since the cast began.
func (s *System) wokenByInput(t *task.Task) def.Woken {
	return def.Woken{Value: clock.Seconds(s.Clock.Now - t.Began)}
}

// RepeatHeld starts again the hold abilities whose input is down, at most once a tick.
func (s *System) RepeatHeld() {
	if len(s.holding) == 0 {
		return
	}
	s.Descend()
	defer s.Leave()
	kernel.Each(s.holding, func(a *Actor) {
		kernel.Each(a.grants, func(g *Grant) {
			isHeld := g.rules != nil && g.rules.Def.Policy == def.Hold && a.Holds(g.Input) && !a.shadowed(g)
			if isHeld && !a.IsActive(g.Slot) && !a.startedIn(s.Clock.Tick, g.Slot) {
				s.tryGrant(g, &attempt{quiet: true})
			}
		})
	})
}

// startedIn reports whether an ability's last start, by any of its grants, was in a tick.
func (a *Actor) startedIn(tick int64, slot *Slot) bool {
	return slices.ContainsFunc(a.grants, func(g *Grant) bool { return g.Slot == slot && g.started && g.startedAt == tick })
}

// Confirm ends the actor's waits for a target or a placement, with that or as cancelled. A wait that this very input
// leads to needs another.
func (s *System) Confirm(a *Actor, confirmed bool) {
	s.Descend()
	defer s.Leave()
	latest := s.LastSerial()
	kernel.Each(a.casts, func(c *Cast) {
		if c.Wait.Serial <= latest {
			s.tasks.Answer(c.Task, confirmed)
		}
	})
}
