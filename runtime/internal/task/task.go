// Package task runs tasks: bodies of code that can wait. A cast is one, and so is what a feature runs by itself.
//
// This package knows only how to wait for time. Every other kind of wait is brought by the subsystem that can tell
// when it is over: see [Kind].
package task

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
)

// Task is one run of a body. The object is used again for a later task, but not while a call that may hold it is
// under way. So keep its Handle, unless you hear of its end.
type Task struct {
	def.Task
	// At is where its body comes from, or nil for the host.
	At *def.Origin
	// IsCast is set for the task of an ability.
	IsCast bool
	// Began is the time of its start.
	Began int64
	// Wait is what it is waiting for. Only this package changes it.
	Wait Wait
	// Keeper, if set, holds something for the task.
	Keeper Keeper
	// Starter is the serial of the passive ability's cast, run action or custom action that it is or descends from,
	// or zero. A reload restarts that ancestor, which starts its children again, so the old children must end.
	Starter uint64
	// Inherited is set if that ancestor is a passive ability with the code of another feature.
	Inherited *Inheritance
	// HandsOver is set on a task that ends only to be started again. Its Keeper should then hold on until the
	// successor has had its chance to take over.
	HandsOver bool

	system *System
	slot   uint32 // in System.tasks
	serial uint64
	body   def.Body
	timer  clock.Timer
	// running is set while its body is on the stack.
	running, ended bool
	// heardEarly is set once a WaitAny has ended for a change whose own turn had not come.
	heardEarly bool
	// parent is set if it is no task of its own, but stands for one alternative of that one's wait: see any.go.
	parent *Task
}

// Keeper holds something for as long as a task runs, as a cast holds its tags.
type Keeper interface {
	// TaskEnded is called once, however the task ends. It may run scripts.
	TaskEnded(cancelled bool)
}

// Ended reports whether the task is over.
func (t *Task) Ended() bool { return t.ended }

// Feature returns the feature that the task is of, or "" for the host.
func (t *Task) Feature() string { return kernel.FeatureOf(t.At) }

// Serial orders tasks by their start.
func (t *Task) Serial() uint64 { return t.serial }

// Slot returns a small number that no other live task has.
func (t *Task) Slot() int { return int(t.slot) }

// System runs the tasks of one world.
type System struct {
	*kernel.Kernel

	kinds []Kind  // by def.WaitKind
	tasks []*Task // by slot, with those that have ended
	idle  kernel.Pool[Task]
	// caller is the code that is running, for the tasks that it starts.
	caller caller
	// interrupted holds the tasks of a save, until they are cancelled.
	interrupted []*Task
}

// New returns a system without tasks, which can wait for time.
func New(k *kernel.Kernel) *System {
	s := &System{Kernel: k}
	s.Define(def.WaitTime, Kind{Prepare: neverAtOnce})
	s.Define(def.WaitForever, Kind{Prepare: neverAtOnce})
	s.Define(def.WaitAny, Kind{Prepare: s.prepareForAny, Begin: beginAlternatives})
	return s
}

func neverAtOnce(*Task, *Wait) (bool, error) { return false, nil }

// slotBits is how many of a handle's low bits are its slot. The rest are its serial.
const slotBits = 24

// Create makes a task that has not begun. Resume must follow, within the same level of Enter.
func (s *System) Create(owner def.Entity, body def.Body, at *def.Origin) *Task {
	t := s.idle.Take(s.Kernel)
	slot := t.slot
	if t.system == nil {
		slot = uint32(len(s.tasks))
		s.tasks = append(s.tasks, t)
	}
	// A task is large, and a literal with these fields would be built aside and then copied.
	*t = Task{}
	t.system = s
	t.slot = slot
	t.serial = s.Serial()
	t.body = body
	t.At = at
	t.Began = s.Clock.Now
	t.Handle = def.TaskHandle(t.serial<<slotBits | uint64(slot))
	t.Owner = owner
	t.Level = 1
	return t
}

// Find returns the task of a handle, or nil if it has ended.
func (s *System) Find(h def.TaskHandle) *Task {
	slot := int(h % (1 << slotBits))
	if slot >= len(s.tasks) {
		return nil
	}
	if t := s.tasks[slot]; t.Handle == h && !t.ended {
		return t
	}
	return nil
}

// All returns the tasks that have not ended, oldest first.
func (s *System) All() []*Task {
	return s.oldestFirst(func(*Task) bool { return true })
}

// Of returns one feature's part of [System.All].
func (s *System) Of(feature string) []*Task {
	return s.oldestFirst(func(t *Task) bool { return t.Feature() == feature })
}

func (s *System) oldestFirst(wanted func(*Task) bool) (tasks []*Task) {
	for _, t := range s.tasks {
		if !t.ended && wanted(t) {
			tasks = append(tasks, t)
		}
	}
	slices.SortFunc(tasks, func(a, b *Task) int { return cmp.Compare(a.serial, b.serial) })
	return tasks
}

// maxWaitsAtOnce stops a body that loops over waits that are already over.
const maxWaitsAtOnce = 10_000

// Resume runs a body until it waits for something that has yet to happen, or ends.
func (s *System) Resume(t *Task) {
	for range maxWaitsAtOnce {
		if t.ended || t.body == nil {
			s.end(t, false)
			return
		}
		if !s.runToNextWait(t) {
			return
		}
		t.Waits++
	}
	s.fail(t, &def.Fault{
		Message: fmt.Sprintf("%d waits in a row were over at once", maxWaitsAtOnce),
		Hint:    "let time pass in the loop",
	})
}

// runToNextWait calls the body once. It reports whether the wait that the body asked for is over at once.
func (s *System) runToNextWait(t *Task) (over bool) {
	var next def.Wait
	outer := s.caller
	s.caller.task = t
	s.caller.callbacks = s.Callbacks() + 1
	s.caller.feature = t.Feature()
	s.caller.starter = t.Starter
	s.caller.inherited = t.Inherited
	s.caller.depth = s.Depth()
	if t.Inherited != nil {
		s.caller.feature = t.Inherited.Code
	}
	t.running = true
	err := s.Call(func() (err error) {
		next, err = t.body(&t.Task)
		return err
	})
	t.running = false
	s.caller = outer

	switch {
	case t.ended: // the body, or something that it set off, ended its own task
		s.retire(t)
	case err == nil && next.For == 0:
		s.end(t, false)
	case err == nil:
		over, err = s.begin(t, &next)
	}
	if err != nil {
		s.fail(t, err)
	}
	return over
}

// fail reports an error of a task's body, and cancels the task.
func (s *System) fail(t *Task, err error) {
	field := ""
	if t.IsCast {
		field = "activate"
	}
	s.Journal.Report(t.At, field, err)
	s.Cancel(t)
}

// Cancel ends a task as cancelled, unless it has ended. A body that is running goes on to its next wait, and is
// dropped there.
func (s *System) Cancel(t *Task) { s.end(t, true) }

func (s *System) end(t *Task, cancelled bool) {
	if t.ended {
		return
	}
	s.Descend()
	t.ended = true
	s.stopWaiting(t)
	if t.Keeper != nil {
		t.Keeper.TaskEnded(cancelled)
	}
	if !t.running {
		s.retire(t)
	}
	s.Leave()
}

// retire lets go of the body of a task that has ended and is not running.
func (s *System) retire(t *Task) {
	if data, ok := t.Data.(interface{ Close() }); ok {
		s.Tell(data.Close)
	}
	t.Data = nil
	t.Payload = nil
	t.Woken = def.Woken{}
	t.body = nil
	s.idle.Retire(s.Kernel, t)
}
