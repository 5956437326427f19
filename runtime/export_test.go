package runtime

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
