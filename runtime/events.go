package runtime

import "github.com/lyrebird/lyrebird/runtime/event"

// Events returns the events that no earlier call returned. They are valid until the next Step, and
// those of a tick that are not read before the next one are dropped.
func (w *World) Events() []event.Event { return w.kernel.Journal.Read() }

// Emit adds an event of the host's, such as a log line, at the current tick. Snapshots share a Detail of the
// host's own type, so it must not change afterwards.
func (w *World) Emit(e event.Event) {
	if e.Kind == event.Fault {
		w.kernel.Journal.Faults++
	}
	w.kernel.Journal.Emit(e)
}

// Report reports an error as a fault, as the world does for its callbacks.
func (w *World) Report(err error) { w.kernel.Report(err) }

// FaultCount returns how many faults there have been, repeats included.
func (w *World) FaultCount() int { return w.kernel.Journal.Faults }
