package runtime

import "cmp"

// StartPhase puts a tag on the Game entity, and ends every running phase that is not that tag or above it.
func (w *World) StartPhase(name string) error {
	id, unknown := w.kernel.Declared.Find(name)
	if err := cmp.Or(w.changeable(), unknown); err != nil {
		return err
	}
	w.entities.StartPhase(id)
	return nil
}

// EndPhase ends a phase, and the running phases below it.
func (w *World) EndPhase(name string) error {
	id, unknown := w.kernel.Declared.Find(name)
	if err := cmp.Or(w.changeable(), unknown); err != nil {
		return err
	}
	w.entities.EndPhase(id)
	return nil
}

// Phases returns the running phases, oldest first.
func (w *World) Phases() []string {
	w.Start()
	return w.tagNames(w.entities.Phases())
}
