package ability

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

func (l *loader) effect(a *Actor, was *saved.Effect) {
	s := l.system
	r := saved.Find(l.Reader, l.rules, was.Rules)
	if !l.Require(r != nil && isSound(was, r), "an effect is malformed") {
		return
	}
	e := &Active{
		rules:     r,
		target:    a,
		details:   &s.noDetails,
		serial:    uint64(was.Serial),
		stacks:    int32(was.Stacks),
		start:     int64(was.Start - was.Earlier),
		timed:     was.Expiry != nil,
		inhibited: was.Inhibited,
		loans:     was.Loans,
	}
	newest := Application{
		From:    l.Entity(was.Source),
		Level:   was.Level,
		Values:  l.Table(was.Values),
		Payload: l.Table(was.Payload),
		By:      l.Origin(was.By),
		Item:    l.Item(was.Item),
	}
	e.setApplication(&newest, saved.Map(was.Amounts, func(pair [2]float64) amount { return amount{value: pair[0], captured: pair[1]} }))
	e.setNewestDuration(int64(was.NewestDuration))
	e.loadClaims(was)
	if len(was.Grants) > 0 {
		e.own().grants = l.grants(a, was.Grants)
	}
	l.details(e, was)
	l.timers(e, was)

	a.effects = append(a.effects, e)
	s.track(e)
	if !e.inhibited {
		s.gain(a, r.GrantsTags...)
	}
}

// details loads what scripts and computed times have added to an effect, if it has any of that.
func (l *loader) details(e *Active, was *saved.Effect) {
	hasTimes := was.Count != 0 || was.Period != 0 || was.KeepsDuration || was.KeepsPeriod
	if !hasTimes && was.Data == 0 && was.Swayed == 0 && len(was.LargeLoans)+len(was.Adjustments) == 0 {
		return
	}

	d := e.own()
	d.count = int64(was.Count)
	d.computedPeriod = int64(was.Period)
	d.keepsDuration = was.KeepsDuration
	d.keepsPeriod = was.KeepsPeriod
	d.sway = sway(was.Swayed)
	d.data = l.Table(was.Data)
	d.adjustments = saved.Map(was.Adjustments, loadAdjustment)
	for _, loan := range was.LargeLoans {
		d.largeLoans = append(d.largeLoans, largeLoan{serial: uint64(loan.Serial), stacks: int32(min(loan.Stacks, mostCounted))})
	}
}

func (l *loader) timers(e *Active, was *saved.Effect) {
	if e.rules.Clock == 0 {
		l.Set(l.system.Timers, &e.expiry, e, clock.Expiry, was.Expiry)
		l.Set(l.system.Timers, &e.period, e, clock.Execution, was.Pulse)
		return
	}
	e.expiry.Deadline = int64(cmp.Or(was.Expiry, &saved.Timer{}).At)
	e.period.Deadline = int64(cmp.Or(was.Pulse, &saved.Timer{}).At)
}

// isSound reports whether a saved effect agrees with itself and with its rules.
func isSound(was *saved.Effect, r *EffectRules) bool {
	hasPeriod := r.PeriodMicros != 0
	return len(was.Amounts) == len(r.Modifiers) &&
		was.Stacks > 0 && was.Stacks <= mostCounted &&
		(was.Pulse != nil) == hasPeriod &&
		(was.Expiry == nil || was.Expiry.At > was.Start) &&
		(r.PeriodMicros != Computed || was.Period >= shortestPeriod) &&
		was.NewestDuration >= 0 && was.Earlier >= 0 && was.Count >= 0
}

func (e *Active) loadClaims(was *saved.Effect) {
	e.soleClaim = was.Stacks == 1 && slices.Equal(was.Claims, []saved.Claim{{Feature: was.By, Stacks: 1}})
	if e.soleClaim {
		return
	}
	for _, c := range was.Claims {
		stacks := max(1, min(c.Stacks, was.Stacks))
		e.own().claims = append(e.claims, claim{feature: c.Feature, stacks: int(stacks)})
	}
}
