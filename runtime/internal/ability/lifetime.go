package ability

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// addEffect puts a new instance of a lasting effect on the target. No script runs, and the caller settles.
func (s *System) addEffect(r *EffectRules, app *Application, amounts []amount, lasts times, loan bool) *Active {
	a := app.target
	e := s.idleEffects.Take(s.Kernel)
	e.reset(&s.noDetails)
	e.rules = r
	e.target = a
	e.serial = s.Serial()
	e.stacks = 1
	e.inhibited = !r.RequiresOngoing.Matches(&a.Tags)
	switch added := app.stacks(); {
	case added > 1:
		e.stacks = int32(min(added, r.stackLimit()))
		e.noteGiver(app, loan)
	case loan:
		e.loans = 1
	default:
		e.soleClaim = true
	}
	e.owesOnApply = r.hasHooks && r.Def.OnApply != nil && !app.isSilent()
	if app.givesDuration() {
		e.own().keepsDuration = true
	}
	e.setApplication(app, amounts)

	a.appendEffect(e)
	s.track(e)
	if r.hasLiveCapture {
		e.rereadCaptures()
	}
	start := s.Clock.Now // e.now() would reach the clock through three pointers
	if r.Clock != 0 {
		start = e.count
	}
	s.restartDuration(e, start, lasts.duration)
	if r.isPeriodic() {
		e.setPeriod(lasts.period)
		s.restartPeriod(e)
	}

	if !e.inhibited {
		s.gain(a, r.GrantsTags...)
	}
	s.updateModified(r, a)
	return e
}

// reset clears an effect that comes from the pool. If it has details of its own, it keeps their memory.
func (e *Active) reset(noDetails *details) {
	d := e.details
	if d == nil || d == noDetails {
		d = noDetails
	} else {
		*d = details{varying: d.varying[:0], claims: d.claims[:0]}
	}
	*e = Active{}
	e.details = d
}

// appendEffect grows the list by less than append would, since every actor of a crowd has one.
func (a *Actor) appendEffect(e *Active) {
	if n := len(a.effects); n == cap(a.effects) {
		a.effects = append(make([]*Active, 0, n+2+n/8*4), a.effects...)
	}
	a.effects = append(a.effects, e)
}

// track enters an effect in the counts and lists by which a change of a tag or an attribute finds the effects that it
// concerns. untrack must follow before the effect's rules change.
func (s *System) track(e *Active)   { s.changeTracking(e, +1) }
func (s *System) untrack(e *Active) { s.changeTracking(e, -1) }

// changeTracking counts an effect in for +1, and out for -1.
func (s *System) changeTracking(e *Active, by int32) {
	r := e.rules
	if r.watchesTags() {
		e.target.conditional += by
	}
	if r.ImmuneTo != nil {
		e.target.own().immunities += by
	}
	if r.Clock != 0 {
		s.counting = true
	}
	if r.hasLiveCapture {
		if by > 0 {
			e.joinCaptors()
		} else {
			e.leaveCaptors()
		}
	}
	if r.isPeriodic() {
		return
	}
	for i := range r.Modifiers {
		if at := e.target.attribute(r.Modifiers[i].Attribute); at != nil {
			at.modifiers += by
		}
	}
}

// updateModified works out the current value of each attribute that an effect modifies while it lasts. The caller settles.
func (s *System) updateModified(r *EffectRules, a *Actor) {
	if r.modifiedBits == 0 {
		return
	}
	for i := range r.Modifiers {
		if at := a.attribute(r.Modifiers[i].Attribute); at != nil {
			s.updateCurrent(a, at)
		}
	}
	s.tellProbe(r.Def.ID)
}

// restartDuration makes an effect end so many microseconds after a start, or never if the duration is forever.
func (s *System) restartDuration(e *Active, start, duration int64) {
	e.start = start
	e.timed = duration != forever
	switch {
	case !e.timed:
		s.Timers.Stop(&e.expiry)
	case e.rules.Clock != 0:
		e.expiry.Deadline = start + duration
	default:
		s.Timers.Set(&e.expiry, e, clock.Expiry, start+duration)
	}
}

// Fire is called by either of the effect's timers, at the end of a period or of the duration.
func (e *Active) Fire(kind clock.Kind) {
	s := e.target.system
	s.Descend()
	if kind == clock.Execution {
		s.endPeriod(e)
	} else {
		s.expire(e)
	}
	s.Leave()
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

// remove ends an effect with all its stacks, and takes back what it gave. The reason, "removed" or "expired", is for the
// event and the handlers. A second call does nothing.
func (s *System) remove(e *Active, reason string) {
	if e.owesOnApply {
		s.runOwedOnApply(e)
	}
	if len(s.notices) > 0 && !e.removed {
		s.deliverApplied(e)
	}
	if e.removed {
		return
	}
	s.Descend()
	a := e.target
	mark := len(s.pending)
	e.removed = true
	a.effects = kernel.Without(a.effects, e)
	s.untrack(e)
	s.Timers.Stop(&e.expiry)
	s.Timers.Stop(&e.period)

	if !e.inhibited {
		s.lose(a, e.rules.GrantsTags...)
	}
	s.updateModified(e.rules, a)
	s.Journal.Add(event.EffectRemoved, a.Entity, e.rules.Slot.ID).Text = reason

	s.syncCues(e)
	if len(e.grants) > 0 {
		s.syncGrants(e)
	}
	s.settle(mark)
	if e.rules.hasHooks || len(s.Listeners.Effects) > 0 || s.Swap.Restores {
		s.tellRemoved(e, reason)
	}
	s.idleEffects.Retire(s.Kernel, e)
	s.Leave()
}

// syncGrants grants the abilities of a running effect, and revokes any others that it gave.
func (s *System) syncGrants(e *Active) {
	for i := len(e.grants) - 1; i >= 0; i-- {
		g := e.grants[i]
		if e.running() && slices.ContainsFunc(e.rules.GrantsAbilities, g.cameOf) {
			continue
		}
		e.grants = slices.Delete(e.grants, i, i+1)
		s.Revoke(g)
		i = min(i, len(e.grants)) // the scripts that this ran may have shortened the list
	}

	for _, rules := range e.rules.GrantsAbilities {
		level := *cmp.Or(rules.Level, &e.Level)
		if i := slices.IndexFunc(e.grants, func(g *Grant) bool { return g.cameOf(rules) }); i >= 0 {
			e.grants[i].Level = level
		} else if e.running() && rules.Ability.Current != nil {
			g := &Grant{Slot: rules.Ability, Level: level, Input: rules.Input}
			e.own().grants = append(e.grants, g)
			s.Grant(e.target, g)
		}
	}
}
