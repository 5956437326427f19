package runtime

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/timer"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Timer names a timer of an entity. Each feature has names of its own, and the host those of no Feature.
type Timer struct {
	Entity        def.Entity
	Feature, Name string
}

// StartTimer sends an event to an entity after some seconds, at the next tick at least, with a copy of the
// payload. It replaces a timer of the same name. The timer goes with its entity, and is held back while its feature is off.
func (w *World) StartTimer(name Timer, seconds float64, event string, payload *plain.Table) error {
	_, gone := w.mutable(name.Entity)
	_, unknown := w.kernel.Declared.Find(event)
	if err := cmp.Or(gone, unknown, valid.Finite("a timer's seconds", seconds)); err != nil {
		return err
	}
	if seconds < 0 {
		return &def.Fault{Message: fmt.Sprintf("a timer cannot run for %v seconds", seconds), Hint: "give zero or more"}
	}
	w.timers.Start(timer.Name(name), seconds, event, payload.Copy())
	return nil
}

// StopTimer keeps a timer from firing, and reports whether it had yet to.
func (w *World) StopTimer(name Timer) (bool, error) {
	if _, err := w.mutable(name.Entity); err != nil {
		return false, err
	}
	return w.timers.Stop(timer.Name(name)), nil
}

// TimeLeft returns the seconds until a timer fires, if it has yet to.
func (w *World) TimeLeft(name Timer) (seconds float64, running bool, err error) {
	if _, err := w.entities.Find(name.Entity); err != nil {
		return 0, false, err
	}
	seconds, running = w.timers.TimeLeft(timer.Name(name))
	return seconds, running, nil
}
