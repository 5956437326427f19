package ability

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// A lasting effect with a period executes at the end of each, as an instant effect would. Its modifiers then change
// bases, and have no part in current values.

// periodLength returns an effect's period in microseconds, or zero if it has none.
func (e *Active) periodLength() int64 {
	if period := e.rules.PeriodMicros; period != Computed {
		return period
	}
	return e.computedPeriod
}

// setPeriod keeps the period that was worked out for an application, unless the rules have it already.
func (e *Active) setPeriod(period int64) {
	if e.rules.PeriodMicros == Computed {
		e.own().computedPeriod = period
		e.keepsPeriod = false
	}
}

// restartPeriod puts an effect's next execution one period from now, if it has a period.
func (s *System) restartPeriod(e *Active) {
	if e.rules.isPeriodic() {
		s.setNextExecution(e, s.Timers.Rank(), e.now()+e.periodLength())
	}
}

func (s *System) setNextExecution(e *Active, rank uint64, deadline int64) {
	if e.rules.Clock != 0 {
		e.period.Deadline = deadline
	} else {
		s.Timers.Repeat(&e.period, e, clock.Execution, rank, deadline)
	}
}

// endPeriod executes an effect, as the work of the feature that applied it. While that is switched off, the execution is
// lost. The next period counts from the deadline and not from the tick, so that the tick rate does not change their number.
func (s *System) endPeriod(e *Active) {
	s.setNextExecution(e, e.period.Rank(), e.period.Deadline+e.periodLength())

	account := s.Work.Account(kernel.FeatureOf(e.By))
	if account == nil {
		s.executePeriodic(e)
		return
	}
	if account.Off {
		return
	}
	s.Work.Begin(account)
	s.executePeriodic(e)
	s.Work.End(work.Execution + work.Scan(len(e.target.effects)))
}

// executePeriodic executes a periodic effect once, unless it is inhibited or one of its formulas fails.
func (s *System) executePeriodic(e *Active) {
	r := e.rules
	amounts := r.fixedAmounts
	if amounts == nil {
		ok := s.reevaluateFormulas(e)
		if !ok {
			return
		}
		// They are copied, since the execution may move a live capture.
		var room [4]amount
		amounts = append(room[:0], e.varying...)
	}
	if !e.running() {
		return
	}

	app := e.application()
	stacks := int(e.stacks)
	e.oweCues()
	s.effectDepth++
	s.execute(r, &app, amounts, stacks)
	s.effectDepth--
	if e.owedCues > 0 {
		s.sendOwedCues(e, r, &app, amounts, stacks)
	}
}

// reevaluateFormulas runs again the magnitudes that are scripts, for as long as the effect is running. If one fails, it
// reports the fault and returns false.
func (s *System) reevaluateFormulas(e *Active) bool {
	r := e.rules
	for i := 0; i < len(r.Modifiers) && e.running(); i++ {
		m := &r.Modifiers[i].Magnitude
		if _, isFormula := m.Source.(def.Formula); !isFormula {
			continue
		}
		app := e.application()
		result, err := app.evaluate(m, r.Def.ID, r.Def.Tags, int(e.stacks))
		if err != nil {
			s.Journal.Report(&r.At, fmt.Sprintf("modifiers.%d", i+1), err)
			return false
		}
		e.varying[i] = result
	}
	return true
}
