package ability

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

func (s *System) insert(r *EffectRules, app *Application, amounts []amount, duration int64, loan bool) *Active {
	a, e := app.target, s.idleEffects.Take(s.Kernel)
	d := cmp.Or(e.details, &s.noDetails)
	if d != &s.noDetails {
		*d = details{varying: d.varying[:0], claims: d.claims[:0]}
	}
	*e = Active{}
	e.rules, e.target, e.details, e.serial, e.stacks, e.inhibited = r, a, d, s.Serial(), 1, !r.RequiresOngoing.Matches(&a.Tags)
	if e.soleClaim = !loan; loan {
		e.loans = 1
	}
	e.take(app, amounts)
	if n := len(a.effects); n == cap(a.effects) { // it grows by less than append would
		a.effects = append(make([]*Active, 0, n+2+n/8*4), a.effects...)
	}
	a.effects = append(a.effects, e)
	if s.enlist(e, 1); r.follows {
		e.reread()
	}
	s.restartDuration(e, s.Clock.Now, duration)
	if r.PeriodMicros != 0 {
		s.restartPeriod(e)
	}
	if !e.inhibited {
		s.gain(a, r.GrantsTags...)
	}
	s.recomputeChanges(e.rules, a)
	return e
}

// enlist counts an effect in, or out of, what its target and source keep track of.
func (s *System) enlist(e *Active, by int32) {
	if e.rules.conditional() {
		e.target.conditional += by
	}
	if e.rules.follows {
		e.watch(by > 0)
	}
	for i := 0; e.rules.PeriodMicros == 0 && i < len(e.rules.Modifiers); i++ {
		if at := e.target.attribute(e.rules.Modifiers[i].Attribute); at != nil {
			at.modifiers += by
		}
	}
}

func (s *System) recomputeChanges(r *EffectRules, a *Actor) {
	if r.lasting == 0 {
		return
	}
	for i := range r.Modifiers {
		if at := a.attribute(r.Modifiers[i].Attribute); at != nil {
			s.update(a, at)
		}
	}
}

func (s *System) restartDuration(e *Active, start, duration int64) {
	if e.start, e.timed = start, duration != forever; !e.timed {
		s.Timers.Stop(&e.expiry)
	} else {
		s.Timers.Set(&e.expiry, e, clock.Expiry, start+duration)
	}
}

func (s *System) restartPeriod(e *Active) {
	if e.rules.PeriodMicros != 0 {
		s.Timers.Repeat(&e.pulse, e, clock.Execution, s.Timers.Rank(), s.Clock.Now+e.rules.PeriodMicros)
	}
}

// Fire runs a periodic execution, or ends the duration.
func (e *Active) Fire(kind clock.Kind) {
	s := e.target.system
	s.Descend()
	if kind == clock.Execution {
		s.beat(e)
	} else {
		s.expire(e)
	}
	s.Leave()
}

// beat runs a periodic execution as the work of the feature that applied the effect. While that is switched
// off, the execution is lost.
func (s *System) beat(e *Active) {
	s.Timers.Repeat(&e.pulse, e, clock.Execution, e.pulse.Rank(), e.pulse.Deadline+e.rules.PeriodMicros)
	account := s.Work.Account(kernel.FeatureOf(e.By))
	if account == nil {
		s.pulse(e)
		return
	}
	if account.Off {
		return
	}
	s.Work.Begin(account)
	s.pulse(e)
	s.Work.End(work.Execution + work.Scan(len(e.target.effects)))
}

// pulse executes a periodic effect once, unless it is inhibited.
func (s *System) pulse(e *Active) {
	r := e.rules
	for i := 0; r.fixed == nil && i < len(r.Modifiers) && e.running(); i++ {
		if _, isFormula := r.Modifiers[i].Magnitude.Source.(def.Formula); isFormula {
			app := e.application()
			result, err := app.evaluate(&r.Modifiers[i].Magnitude, r.Def.ID, r.Def.Tags, int(e.stacks))
			if err != nil {
				s.Journal.Report(&r.At, fmt.Sprintf("modifiers.%d", i+1), err)
				return
			}
			e.varying[i] = result
		}
	}
	if !e.running() {
		return
	}
	app, amounts, stacks := e.application(), r.fixed, int(e.stacks)
	if amounts == nil {
		var room [4]amount
		amounts = append(room[:0], e.varying...)
	}
	e.oweCues()
	s.effectDepth++
	s.execute(r, &app, amounts, stacks)
	s.effectDepth--
	if e.payCues() {
		s.sendCues(r, &app, cue.Execute, amounts, stacks)
	}
}

func (s *System) remove(e *Active, reason string) {
	if e.removed {
		return
	}
	s.Descend()
	a, mark := e.target, len(s.pending)
	e.removed = true
	a.effects = kernel.Without(a.effects, e)
	s.enlist(e, -1)
	s.Timers.Stop(&e.expiry)
	s.Timers.Stop(&e.pulse)
	if !e.inhibited {
		s.lose(a, e.rules.GrantsTags...)
	}
	s.recomputeChanges(e.rules, a)
	s.Journal.Add(event.EffectRemoved, a.Entity, e.rules.Slot.ID).Text = reason
	if s.syncCues(e); len(e.grants) > 0 {
		s.syncGrants(e)
	}
	s.settle(mark)
	s.idleEffects.Retire(s.Kernel, e)
	s.Leave()
}

// syncGrants grants the abilities of a running effect, and revokes any others that it gave.
func (s *System) syncGrants(e *Active) {
	for i := len(e.grants) - 1; i >= 0; i = min(i, len(e.grants)) - 1 {
		g := e.grants[i]
		if !e.running() || !slices.ContainsFunc(e.rules.GrantsAbilities, g.cameOf) {
			e.grants = slices.Delete(e.grants, i, i+1)
			s.Revoke(g)
		}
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
