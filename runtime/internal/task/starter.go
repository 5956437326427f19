package task

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
)

// caller is a task's body or a custom action that is running. The tasks that it starts share its starter.
type caller struct {
	// task is nil for a custom action. Its body is the callback that makes so many.
	task      *Task
	callbacks int

	feature   string
	starter   uint64
	inherited *Inheritance
	// depth is the kernel's. A listener or an on_add that the code sets off runs deeper, and its tasks are its own.
	depth int
}

// Inheritance is the feature of a passive ability, and the one whose code it runs. The tasks that it starts are the
// second's, and end with either.
type Inheritance struct{ Heir, Code string }

// Start starts a task that is no cast, and runs it up to its first wait. If the code that asks is of the same feature,
// the task has that code's starter.
func (s *System) Start(owner def.Entity, body def.Body, at *def.Origin) (def.TaskHandle, error) {
	isChild := s.caller.feature == kernel.FeatureOf(at) && s.caller.depth == s.Depth()
	if err := s.Enter(); err != nil {
		return 0, err
	}
	defer s.Leave()
	t := s.Create(owner, body, at)
	if isChild {
		t.Starter = s.caller.starter
		t.Inherited = s.caller.inherited
	}
	s.Resume(t)
	return t.Handle, nil
}

// StartRun is Start for the task of a run action, which is its own starter.
func (s *System) StartRun(owner def.Entity, body def.Body, at *def.Origin, restarted bool) (def.TaskHandle, error) {
	if err := s.Enter(); err != nil {
		return 0, err
	}
	defer s.Leave()
	t := s.Create(owner, body, at)
	t.Restarted = restarted
	t.Loaded = s.Swap.Loads
	t.Starter = t.serial
	s.Resume(t)
	return t.Handle, nil
}

// AsStarter runs the code of a feature's custom action. It returns the starter that the tasks of that code have.
func (s *System) AsStarter(feature string, action func()) (starter uint64) {
	starter = s.Serial()
	outer := s.caller
	s.caller = caller{feature: feature, starter: starter, depth: s.Depth()}
	action()
	s.caller = outer
	return starter
}

// BusyStarters returns the starters that have a task that has not ended.
func (s *System) BusyStarters() map[uint64]bool {
	busy := map[uint64]bool{}
	for _, t := range s.tasks {
		if !t.ended && t.Starter != 0 {
			busy[t.Starter] = true
		}
	}
	return busy
}

// Ending says which of a feature's tasks a swap ends.
type Ending uint8

const (
	// TurnedOff ends them all.
	TurnedOff Ending = iota
	// Reloaded ends those that have a starter, which hand over to their successors. The rest finish on the old code.
	Reloaded
	// Migrated is Reloaded, but ends the rest too, since their code knows only the old form of the feature's state.
	Migrated
)

// EndFeature cancels a feature's tasks, newest first.
func (s *System) EndFeature(feature string, why Ending) {
	s.Descend()
	defer s.Leave()
	ends := func(t *Task) bool { return t.Feature() == feature || t.Inherited != nil && t.Inherited.Heir == feature }
	for _, t := range slices.Backward(s.oldestFirst(ends)) {
		restarts := t.Starter != 0 && why != TurnedOff
		if restarts || why != Reloaded {
			t.HandsOver = restarts
			s.Cancel(t)
		}
	}
}

// ForgetEnded follows a swap. A task that waits to be used again still points at its last definition, and would keep
// the scripts of an old version alive.
func (s *System) ForgetEnded() {
	for _, t := range s.tasks {
		if t.ended {
			t.At = nil
			t.Keeper = nil
		}
	}
}

// Running returns the task whose own code is running, or nil. What that code sets off, such as a listener, is not its own.
func (s *System) Running() *Task {
	if s.caller.callbacks != s.Callbacks() {
		return nil
	}
	return s.caller.task
}
