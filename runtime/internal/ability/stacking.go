package ability

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// Without a stacking rule, each application of a lasting effect is an instance of its own. With one, the target has a single
// instance, or one for each source, and a further application adds a stack to it. The stacks share one duration and one
// period, and all of them take the source, level and amounts of the newest application. Each stack counts as a copy of the
// modifiers, but tags and abilities are granted once. Who gave which stack is in claim.go.

// stacksOn returns the instance to which this application of an effect would add a stack, or nil. One that a swap has yet
// to move to the current definition takes none.
func (app *Application) stacksOn(slot *EffectSlot) *Active {
	stacking := slot.Current.Def.Stacking
	if stacking == nil {
		return nil
	}
	for _, e := range app.target.effects {
		if e.rules == slot.Current && (!stacking.BySource || e.From == app.From) && app.Terms.mayJoin(e) {
			return e
		}
	}
	return nil
}

// stacksAfter returns how many stacks the application's instance would have.
func (app *Application) stacksAfter(slot *EffectSlot) int {
	if e := app.stacksOn(slot); e != nil {
		return e.stacksAfter(app.stacks())
	}
	if app.Terms == nil {
		return 1
	}
	return min(app.stacks(), slot.Current.stackLimit())
}

// stackLimit returns the most stacks that an instance takes. A reload may leave one with more.
func (r *EffectRules) stackLimit() int {
	stacking := r.Def.Stacking
	if stacking == nil || stacking.Limit == 0 {
		return mostCounted
	}
	return min(stacking.Limit, mostCounted)
}

func (e *Active) atLimit() bool { return int(e.stacks) >= e.rules.stackLimit() }

// stacksAfter returns how many stacks it would have with some more.
func (e *Active) stacksAfter(more int) int {
	if e.atLimit() {
		return int(e.stacks)
	}
	return min(int(e.stacks)+more, e.rules.stackLimit())
}

// overflow follows the rule for an application at the limit. Unless that is refused, it goes on to addStack.
func (s *System) overflow(e *Active, app *Application) (refused bool) {
	r := e.rules
	for _, slot := range r.OverflowEffects {
		next := *app
		next.Terms = nil // those were for this effect
		_, _, err := s.Apply(app.target, slot, &next)
		s.Journal.Report(&r.At, "stacking.overflow.effects", err)
	}
	if r.Def.Stacking.ClearOnOverflow {
		s.remove(e, "removed")
	}
	return r.Def.Stacking.DenyOverflow || e.removed
}

// addStack adds the stacks that there is room for, and either way makes the application the newest and restarts the timers.
// No script runs, and the caller settles.
func (s *System) addStack(e *Active, app *Application, amounts []amount, lasts times) {
	// The captures depend on the source and a sole claim on By, and both of those are about to change.
	e.leaveCaptors()
	e.listSoleClaim()
	e.setApplication(app, amounts)
	e.joinCaptors()
	e.rereadCaptures()
	e.stacks = int32(e.stacksAfter(app.stacks()))

	if !e.rules.Def.Stacking.KeepDuration {
		s.refreshDuration(e, lasts.duration)
		// An end that earlier applications have a say in may be one that a script set.
		e.setKeepsDuration(app.givesDuration() || e.keepsDuration && e.newestDuration != 0)
	}
	e.setPeriod(lasts.period)
	if !e.rules.Def.Stacking.KeepPeriod {
		s.restartPeriod(e)
	}
	s.updateModified(e.rules, e.target)
}

// refreshDuration moves the end of an effect that has just been applied again, with a duration of its own.
func (s *System) refreshDuration(e *Active, duration int64) {
	now := e.now()
	rule := e.rules.Def.Stacking.Refresh
	remaining := e.remaining()
	switch {
	case rule == def.RefreshLongest && remaining > duration:
		e.setNewestDuration(duration)
	case rule == def.RefreshAdd && duration != forever:
		e.setNewestDuration(duration)
		if e.timed {
			s.restartDuration(e, now, min(remaining+duration, clock.Longest))
		}
	default:
		e.setNewestDuration(0)
		s.restartDuration(e, now, duration)
	}
}

// expire ends an effect whose time is up. Its stacking rule may instead restart the duration of the newest application,
// with or without the loss of a stack.
func (s *System) expire(e *Active) {
	rule := def.ExpireAll
	if e.rules.Def.Stacking != nil {
		rule = e.rules.Def.Stacking.Expire
	}
	if rule == def.ExpireAll || rule == def.ExpireOne && e.stacks == 1 {
		s.remove(e, "expired")
		return
	}

	start := e.expiry.Deadline
	duration := cmp.Or(e.newestDuration, e.duration())
	if rule == def.ExpireRefresh && start+duration <= e.now() {
		// An effect that only refreshes never ends, so a very short one is held to once a tick.
		start = e.now()
	}
	e.setNewestDuration(0)
	s.restartDuration(e, start, duration)
	if rule == def.ExpireOne {
		s.dropStacks(e, 1)
	}
}

// RemoveStacks takes stacks from an effect, or all of them if stacks is zero. It reports whether the
// effect was there.
func (s *System) RemoveStacks(a *Actor, serial uint64, stacks int) bool {
	e := a.effect(serial)
	if e == nil {
		return false
	}
	s.dropStacks(e, cmp.Or(stacks, int(e.stacks)))
	return true
}

// dropStacks takes so many stacks from an effect, which ends with its last.
func (s *System) dropStacks(e *Active, count int) {
	if count >= int(e.stacks) {
		s.remove(e, "removed")
		return
	}
	s.Descend()
	mark := len(s.pending)
	e.stacks -= int32(count)
	e.trimClaims()
	s.updateModified(e.rules, e.target)
	s.settle(mark)
	s.tellStacked(e)
	s.Leave()
}
