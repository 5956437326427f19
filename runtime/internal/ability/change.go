package ability

import (
	"cmp"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Scripts may change an effect while it lasts. Each of these reports whether it was still there, and after an error
// nothing has changed.

// SetRemaining moves the end of an effect, which may make it timed or infinite. The period keeps its rhythm.
func (s *System) SetRemaining(a *Actor, serial uint64, seconds float64, by *def.Origin) bool {
	e := a.effect(serial)
	if e == nil {
		return false
	}
	s.Descend()
	defer s.Leave()
	if seconds <= 0 && !e.timed {
		s.remove(e, "expired")
		return true
	}

	e.own().adjustments.add("remaining", secondsOf(e.remaining()), max(0, seconds), by)
	e.keepsDuration = true
	e.sway |= swayedEnd
	switch {
	case math.IsInf(seconds, 1):
		e.newestDuration = 0
		s.restartDuration(e, e.start, forever)
		return true
	case e.timed:
		// A stacking rule that restarts the duration still takes the whole of it.
		e.newestDuration = cmp.Or(e.newestDuration, e.duration())
	default:
		e.newestDuration = e.rules.lengthOf(seconds) // and its age so far is no part of that
	}

	if seconds > 0 {
		s.restartDuration(e, e.start, e.now()-e.start+e.rules.lengthOf(seconds))
		return true
	}
	s.restartDuration(e, e.start, e.now()-e.start)
	s.expire(e)
	return true
}

// SetStacks gives an effect so many stacks, up to its limit. With none it is removed.
func (s *System) SetStacks(a *Actor, serial uint64, stacks int, by *def.Origin) (bool, error) {
	if stacks == 0 {
		return s.RemoveStacks(a, serial, 0), nil
	}
	return s.rework(a, serial, by, func(e *Active, next *inputs) { next.stacks = min(stacks, e.rules.stackLimit()) })
}

// SetLevel gives an effect another level, and so the abilities that it grants at its own.
func (s *System) SetLevel(a *Actor, serial uint64, level float64, by *def.Origin) (bool, error) {
	return s.rework(a, serial, by, func(_ *Active, next *inputs) { next.level = level })
}

// SetValue sets one of an effect's caller values.
func (s *System) SetValue(a *Actor, serial uint64, name string, value float64, by *def.Origin) (bool, error) {
	return s.rework(a, serial, by, func(_ *Active, next *inputs) {
		next.values = cmp.Or(next.values.Copy(), &plain.Table{}) // other effects may have the same table
		next.values.Set(name, value)
		next.changedValue = name
	})
}

// inputs are what an effect's magnitudes are worked out from, as far as scripts can set that.
type inputs struct {
	stacks       int
	level        float64
	values       *plain.Table
	changedValue string
}

// changedBy returns the effect's inputs as a change would leave them.
func (e *Active) changedBy(change func(*Active, *inputs)) inputs {
	next := inputs{stacks: int(e.stacks), level: e.Level, values: e.Values}
	change(e, &next)
	return next
}

// rework changes the inputs of an effect, and works its modifiers out again. What it has captured stays captured.
func (s *System) rework(a *Actor, serial uint64, by *def.Origin, change func(*Active, *inputs)) (bool, error) {
	e := a.effect(serial)
	if e == nil {
		return false, nil
	}
	if err := s.Enter(); err != nil {
		return false, err
	}
	defer s.Leave()

	next := e.changedBy(change)
	app := e.application()
	app.Level = next.level
	app.Values = next.values
	amounts, err := app.evaluateRest(e.rules, next.stacks, e.lastCaptured)
	if err != nil || e.removed {
		return false, err
	}

	stacksBefore := e.stacks
	mark := len(s.pending)
	e.setInputs(e.changedBy(change), by) // a formula may have changed the others meanwhile
	e.setAmounts(amounts)
	e.rereadCaptures()
	s.updateModified(e.rules, a)
	stacked := e.stacks != stacksBefore
	s.settle(mark)

	s.syncGrants(e)
	if stacked {
		s.tellStacked(e)
	}
	return true, nil
}

func (e *Active) setInputs(next inputs, by *def.Origin) {
	d := e.own()
	d.sway |= d.adjustments.note(swayedStacks, "stacks", float64(e.stacks), float64(next.stacks), by)
	d.sway |= d.adjustments.note(swayedLevel, "level", e.Level, next.level, by)
	if name := next.changedValue; name != "" {
		d.sway |= d.adjustments.note(swayedValues, "values."+name, e.rules.valueIn(e.Values, name), e.rules.valueIn(next.values, name), by)
	}

	e.listSoleClaim()
	e.stacks = int32(next.stacks)
	e.trimClaims()
	e.Level = next.level
	d.Values = next.values
	// Its times came of the old inputs, and a reload would work them out from the new.
	d.keepsDuration = d.keepsDuration || e.rules.Duration.Source != nil
	d.keepsPeriod = e.rules.PeriodMicros == Computed
}
