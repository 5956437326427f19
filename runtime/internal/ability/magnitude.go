package ability

import (
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Magnitude is a linked magnitude.
type Magnitude struct {
	// Source is nil for a plain Number.
	Source def.Magnitude
	Number float64
	// Captured is set for a capture.
	Captured Attribute
	Capture  def.Capture
}

func (m *Magnitude) live() bool { return m.Captured != nil && !m.Capture.Snapshot }

func (m *Magnitude) scale(captured float64) float64 {
	c := &m.Capture
	return saturate(saturate(float64(Level(c.Coefficient)*saturate(captured+c.Pre))) + c.Post)
}

// amount is a magnitude as it was worked out.
type amount struct {
	value    float64
	captured float64 // the attribute as it was last read
}

// Application is one application of an effect.
type Application struct {
	// From is the source, which may be gone. Zero means the target.
	From            def.Entity
	Level           float64
	Values, Payload *plain.Table
	By              *def.Origin
	Item            *def.ItemHandle

	target *Actor
}

// holder returns the actor that a capture reads, or nil if that is a source that is gone.
func (app *Application) holder(m *Magnitude) *Actor { return holder(m, app.target, app.From) }

func holder(m *Magnitude, target *Actor, source def.Entity) *Actor {
	if m.Capture.FromTarget || source == target.Entity && !target.Gone {
		return target
	}
	return target.system.host.Actor(source)
}

func (app *Application) execution(id string, tags []string, stacks int) *def.Execution {
	return &def.Execution{
		Target: app.target.Entity, Source: app.From, Effect: id, Tags: tags,
		Level: app.Level, Stacks: stacks, Values: app.Values, Payload: app.Payload, Item: itemOf(app.Item),
	}
}

// evaluate works out a magnitude of the definition with this ID and these tags. A formula runs a script.
func (app *Application) evaluate(m *Magnitude, id string, tags []string, stacks int) (amount, error) {
	switch source := m.Source.(type) {
	case def.Curve:
		return amount{value: sample(source, app.Level)}, nil
	case def.CallerValue:
		return app.callerValue(source, id)
	case def.Capture:
		holder := app.holder(m)
		if holder == nil {
			holder = app.target.system.departed.values[app.From]
		}
		if holder == nil {
			return amount{}, &def.Fault{
				Message: fmt.Sprintf("%s reads %s from its source, but %v is long gone", id, m.Captured.ID, app.From),
				Hint:    "read the number while the source exists, and pass it in values",
			}
		}
		at := holder.attribute(m.Captured)
		if at == nil {
			f := Lacks(holder.Entity.String(), m.Captured.ID, holder.AttributeNames())
			f.Message = fmt.Sprintf("%s reads an attribute, but %s", id, f.Message)
			return amount{}, f
		}
		return amount{m.scale(at.current), at.current}, nil
	case def.Formula:
		var value float64
		err := app.target.system.Call(func() (err error) {
			value, err = source(app.execution(id, tags, stacks))
			return err
		})
		if err == nil && !geom.IsFinite(value) {
			err = &def.Fault{Message: fmt.Sprintf("a function of %s returned %v", id, value), Hint: "return a finite number"}
		}
		return amount{value: value}, err
	}
	return amount{value: m.Number}, nil
}

func (app *Application) callerValue(wanted def.CallerValue, id string) (amount, error) {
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

// evaluateAll works out the modifiers of an effect. The caller must not change the result.
func (app *Application) evaluateAll(r *EffectRules, stacks int, into []amount) ([]amount, error) {
	if r.fixed != nil {
		return r.fixed, nil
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

// forever is the duration of an infinite effect.
const forever = math.MaxInt64

func (app *Application) duration(r *EffectRules, stacks int) (int64, error) {
	result, err := amount{value: r.Duration.Number}, error(nil)
	if r.Duration.Source != nil {
		result, err = app.evaluate(r.Duration, r.Def.ID, r.Def.Tags, stacks)
	}
	switch {
	case err != nil:
		return 0, err
	case math.IsInf(result.value, 1):
		return forever, nil
	case result.value <= 0:
		return 0, &def.Fault{
			Message: fmt.Sprintf("the duration of %s came out as %v", r.Def.ID, result.value), Hint: "it must be more than zero",
		}
	}
	return max(1, clock.Micros(result.value)), nil
}

func sample(curve def.Curve, level float64) float64 {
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
