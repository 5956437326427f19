package ability

import (
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// Magnitude is a linked magnitude: the rule for a number, such as a modifier's value, a duration or a cost. It is a plain
// number, a curve over the level, a value from the caller, a capture of an attribute, or a formula, which is a script.
type Magnitude struct {
	// Source is nil for a plain Number.
	Source def.Magnitude
	Number float64
	// Captured is the attribute that a capture reads, and nil for any other magnitude. Capture is then its Source.
	Captured Attribute
	Capture  def.Capture
}

// amount is a magnitude as it was worked out for one application.
type amount struct {
	value float64
	// captured is the attribute as a capture last read it, from which a reload works the value out again.
	captured float64
}

// forever is the duration of an infinite effect.
const forever = math.MaxInt64

// evaluate works out a magnitude of the definition with this ID and these tags. A formula runs a script.
func (app *Application) evaluate(m *Magnitude, id string, tags []string, stacks int) (amount, error) {
	switch source := m.Source.(type) {
	case def.Curve:
		return amount{value: CurveAt(source, app.Level)}, nil
	case def.CallerValue:
		return app.evaluateCallerValue(source, id)
	case def.Capture:
		return app.evaluateCapture(m, id)
	case def.Formula:
		return app.evaluateFormula(source, id, tags, stacks)
	}
	return amount{value: m.Number}, nil
}

// CurveAt interpolates in a straight line between a curve's keys. Beyond the first and the last it is flat.
func CurveAt(curve def.Curve, level float64) float64 {
	if level <= curve[0].Level {
		return curve[0].Value
	}
	for i, to := range curve[1:] {
		if from := curve[i]; level < to.Level {
			share := saturate(level-from.Level) / saturate(to.Level-from.Level)
			return saturate(from.Value + float64(share*saturate(to.Value-from.Value)))
		}
	}
	return curve[len(curve)-1].Value
}

// evaluateCallerValue takes a number from the application's Values, or the default if they have nothing of that name.
func (app *Application) evaluateCallerValue(wanted def.CallerValue, id string) (amount, error) {
	switch given := app.Values.Field(wanted.Name).(type) {
	case float64:
		return amount{value: given}, nil
	case nil:
		if wanted.Default != nil {
			return amount{value: *wanted.Default}, nil
		}
	}
	return amount{}, &def.Fault{
		Message: fmt.Sprintf("%s needs a number for the value %q", id, wanted.Name),
		Hint:    fmt.Sprintf("apply it with { values = { %s = 10 } }, or give the magnitude a default", wanted.Name),
	}
}

func (app *Application) evaluateFormula(formula def.Formula, id string, tags []string, stacks int) (amount, error) {
	var value float64
	s := app.target.system
	s.beginNaming(app.From)
	err := s.Call(func() (err error) {
		value, err = formula(app.forScript(id, tags, stacks))
		return err
	})
	s.endNaming()
	if err == nil && !geom.IsFinite(value) {
		err = &def.Fault{Message: fmt.Sprintf("a function of %s returned %v", id, value), Hint: "return a finite number"}
	}
	return amount{value: value}, err
}

// evaluateModifiers returns the amount of each modifier of an effect. It appends them to an empty list, unless the rules
// have them already, so the caller must not change the result.
func (app *Application) evaluateModifiers(r *EffectRules, stacks int, into []amount) ([]amount, error) {
	if r.fixedAmounts != nil {
		return r.fixedAmounts, nil
	}
	for i := range r.Modifiers {
		m := &r.Modifiers[i].Magnitude
		if m.Source == nil {
			into = append(into, amount{value: m.Number})
			continue
		}
		result, err := app.evaluate(m, r.Def.ID, r.Def.Tags, stacks)
		if err != nil {
			return nil, err
		}
		into = append(into, result)
	}
	return into, nil
}

// evaluateRest is evaluateModifiers for an effect that has captured before. Only what it does not recall is read afresh.
func (app *Application) evaluateRest(r *EffectRules, stacks int, recall func(*Magnitude) (float64, bool)) ([]amount, error) {
	amounts := make([]amount, len(r.Modifiers))
	for i := range r.Modifiers {
		m := &r.Modifiers[i].Magnitude
		if m.Captured != nil {
			if captured, ok := recall(m); ok {
				amounts[i] = amount{value: m.scale(captured), captured: captured}
				continue
			}
		}
		result, err := app.evaluate(m, r.Def.ID, r.Def.Tags, stacks)
		if err != nil {
			return nil, err
		}
		amounts[i] = result
	}
	return amounts, nil
}

// times is how long an effect lasts, and its period, in microseconds. The period is zero if it has none.
type times struct{ duration, period int64 }

// evaluateTimes works out those of a lasting effect, unless the application's terms have the duration.
func (app *Application) evaluateTimes(r *EffectRules, stacks int) (t times, err error) {
	switch {
	case app.givesDuration():
		t.duration = r.lengthOf(*app.Terms.Duration)
	case app.Terms != nil && app.Terms.worked != 0:
		t.duration = app.Terms.worked
	default:
		t.duration, err = app.evaluateDuration(r, stacks)
	}

	if err == nil {
		t.period, err = app.evaluatePeriod(r, stacks)
	}
	return t, err
}

// lengthOf converts a duration of more than zero to microseconds, which are at least 1, or to forever.
func (r *EffectRules) lengthOf(seconds float64) int64 {
	if math.IsInf(seconds, 1) {
		return forever
	}
	return max(1, lengthOn(r.Clock, seconds))
}

// evaluateDuration returns the length of a lasting effect, as its definition has it.
func (app *Application) evaluateDuration(r *EffectRules, stacks int) (int64, error) {
	if r.Duration.Source == nil {
		return r.lengthOf(r.Duration.Number), nil
	}
	return app.evaluateLength(r, "duration", r.Duration, stacks)
}

// shortestPeriod is in microseconds. A computed period is held to it, since haste may bring one as near to zero as it likes.
const shortestPeriod = clock.Second / 1000

// evaluatePeriod returns the period of an effect, or zero if it has none.
func (app *Application) evaluatePeriod(r *EffectRules, stacks int) (int64, error) {
	if r.PeriodMicros != Computed {
		return r.PeriodMicros, nil
	}
	period, err := app.evaluateLength(r, "period", r.Period, stacks)
	return max(shortestPeriod, period), err
}

// evaluateLength works out the field "duration" or "period".
func (app *Application) evaluateLength(r *EffectRules, field string, m *Magnitude, stacks int) (int64, error) {
	result, err := app.evaluate(m, r.Def.ID, r.Def.Tags, stacks)
	if err != nil {
		return 0, err
	}
	if result.value <= 0 {
		return 0, &def.Fault{
			Message: fmt.Sprintf("the %s of %s came out as %v", field, r.Def.ID, result.value),
			Hint:    "it must be more than zero",
		}
	}
	return r.lengthOf(result.value), nil
}
