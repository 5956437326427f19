package ability

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// instance returns the active effect that this application would stack on, or nil.
func (app *Application) instance(slot *EffectSlot) *Active {
	if stacking := slot.Current.Def.Stacking; stacking != nil {
		for _, e := range app.target.effects {
			if e.rules.Slot == slot && e.rules == slot.Current && (!stacking.BySource || e.From == app.From) {
				return e
			}
		}
	}
	return nil
}

func (e *Active) stacksAfterOneMore() int {
	return max(int(e.stacks), min(int(e.stacks)+1, cmp.Or(e.rules.Def.Stacking.Limit, mostCounted), mostCounted))
}

// overflow handles an application at the limit, and reports whether it goes on to refresh the stack.
func (s *System) overflow(e *Active, app *Application) bool {
	r := e.rules
	for _, slot := range r.OverflowEffects {
		next := *app
		_, _, err := s.Apply(app.target, slot, &next)
		s.Journal.Report(&r.At, "stacking.overflow.effects", err)
	}
	if r.Def.Stacking.ClearOnOverflow {
		s.remove(e, "removed")
	}
	return !r.Def.Stacking.DenyOverflow && !e.removed
}

// restack adds a stack if there is room. The newest application takes over.
func (s *System) restack(e *Active, app *Application, amounts []amount, duration int64) {
	e.watch(false)
	e.listClaims()
	e.take(app, amounts)
	e.watch(true)
	e.stacks = int32(e.stacksAfterOneMore())
	e.reread()
	if !e.rules.Def.Stacking.KeepDuration {
		s.refreshDuration(e, duration)
	}
	if !e.rules.Def.Stacking.KeepPeriod {
		s.restartPeriod(e)
	}
	s.recomputeChanges(e.rules, e.target)
}

// refreshDuration moves the end of a stack that has just been applied again.
func (s *System) refreshDuration(e *Active, duration int64) {
	now, rule := s.Clock.Now, e.rules.Def.Stacking.Refresh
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

// reread brings the live captures up to date, in case a script ran since they were worked out.
func (e *Active) reread() {
	for i := range e.rules.Modifiers {
		if m := &e.rules.Modifiers[i].Magnitude; m.live() && e.holder(m) != nil {
			if at := e.holder(m).attribute(m.Captured); at != nil {
				e.varying[i] = amount{m.scale(at.current), at.current}
			}
		}
	}
}

func (s *System) expire(e *Active) {
	rule := def.ExpireAll
	if e.rules.Def.Stacking != nil {
		rule = e.rules.Def.Stacking.Expire
	}
	if rule == def.ExpireAll || rule == def.ExpireOne && e.stacks == 1 {
		s.remove(e, "expired")
		return
	}
	// An effect that only refreshes never ends, so a very short one is held to once a tick.
	next, duration := e.expiry.Deadline, cmp.Or(e.newestDuration, e.duration())
	if rule == def.ExpireRefresh && next+duration <= s.Clock.Now {
		next = s.Clock.Now
	}
	e.setNewestDuration(0)
	s.restartDuration(e, next, duration)
	if rule == def.ExpireOne {
		s.dropStacks(e, 1)
	}
}

// RemoveStacks takes stacks from an effect, or all of them if stacks is zero. It reports whether the
// effect was there.
func (s *System) RemoveStacks(a *Actor, serial uint64, stacks int) bool {
	e := a.effect(serial)
	if e != nil {
		s.dropStacks(e, cmp.Or(stacks, int(e.stacks)))
	}
	return e != nil
}

// RemoveMatching removes the effects whose own and granted tags meet a query, and returns how many.
func (s *System) RemoveMatching(a *Actor, q *tag.Query) (removed int) {
	s.Descend()
	defer s.Leave()
	kernel.Each(a.effects, func(e *Active) {
		if !e.removed && q.Matches(&e.rules.Identity) {
			s.remove(e, "removed")
			removed++
		}
	})
	return removed
}

func (s *System) dropStacks(e *Active, n int) {
	if n >= int(e.stacks) {
		s.remove(e, "removed")
		return
	}
	mark := len(s.pending)
	e.stacks -= int32(n)
	for e.claimed() > int(e.stacks) {
		last := len(e.claims) - 1
		if e.claims[last].stacks--; e.claims[last].stacks == 0 {
			e.claims = e.claims[:last]
		}
	}
	s.recomputeChanges(e.rules, e.target)
	s.settle(mark)
}

// claim is the stacks that the scripts of one feature applied.
type claim struct {
	feature string
	stacks  int
}

// claim notes who stands behind the newest application.
func (e *Active) claim(by *def.Origin, loan bool) {
	if loan {
		e.loans++
		return
	}
	feature := kernel.FeatureOf(by)
	i := slices.IndexFunc(e.claims, func(c claim) bool { return c.feature == feature })
	if i < 0 {
		i, e.own().claims = len(e.claims), append(e.claims, claim{feature: feature})
	}
	e.claims[i].stacks = min(e.claims[i].stacks+1, int(e.stacks))
}

// listClaims puts a sole claim in the list.
func (e *Active) listClaims() {
	if e.soleClaim {
		e.soleClaim, e.own().claims = false, append(e.claims, claim{kernel.FeatureOf(e.By), 1})
	}
}

func (e *Active) claimed() (stacks int) {
	if e.soleClaim {
		return 1
	}
	for _, c := range e.claims {
		stacks += c.stacks
	}
	return stacks
}

// Return takes back what Lend gave. At the stack limit, a stack goes only once no one else stands behind it.
func (s *System) Return(a *Actor, serial uint64) {
	if e := a.effect(serial); e != nil {
		e.loans--
		if int(e.stacks-e.loans) > e.claimed() {
			s.dropStacks(e, 1)
		}
	}
}

// disown takes the stacks that the scripts of a feature applied, of an effect that would never end.
func (s *System) disown(e *Active, feature string) {
	endless := !e.timed || e.rules.Def.Stacking != nil && e.rules.Def.Stacking.Expire == def.ExpireRefresh
	if e.removed || !endless {
		return
	}
	if e.soleClaim && kernel.FeatureOf(e.By) == feature {
		e.listClaims()
	}
	if i := slices.IndexFunc(e.claims, func(c claim) bool { return c.feature == feature }); i >= 0 {
		e.claims = slices.Delete(e.claims, i, i+1)
		if surplus := int(e.stacks-e.loans) - e.claimed(); surplus > 0 {
			s.dropStacks(e, surplus)
		}
	}
}
