package ability

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
)

// dropUndefined ends the effects, abilities and cooldowns that have no staged definition.
func (s *System) dropUndefined(a *Actor) {
	s.Descend()
	defer s.Leave()
	kernel.Each(a.grants, func(g *Grant) {
		if g.undefined() {
			s.Revoke(g)
		}
	})
	kernel.Each(a.effects, func(e *Active) {
		if e.undefined() {
			s.remove(e, "removed")
		}
	})
	kernel.Each(a.cooldowns, func(c *cooldown) {
		if c.undefined() {
			s.ResetCooldown(a, c.slot)
		}
	})
}

func (g *Grant) undefined() bool    { return g.Slot.Staged == nil }
func (c *cooldown) undefined() bool { return c.slot.Staged == nil }

// undefined is also true of an effect that has become instant.
func (e *Active) undefined() bool {
	staged := e.rules.Slot.Staged
	return staged == nil || staged.Duration == nil
}

func (a *Actor) holdsUndefined() bool {
	return slices.ContainsFunc(a.grants, (*Grant).undefined) ||
		slices.ContainsFunc(a.effects, (*Active).undefined) ||
		slices.ContainsFunc(a.cooldowns, (*cooldown).undefined)
}

// Outdated reports whether the last swap changed the definition of anything that the actor has.
func (a *Actor) Outdated() bool {
	return a.hasRevisedSet() ||
		slices.ContainsFunc(a.grants, func(g *Grant) bool { return g.Slot.Revised }) ||
		slices.ContainsFunc(a.effects, (*Active).outdated) ||
		slices.ContainsFunc(a.cooldowns, func(c *cooldown) bool { return c.slot.Revised })
}

func (e *Active) outdated() bool { return e.rules != e.rules.Slot.Current }

func (a *Actor) hasRevisedSet() bool {
	return slices.ContainsFunc(a.sets, func(h heldSet) bool { return h.slot.Revised })
}

// Refit moves an actor to the current definitions, all at once. If it has another profile, it also takes the
// defaults of that, and may change its sets.
func (s *System) Refit(a *Actor, otherProfile bool, addSets, removeSets []*SetSlot) error {
	// The scripts that ran since Retire may have given it more.
	if a.holdsUndefined() {
		s.dropUndefined(a)
	}
	s.Descend()
	defer s.Leave()
	for _, g := range a.grants {
		if g.rules != g.Slot.Current {
			a.setRules(g, g.Slot.Current)
		}
	}

	// The numbers are worked out first, since a formula is a script.
	var room [8]revision
	revisions := s.reviseEffects(a, room[:0])
	kernel.Each(a.cooldowns, s.reviseCooldown)
	if a.Dying {
		return nil
	}

	mark := len(s.pending)
	for _, r := range revisions {
		s.adoptRevision(r)
	}
	for _, c := range a.cooldowns {
		c.adoptClock()
		c.syncTags()
	}
	a.countSets(addSets, removeSets)
	var err error
	if otherProfile || a.hasRevisedSet() {
		err = s.rebuildAttributes(a, nil)
	} else if len(revisions) > 0 {
		var before [16]attribute
		s.recomputeAll(a, append(before[:0], a.attributes...))
	}
	s.noteChange(a)
	s.settle(mark)

	s.reviewEffects(a)
	for _, r := range revisions {
		s.syncCues(r.effect)
		s.syncGrants(r.effect)
	}
	return err
}

// revision is an active effect's numbers under its new definition.
type revision struct {
	effect  *Active
	amounts []amount
	times
}

// reviseEffects appends the revision of each outdated effect. One that cannot take its new definition is removed.
func (s *System) reviseEffects(a *Actor, revisions []revision) []revision {
	kernel.Each(a.effects, func(e *Active) {
		if !e.outdated() || e.removed {
			return
		}
		r, err := e.revise()
		if err != nil {
			s.Journal.Report(&e.rules.Slot.Current.At, "", err)
			s.remove(e, "removed")
			return
		}
		revisions = append(revisions, r)
	})
	return revisions
}

// revise works out the new numbers. A duration or a period that was read from the world on application stays as it was,
// and so does one that a script has had a say in.
func (e *Active) revise() (r revision, err error) {
	fresh, old := e.rules.Slot.Current, e.rules
	r = revision{effect: e, times: times{duration: cmp.Or(e.newestDuration, e.duration()), period: e.periodLength()}}
	app := e.application()
	stacks := int(e.stacks)
	r.amounts, err = app.evaluateRest(fresh, stacks, e.lastCaptured)
	if err != nil {
		return r, err
	}

	if (old.Clock == 0) != (fresh.Clock == 0) {
		r.times, err = app.evaluateTimes(fresh, stacks) // seconds say nothing of events
		return r, cmp.Or(err, app.checkCycle(fresh, e))
	}
	if !e.keepsDuration && (!fresh.Duration.readsWorld() || !old.Duration.readsWorld()) {
		r.duration, err = app.evaluateDuration(fresh, stacks)
		if err != nil {
			return r, err
		}
	}
	staysComputed := fresh.Period != nil && old.Period != nil
	if !staysComputed || !e.keepsPeriod && (!fresh.Period.readsWorld() || !old.Period.readsWorld()) {
		r.period, err = app.evaluatePeriod(fresh, stacks)
		if err != nil {
			return r, err
		}
	}
	return r, app.checkCycle(fresh, e)
}

// readsWorld reports whether the magnitude might come out otherwise at another time.
func (m *Magnitude) readsWorld() bool {
	_, isFormula := m.Source.(def.Formula)
	return isFormula || m.Captured != nil
}

// lastCaptured returns what the effect holds of the attribute that a new magnitude captures. If it holds that both
// live and as a snapshot, it is the one of the magnitude's own sort.
func (e *Active) lastCaptured(m *Magnitude) (captured float64, found bool) {
	for i := range e.rules.Modifiers {
		old := &e.rules.Modifiers[i].Magnitude
		if old.Captured != m.Captured || old.Capture.FromTarget != m.Capture.FromTarget {
			continue
		}
		captured = e.amounts()[i].captured
		found = true
		// The source is asked, since the Capture of a stand-in is always a snapshot.
		if old.Source.(def.Capture).Snapshot == m.Capture.Snapshot {
			break
		}
	}
	return captured, found
}

// adoptRevision switches an effect over, keeping its stacks, start and rhythm. The caller recomputes
// the attributes.
func (s *System) adoptRevision(r revision) {
	e := r.effect
	if e.removed {
		return
	}
	old := e.rules
	oldPeriod := e.periodLength()
	s.untrack(e)
	e.rules = old.Slot.Current
	e.setAmounts(r.amounts)
	s.track(e)
	e.rereadCaptures()
	if !e.inhibited {
		s.gain(e.target, e.rules.GrantsTags...)
		s.lose(e.target, old.GrantsTags...)
	}
	if e.rules.PeriodMicros == Computed {
		e.own().computedPeriod = r.period
	}
	if (old.Clock == 0) != (e.rules.Clock == 0) {
		s.changeClock(e, r.duration)
		return
	}
	s.adoptDuration(e, r.duration)
	s.adoptPeriod(e, oldPeriod)
}

// changeClock starts the times of an effect afresh, since it counted seconds and now counts events, or the other way round.
func (s *System) changeClock(e *Active, duration int64) {
	s.Timers.Stop(&e.expiry)
	s.Timers.Stop(&e.period)
	d := e.own()
	d.count = 0
	d.newestDuration = 0
	d.keepsDuration = false
	d.keepsPeriod = false
	d.sway &^= swayedEnd
	s.restartDuration(e, e.now(), duration)
	s.restartPeriod(e)
}

// adoptDuration gives an effect the revised duration of its newest application. An end that several
// applications made stays, since only the newest can be worked out again.
func (s *System) adoptDuration(e *Active, duration int64) {
	if e.newestDuration != 0 && duration != forever {
		e.setNewestDuration(duration)
		return
	}
	e.setNewestDuration(0)
	if e.rules.Clock != 0 {
		duration = max(duration, e.count-e.start+clock.Second) // only an event can end it, so it has the next one left
	}
	if duration != e.duration() {
		s.restartDuration(e, e.start, duration)
	}
}

// adoptPeriod moves an effect's next execution to the first that its new period gives, counted from its last.
func (s *System) adoptPeriod(e *Active, oldPeriod int64) {
	switch period := e.periodLength(); {
	case period == oldPeriod:
	case period == 0:
		s.Timers.Stop(&e.period)
	case oldPeriod == 0:
		s.restartPeriod(e)
	default:
		last := e.period.Deadline - oldPeriod
		periods := (e.now()-last)/period + 1
		s.setNextExecution(e, e.period.Rank(), last+periods*period)
	}
}
