package sandbox

import lua "github.com/yuin/gopher-lua"

// Suspend is what a Waiter's function returns to suspend the running task.
const Suspend = -1

// Task is a call that may wait. Its stack comes from the State's pool, and a
// Task that has ended stays safe to use.
type Task struct {
	// Host is for the embedding code.
	Host any
	// OnReturn, if set, is given the results when the function returns. They are valid only during the call.
	OnReturn func([]lua.LValue)

	state   *State
	body    lua.LValue
	thread  *thread
	running bool
	ended   bool
	place   int // in State.waiting, from 1; 0 if it is not there
}

// NewTask prepares a call of fn. The first Resume starts it.
func (s *State) NewTask(fn lua.LValue) *Task { return &Task{state: s, body: fn} }

// Resume runs the task on a fresh call budget until it waits or ends. The first
// Resume passes the function's arguments, and later ones the wait's results.
// The error is an *Error. A failed task is done; resuming one that is running
// is an error that leaves it alone.
func (t *Task) Resume(args ...lua.LValue) (done bool, err error) {
	switch {
	case t.ended:
		return true, &Error{Message: "cannot resume a task that has ended", Value: lua.LNil}
	case t.running:
		return false, &Error{Message: "cannot resume a task that is running", Value: lua.LNil}
	}
	s := t.state
	if tracer := s.port.Tracer; tracer != nil {
		tracer.enter(s, t)
	}
	outer := s.beginBudget(CallBudget)
	var failure *Error
	t.running = true
	if t.thread == nil {
		t.thread = s.takeThread(taskRole)
		t.thread.task = t
		failure = t.thread.start(t.body, args)
	} else {
		failure = t.thread.resume(args)
	}
	t.running = false
	failure = s.endBudget(outer, failure)
	if tracer := s.port.Tracer; tracer != nil {
		tracer.leave(failure == nil && t.thread.pause != notPaused && !t.ended)
	}

	switch {
	case failure != nil:
		t.Drop()
		return true, failure
	case t.thread.pause == notPaused:
		if t.OnReturn != nil {
			t.OnReturn(t.thread.results())
		}
		s.recycle(t.thread)
	case !t.ended:
		s.addWaiting(t)
		return false, nil
	}
	t.Drop()
	return true, nil
}

// Drop abandons the task. One that is running goes on to its next wait, and
// ends there without starting it.
func (t *Task) Drop() {
	t.ended = true
	if t.running {
		return
	}
	for inner := t.thread; inner != nil; inner = inner.inner {
		inner.status = dead
	}
	if t.thread != nil && t.thread.unwind() {
		t.state.recycle(t.thread)
	}
	t.thread = nil
	t.body = nil
	t.state.removeWaiting(t)
}

// addWaiting lists a suspended task, so that the memory limit sees what it holds.
func (s *State) addWaiting(t *Task) {
	if t.place == 0 {
		s.waiting = append(s.waiting, t)
		t.place = len(s.waiting)
	}
}

// removeWaiting gives a task's place, if it has one, to the last of the list.
func (s *State) removeWaiting(t *Task) {
	if t.place == 0 {
		return
	}
	last := len(s.waiting) - 1
	moved := s.waiting[last]
	moved.place = t.place
	s.waiting[t.place-1] = moved
	s.waiting[last] = nil
	s.waiting = s.waiting[:last]
	t.place = 0
}

// Traceback returns where a suspended task waits, innermost first.
func (t *Task) Traceback() []Frame {
	var trace []Frame
	for th := t.thread; th != nil; th = th.inner {
		trace = append(th.appendFrames(nil), trace...)
	}
	return trace
}

// TaskOf returns the task that a wait on this thread would suspend, or nil.
func TaskOf(L *lua.LState) *Task {
	if owner, _ := threadOf(L).pausable(taskRole); owner != nil {
		return owner.task
	}
	return nil
}

// Waiter makes a Lua function that can suspend the running task. start reads
// the arguments, and returns Suspend or the number of results it has pushed.
// It runs only where suspending is possible; elsewhere the call is an error.
// Every State may share it.
func Waiter(start func(L *lua.LState) int) *lua.LFunction {
	return Func(func(L *lua.LState) int {
		t := threadOf(L)
		owner, blocked := t.pausable(taskRole)
		switch {
		case owner == nil:
			t.raise("cannot wait here: this code must finish at once; wait inside an ability or another task instead")
		case blocked:
			t.raise("cannot wait inside a metamethod, an iterator or a function called by sort, gsub or require; " +
				"wait before or after it")
		case !owner.task.ended:
			if n := start(L); n != Suspend {
				return n
			}
		}
		return t.suspend(waiting)
	})
}
