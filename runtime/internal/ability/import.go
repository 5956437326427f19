package ability

import (
	"cmp"
	"errors"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// An export may come from another version of a mod. What is malformed in it is an error, before anything changes. What only
// has no place in this world, such as an effect that is no longer defined, is left out with a warning.

// Import is an actor's part of an export that has been checked.
type Import struct {
	actor     *Actor
	by        *def.Origin
	bases     *plain.Table
	cooldowns []importedCooldown
	effects   []importedEffect
}

// The times of these two are in seconds, or in events. Those of an effect that are zero were left out.
type (
	importedCooldown struct {
		ability           string
		spent             int
		remaining, length float64
		countsEvents      bool
	}
	importedEffect struct {
		id                                                  string
		level                                               float64
		stacks                                              int
		remaining, duration, renewal, period, nextExecution float64
		countsEvents                                        bool
		values, payload, data, captured                     *plain.Table
	}
)

// Import carries out a plan, as one change. It calls addItems at the moment for those, since what is worn may bring
// attributes and raise their bounds.
func (s *System) Import(plan *Import, addItems func()) {
	a := plan.actor
	transition := s.BeginTransition(a)
	defer transition.End()

	// The bases come first, for the magnitudes that read them, and again last, once their bounds are what they will be.
	s.importBases(a, plan.bases)
	addItems()
	latest := max(1, s.LastSerial())
	for i := range plan.effects {
		if err := s.importEffect(a, &plan.effects[i], plan.by, latest); err != nil {
			s.Log("warn", "the import to %v leaves out the effect %s: %v", a.Entity, plan.effects[i].id, err)
		}
	}
	for _, c := range plan.cooldowns {
		s.importCooldown(a, c)
	}
	s.importBases(a, plan.bases)

	for name := range plan.bases.All() {
		if !a.Dying && a.attributeNamed(name.(string)) == nil {
			s.Log("warn", "the import to %v leaves out the attribute %s, which it does not have", a.Entity, name)
		}
	}
}

// importBases sets each base that the actor has. One may be the bound of another, so it goes round until none moves.
func (s *System) importBases(a *Actor, bases *plain.Table) {
	if a.Dying {
		return
	}
	mark := len(s.pending)
	for range a.attributes {
		moved := false
		for i := range a.attributes {
			at := &a.attributes[i]
			base, isGiven := bases.Field(at.name().ID).(float64)
			if isGiven && !at.rules.Def.Meta && s.changeBase(a, at, base, "", 0) != 0 {
				moved = true
			}
		}
		if !moved {
			break
		}
	}
	s.settle(mark)
}

// importCooldown spends charges. If the actor has spent some of its own, it is left with the longer wait of the two.
func (s *System) importCooldown(a *Actor, was importedCooldown) {
	slot := s.tables.Abilities.Lookup(was.ability)
	if slot == nil || slot.Current == nil {
		s.Log("warn", "the import to %v leaves out the cooldown of %s, which no active feature defines", a.Entity, was.ability)
		return
	}
	if was.countsEvents != (slot.Current.CooldownClock != 0) {
		was.length = clock.Seconds(s.freshCooldown(a, slot))
		was.remaining = was.length
		if was.length == 0 {
			return
		}
	}
	spent := min(was.spent, slot.Current.charges())
	remaining := max(1, lengthOn(slot.Current.CooldownClock, was.remaining))
	own := a.cooldownOf(slot)
	if a.Dying || own != nil && cmp.Or(cmp.Compare(own.spent, spent), cmp.Compare(own.remaining(), remaining)) >= 0 {
		return
	}

	mark := len(s.pending)
	c := s.spendCharge(a, slot, max(1, lengthOn(slot.Current.CooldownClock, was.length)))
	c.spent = spent
	c.setDeadline(c.now() + remaining)
	c.syncTags()
	s.settle(mark)
}

// importEffect puts an effect on an actor as it was, with no check, handler or execution. It joins a stack that is no
// newer than the serial latest, as a further application would. The error says why it cannot.
func (s *System) importEffect(a *Actor, was *importedEffect, by *def.Origin, latest uint64) error {
	slot := s.tables.Effects.Lookup(was.id)
	if slot == nil || slot.Current == nil {
		return errors.New("no active feature defines it")
	}
	r := slot.Current
	if r.Duration == nil {
		return errors.New("it is instant now")
	}

	if r.RemovedBy != nil && r.RemovedBy.Matches(&a.Tags) {
		return errors.New("its requires.remove would end it at once")
	}

	terms := &Terms{Stacks: was.stacks, Duration: &was.remaining, silent: true, data: was.data, joinsUpTo: latest}
	startsAfresh := was.countsEvents != (r.Clock != 0)
	if startsAfresh {
		terms.Duration = nil
	}
	app := &Application{From: a.Entity, Level: was.level, Values: was.values, Payload: was.payload, By: by, Terms: terms, target: a}
	amounts, lasts, err := was.evaluate(r, app)
	if err != nil || a.Dying {
		return err
	}
	e := app.stacksOn(slot)
	if err := app.checkCycle(r, e); err != nil {
		return err
	}

	mark := len(s.pending)
	if e == nil {
		e = s.addEffect(r, app, amounts, lasts, false)
		if !startsAfresh {
			s.importTimes(e, was)
		}
	} else {
		s.addStack(e, app, amounts, lasts)
		e.noteGiver(app, false)
	}
	e.noteTerms(terms)
	s.journalApplied(r, app, int(e.stacks))
	s.settle(mark)

	s.reviewEffects(a)
	s.syncGrants(e)
	s.syncCues(e)
	return nil
}

// evaluate works out the numbers of an imported effect under today's rules. What it had captured stays captured.
func (was *importedEffect) evaluate(r *EffectRules, app *Application) (amounts []amount, lasts times, err error) {
	stacks := app.stacksAfter(r.Slot)
	amounts, err = app.evaluateRest(r, stacks, func(m *Magnitude) (float64, bool) {
		captured, ok := was.captured.Field(captureName(m)).(float64)
		return captured, ok
	})
	if err != nil {
		return nil, lasts, err
	}
	if r.PeriodMicros == Computed && was.period != 0 && app.givesDuration() {
		return amounts, times{duration: r.lengthOf(was.remaining), period: max(shortestPeriod, r.lengthOf(was.period))}, nil
	}
	lasts, err = app.evaluateTimes(r, stacks)
	return amounts, lasts, err
}

// importTimes gives a new instance the start and the rhythm that it had.
func (s *System) importTimes(e *Active, was *importedEffect) {
	r := e.rules
	e.start = e.expiry.Deadline - r.lengthOf(max(was.duration, was.remaining))
	if was.renewal != 0 {
		e.setNewestDuration(r.lengthOf(was.renewal))
	}
	if r.isPeriodic() && was.nextExecution != 0 {
		s.setNextExecution(e, e.period.Rank(), e.now()+min(e.periodLength(), r.lengthOf(was.nextExecution)))
	}
}
