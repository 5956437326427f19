package task

import (
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Wait is what a task is waiting for. It is the zero value while the task is not waiting.
type Wait struct {
	def.Wait
	// Serial tells a task's waits apart, and orders those of all tasks by their beginning.
	Serial uint64
	// Tag is the one that Name stands for, in the kinds of wait that have one.
	Tag tag.ID
	// Among, if set, is a list that holds the task while it waits, for its kind to find it by.
	Among *[]*Task
	// Value is for its kind to remember a number by.
	Value float64

	// alternatives is set for a WaitAny.
	alternatives *[]*Task
}

// Kind is a kind of wait, as a subsystem defines it. The subsystem calls [System.Wake] when such a wait is over.
// Timeouts, and the end of a task that is waiting, are not its concern.
type Kind struct {
	// Prepare checks a wait, and fills in its Tag and Among. If the wait is over at once, it sets the task's Woken.
	// It must change nothing else, since the wait may never begin.
	Prepare func(t *Task, w *Wait) (over bool, err error)
	// Begin, if set, hears that the task's wait has begun.
	Begin func(t *Task)
	// Confirm is set for a wait that the owner's input confirms or cancels. It hears the first.
	Confirm func(t *Task)
	// Holds is set for a wait that may be an alternative of a WaitAny. It reports whether the wait is over, although it has
	// not been woken yet, and then sets the task's Woken.
	Holds func(t *Task) bool
}

// Define adds a kind of wait.
func (s *System) Define(id def.WaitKind, kind Kind) {
	for len(s.kinds) <= int(id) {
		s.kinds = append(s.kinds, Kind{})
	}
	s.kinds[id] = kind
}

// Poll checks the wait that a running body is about to return. If it would be over at once, the task's Woken says how.
func (s *System) Poll(t *Task, next *def.Wait) (over bool, err error) {
	waiting := t.Wait
	over, err = s.prepare(t, next)
	t.Wait = waiting
	return over, err
}

// prepare puts a wait in the task, without a serial. It works in place, since a wait that was handed to a Kind from
// the stack would be allocated each time.
func (s *System) prepare(t *Task, next *def.Wait) (over bool, err error) {
	if math.IsNaN(next.Seconds) || next.Seconds < 0 {
		return false, &def.Fault{Message: fmt.Sprintf("cannot wait for %v seconds", next.Seconds), Hint: "give zero or more"}
	}
	t.Woken = def.Woken{}
	if next.On != 0 && !s.Exists(next.On) {
		t.Woken.Missed = "destroyed"
		return true, nil
	}
	if int(next.For) >= len(s.kinds) || s.kinds[next.For].Prepare == nil {
		return false, fmt.Errorf("unknown kind of wait %d", next.For)
	}
	t.Wait = Wait{Wait: *next}
	return s.kinds[next.For].Prepare(t, &t.Wait)
}

// begin makes a task wait, unless that is over at once.
func (s *System) begin(t *Task, next *def.Wait) (over bool, err error) {
	over, err = s.prepare(t, next)
	if over || err != nil {
		t.Wait = Wait{}
		return over, err
	}
	t.Wait.Serial = s.Serial()
	if list := t.Wait.Among; list != nil {
		*list = append(*list, t)
	}
	isTimed := next.For == def.WaitTime || next.HasTimeout
	if isTimed && !math.IsInf(next.Seconds, 1) {
		s.Timers.Set(&t.timer, t, clock.Wait, s.Clock.Now+max(1, clock.Micros(next.Seconds)))
	}
	if begin := s.kinds[next.For].Begin; begin != nil {
		begin(t)
	}
	return false, nil
}

func (s *System) stopWaiting(t *Task) {
	if t.Wait.Serial == 0 {
		return
	}
	s.Timers.Stop(&t.timer)
	if list := t.Wait.Among; list != nil {
		*list = kernel.Without(*list, t)
	}
	if t.Wait.alternatives != nil {
		s.stopAlternatives(t)
	}
	t.Wait = Wait{}
}

// Wake ends a task's wait, and runs its body on to the next.
func (s *System) Wake(t *Task, how def.Woken) {
	if t.parent != nil {
		s.wakeParent(t, how)
		return
	}
	s.stopWaiting(t)
	if err := s.Enter(); err != nil {
		s.Journal.Report(t.At, "", err)
		s.Cancel(t)
		return
	}
	t.Woken = how
	t.Waits++
	s.Resume(t)
	s.Leave()
}

// Abandon ends a task's wait as cancelled. The task goes on.
func (s *System) Abandon(t *Task) { s.Wake(t, def.Woken{Missed: "cancelled"}) }

// Answer confirms or cancels a task's wait, if it is of a kind that the owner's input answers.
func (s *System) Answer(t *Task, confirmed bool) {
	confirm := s.kinds[t.Wait.For].Confirm
	switch {
	case confirm == nil:
	case confirmed:
		confirm(t)
	default:
		s.Abandon(t)
	}
}

// Fire ends a wait for time, or times another wait out.
func (t *Task) Fire(clock.Kind) {
	var how def.Woken
	if t.Wait.For != def.WaitTime {
		how.Missed = "timeout"
	}
	t.system.Wake(t, how)
}
