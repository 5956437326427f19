package runtime

import "github.com/lyrebird/lyrebird/runtime/internal/kernel"

// Pending returns how many timers are set and how many tasks have not ended.
func (w *World) Pending() (timers, tasks int) {
	return w.kernel.Timers.Len() + w.kernel.Cooldowns.Len() + w.kernel.ComponentTimers.Len(), len(w.tasks.All())
}

// StopTasks cancels the tasks that are running, and reports whether none was.
func (w *World) StopTasks() (idle bool) {
	tasks := w.tasks.All()
	for _, t := range tasks {
		w.tasks.Cancel(t)
	}
	return len(tasks) == 0
}

// PendingInput returns the input that callbacks have given for the next tick.
func (w *World) PendingInput() (input []Command) {
	for _, given := range w.input.fromCallbacks {
		input = append(input, given.Command)
	}
	return input
}

// Kernel is for tests that register a subsystem of their own.
func (w *World) Kernel() *kernel.Kernel { return w.kernel }

// RunsBetweenTicks reports whether a kind's row says how to carry it out as no input.
func (k CommandKind) RunsBetweenTicks() bool { return k.row().run != nil }
