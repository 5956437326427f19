package ability

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Activate starts an ability, or returns every reason why not.
func (s *System) Activate(a *Actor, slot *Slot, payload *plain.Table) ([]def.Refusal, error) {
	return s.activate(a, slot, a.grantOf(slot), &start{payload: payload})
}

// try is Activate for input and triggers, which have no caller to take an error.
func (s *System) try(g *Grant, how *start) {
	if g.owner == nil || g.Slot.Current == nil || g.owner.Dying {
		return
	}
	best := g.owner.grantOf(g.Slot)
	switch {
	case best == nil || best.Level <= g.Level:
	case g.Item == nil:
		g = best
	default:
		how.stronger = best // the cast stays that of its item, whose stats it may read
	}
	at := &g.Slot.Current.At
	_, err := s.activate(g.owner, g.Slot, g, how)
	s.Journal.Report(at, "", err)
}

func (s *System) activate(a *Actor, slot *Slot, g *Grant, how *start) ([]def.Refusal, error) {
	if err := s.Enter(); err != nil {
		return nil, err
	}
	defer s.Leave()
	r, v := slot.Current, verdict{quiet: how.quiet}
	var room [4]float64
	costs := s.check(&v, a, slot, g, how, room[:0])
	if running := a.castOf(slot); running != nil && !v.refused && !r.Def.PerExecution && r.Def.Retrigger {
		s.end(running, true)
	}
	var recharge int64
	commits := !how.restarted && (!r.Def.ManualCommit || r.Def.Activate == nil)
	if commits && !v.refused {
		recharge = s.quoteCooldown(&v, a, r, how.level(g), g.Item, how.payload)
	}

	// Scripts have run, and may have taken the grant, started abilities or spent what this one costs.
	if !v.refused && (g.owner == nil || a.Dying) {
		v.refuse("not_granted", func(x *def.Refusal) { x.Message = slot.ID + " was revoked as it started" })
	}
	if commits && !v.refused {
		s.checkCooldown(&v, a, slot, r)
		checkFunds(&v, a, r, costs)
	}
	if !v.refused {
		s.checkCasts(&v, a, slot, r, nil)
	}
	if v.refused {
		if !how.quiet {
			e := s.Journal.Add(event.AbilityRefused, a.Entity, slot.ID)
			e.Text, e.Detail = v.refusals[0].Reason, v.refusals
		}
		return v.refusals, nil
	}

	mark := len(s.pending)
	if commits {
		s.pay(a, slot, r, costs, recharge)
	}
	t := s.newTask(a, r.Def.Activate, &r.At)
	t.Ability, t.Level, t.Payload, t.Event, t.Restarted = slot.ID, how.level(g), how.payload, how.event, how.restarted
	if t.grant, t.rules, t.committed = g, r, commits || how.restarted; r.Def.Policy == def.Passive {
		t.root, g.root = t.serial, t.serial
	}
	t.Item, g.started, g.startedAt = itemOf(g.Item), true, s.Clock.Tick
	a.own().casts = append(a.casts, t)
	s.Journal.Add(event.AbilityStarted, a.Entity, slot.ID).Value = t.Level
	s.gain(a, r.GrantsTags...)
	if r.Camera != nil {
		t.releaseCamera = s.Host.HoldCamera(a, t.Handle, r.Camera)
	}
	if len(a.casts) > 1 {
		s.cancelRivals(t)
	}
	s.settle(mark)
	if r.InterruptedBy != nil {
		s.interrupt(a)
	}
	s.resume(t)
	return nil, nil
}

func (s *System) cancelRivals(starter *Task) {
	a, r := starter.owner, starter.rules
	each(a.casts, func(t *Task) {
		if t == starter {
			return
		}
		cancels := r.Cancels != nil && r.Cancels.Matches(&t.rules.Tags)
		for _, row := range a.Profile.Relationships {
			cancels = cancels || row.Cancels != nil && r.Tags.Has(row.Ability) && row.Cancels.Matches(&t.rules.Tags)
		}
		if cancels && !t.rules.Def.Uncancellable || r.Def.Group != def.Independent && t.rules.Def.Group == def.Replaceable {
			s.end(t, true)
		}
	})
}

func (a *Actor) castOf(slot *Slot) *Task {
	for _, t := range a.casts {
		if t.grant.Slot == slot {
			return t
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
	each(a.casts, func(t *Task) {
		if t.grant.Slot == slot && !t.ended && !t.rules.Def.Uncancellable {
			s.end(t, true)
			ended = true
		}
	})
	return ended
}

// endCast releases what a cast holds, and runs its last script.
func (s *System) endCast(t *Task, cancelled bool) {
	a, r := t.owner, t.rules
	mark := len(s.pending)
	a.casts = without(a.casts, t)
	if t.lingers {
		s.leftovers = append(s.leftovers, leftover{actor: a, tags: r.GrantsTags})
	} else {
		s.lose(a, r.GrantsTags...)
	}
	if t.releaseCamera != nil {
		t.releaseCamera()
	}
	e := s.Journal.Add(event.AbilityEnded, a.Entity, t.Ability)
	if e.Text = "finished"; cancelled {
		e.Text = "cancelled"
	}
	s.returnLoans(t)
	if r.Def.OnEnd != nil {
		s.Journal.Report(&r.At, "on_end", r.Def.OnEnd(&t.Task, cancelled))
	}
	s.settle(mark)
}
