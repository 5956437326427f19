package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Holds reports whether an input tag is down.
func (a *Actor) Holds(id tag.ID) bool { return slices.Contains(a.held, id) }

// HoldsAny reports whether any input tag is down.
func (a *Actor) HoldsAny() bool { return len(a.held) > 0 }

// Press starts the abilities granted with exactly this input tag. A cast that waits for the press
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
	each(a.grants, func(g *Grant) {
		if g.Input != id || g.owner == nil || a.shadowed(g) || slices.Contains(served, g.Slot) {
			return
		}
		served = append(served, g.Slot)
		taken := false
		each(a.casts, func(t *Task) {
			if t.grant.Slot != g.Slot || t.ended {
				return
			}
			if t.released = false; t.wait.For == def.WaitPress {
				taken = true
				s.wakeByInput(t)
			}
		})
		if !taken {
			s.try(g, &start{})
		}
	})
}

// Release tells the casts of the abilities with this input tag that it is up. It ends nothing by itself.
func (s *System) Release(a *Actor, id tag.ID) {
	s.Descend()
	defer s.Leave()
	if a.Holds(id) {
		if a.held = without(a.held, id); len(a.held) == 0 {
			s.holding = without(s.holding, a)
		}
	}
	each(a.casts, func(t *Task) {
		if !t.ended && slices.ContainsFunc(a.grants, func(g *Grant) bool { return g.Slot == t.grant.Slot && g.Input == id }) {
			if t.released = true; t.wait.For == def.WaitRelease {
				s.wakeByInput(t)
			}
		}
	})
}

// ReleaseAll releases every input tag that is down.
func (s *System) ReleaseAll(a *Actor) {
	each(a.held, func(id tag.ID) { s.Release(a, id) })
}

func (s *System) wakeByInput(t *Task) {
	s.wake(t, def.Woken{Value: clock.Seconds(s.Clock.Now - t.began)})
}

// RepeatHeld starts again the hold abilities whose input is down, at most once a tick.
func (s *System) RepeatHeld() {
	s.Descend()
	defer s.Leave()
	each(s.holding, func(a *Actor) {
		each(a.grants, func(g *Grant) {
			if g.rules != nil && g.rules.Def.Policy == def.Hold && a.Holds(g.Input) && !a.shadowed(g) && !a.IsActive(g.Slot) && !a.startedNow(g.Slot, s.Clock.Tick) {
				s.try(g, &start{quiet: true})
			}
		})
	})
}

func (a *Actor) startedNow(slot *Slot, tick int64) bool {
	return slices.ContainsFunc(a.grants, func(g *Grant) bool { return g.Slot == slot && g.started && g.startedAt == tick })
}

// Confirm ends the actor's waits for a target or a placement, with that or as cancelled.
func (s *System) Confirm(a *Actor, confirmed bool) {
	s.Descend()
	defer s.Leave()
	latest := s.serial
	each(a.casts, func(t *Task) {
		switch {
		case t.wait.For != def.WaitTarget && t.wait.For != def.WaitPlacement || t.wait.serial > latest:
		case confirmed && t.wait.For == def.WaitPlacement:
			if order := s.Host.ConfirmPlacement(t); order != nil {
				s.wake(t, def.Woken{Order: order})
			}
		case confirmed:
			if target, err := s.Host.Target(a, t.wait.Targeting); err == nil {
				s.wake(t, def.Woken{Target: target})
			} else {
				s.Journal.Report(t.at, "", err)
				s.end(t, true)
			}
		default:
			s.Abandon(t)
		}
	})
}
