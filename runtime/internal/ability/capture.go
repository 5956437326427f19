package ability

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
)

// A capture is a magnitude that reads an attribute of an effect's source or target. A snapshot reads it once, on
// application. A live capture follows it for as long as the effect lasts: the effect is among the captors of the actor
// that it reads, which passes each change on. Once a source is destroyed, the capture keeps its last value.

func (m *Magnitude) isLiveCapture() bool { return m.Captured != nil && !m.Capture.Snapshot }

// scale returns what a capture makes of its attribute's value: coefficient × (value + pre) + post.
func (m *Magnitude) scale(captured float64) float64 {
	c := &m.Capture
	return saturate(saturate(float64(Level(c.Coefficient)*saturate(captured+c.Pre))) + c.Post)
}

// capturedActor returns the actor that a capture reads, or nil if that is a source that is gone.
func capturedActor(m *Magnitude, target *Actor, source def.Entity) *Actor {
	if m.Capture.FromTarget || source == target.Entity && !target.Gone {
		return target
	}
	return target.system.host.Actor(source)
}

func (app *Application) capturedActor(m *Magnitude) *Actor {
	return capturedActor(m, app.target, app.From)
}
func (e *Active) capturedActor(m *Magnitude) *Actor { return capturedActor(m, e.target, e.From) }

// evaluateCapture reads a capture of the definition with this ID. A source that is gone gives its last values, as long as
// those are remembered.
func (app *Application) evaluateCapture(m *Magnitude, id string) (amount, error) {
	a := app.capturedActor(m)
	if a == nil {
		return app.evaluateDeparted(m, id)
	}
	at := a.attribute(m.Captured)
	if at == nil {
		return amount{}, lacksCaptured(m, id, a.Entity, a.AttributeNames())
	}
	return amount{value: m.scale(at.current), captured: at.current}, nil
}

// evaluateDeparted is evaluateCapture for a source that is gone.
func (app *Application) evaluateDeparted(m *Magnitude, id string) (amount, error) {
	source, isRemembered := app.target.system.departed.find(app.From)
	if !isRemembered {
		return amount{}, &def.Fault{
			Message: fmt.Sprintf("%s reads %s from its source, but %v is long gone", id, m.Captured.ID, app.From),
			Hint:    "read the number while the source exists, and pass it in values",
		}
	}
	last, ok := source.value(m.Captured.ID)
	if !ok {
		return amount{}, lacksCaptured(m, id, app.From, source.names())
	}
	return amount{value: m.scale(last), captured: last}, nil
}

// lacksCaptured returns the fault of a capture from an entity that has only some other attributes.
func lacksCaptured(m *Magnitude, id string, e def.Entity, held []string) error {
	f := Lacks(e.String(), m.Captured.ID, held)
	f.Message = fmt.Sprintf("%s reads an attribute, but %s", id, f.Message)
	return f
}

// joinCaptors adds the effect to the captors of each actor that it captures live.
func (e *Active) joinCaptors() {
	for i := range e.rules.Modifiers {
		m := &e.rules.Modifiers[i].Magnitude
		if !m.isLiveCapture() {
			continue
		}
		a := e.capturedActor(m)
		if a == nil {
			continue
		}
		joined := len(a.captors) > 0 && a.captors[len(a.captors)-1] == e // for an earlier modifier
		if !joined {
			a.own().captors = append(a.captors, e)
		}
	}
}

// leaveCaptors undoes joinCaptors. It must come before a change of the effect's source or rules.
func (e *Active) leaveCaptors() {
	var previous *Actor
	for i := range e.rules.Modifiers {
		m := &e.rules.Modifiers[i].Magnitude
		if !m.isLiveCapture() {
			continue
		}
		a := e.capturedActor(m)
		if a != nil && a != previous {
			a.captors = kernel.Without(a.captors, e)
		}
		previous = a
	}
}

// rereadCaptures brings the live captures up to date, in case a script ran since they were worked out. The caller
// updates the attributes that they modify.
func (e *Active) rereadCaptures() {
	for i := range e.rules.Modifiers {
		m := &e.rules.Modifiers[i].Magnitude
		if !m.isLiveCapture() {
			continue
		}
		a := e.capturedActor(m)
		if a == nil {
			continue
		}
		if at := a.attribute(m.Captured); at != nil {
			e.varying[i] = amount{value: m.scale(at.current), captured: at.current}
		}
	}
}

// updateCaptures passes the new value of an actor's attribute on to one of its captors, which may or may not capture
// that attribute. What a source loses while it is being destroyed is not passed on.
func (s *System) updateCaptures(e *Active, a *Actor, at *attribute) {
	if a.Dying && a != e.target {
		return
	}
	for i := range e.rules.Modifiers {
		modifier := &e.rules.Modifiers[i]
		m := &modifier.Magnitude
		if m.Captured != at.name() || !m.isLiveCapture() || e.capturedActor(m) != a {
			continue
		}
		e.varying[i] = amount{value: m.scale(at.current), captured: at.current}
		if modified := e.target.attribute(modifier.Attribute); modified != nil && !e.rules.isPeriodic() {
			s.recompute(e.target, modified)
		}
	}
}
