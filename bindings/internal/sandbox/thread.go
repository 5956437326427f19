package sandbox

import (
	"context"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// Fixed limits on the stack.
const (
	maxFrames      = 4000 // nested calls
	maxRegisters   = 40_000
	maxThreadDepth = 200  // nested pcalls, coroutines and calls from Go
	maxResults     = 8000 // from unpack or string.byte
	maxIdleThreads = 1024
)

var threadOptions = lua.Options{
	CallStackSize:       4 * lua.FramesPerSegment, // the loop makes room for more, up to maxFrames
	MinimizeStackMemory: true,
	RegistrySize:        128,
	RegistryGrowStep:    1024,
	RegistryMaxSize:     maxRegisters,
	SkipOpenLibs:        true,
}

// role is why a thread runs.
type role uint8

const (
	callRole      role = iota // State.Call, or a handler: nothing may suspend it
	taskRole                  // a wait suspends it
	coroutineRole             // coroutine.yield suspends it; a wait passes through
	protectedRole             // pcall: both pass through
)

// pause is why a thread stopped before its end.
type pause uint8

const (
	notPaused pause = iota
	waiting
	yielding
)

// thread is a Lua stack.
//
// An error leaves a gopher-lua stack unfit to go on, so everything that can
// catch one runs its function on another thread, and a thread that has failed
// is never used again. Closures may still point into its registers.
type thread struct {
	// Context only lets L carry its thread; nothing asks it anything.
	context.Context
	machine peek.Machine `snapshot:"-"`

	state  *State
	L      *lua.LState
	role   role
	caller *thread // what is running this thread, while it runs
	depth  int     // threads in the chain of callers
	frames int     // frames on those threads
	cursor int     // where next found its last key, which spares it a lookup

	pause   pause
	wanted  int          // results that the paused call must give
	yielded []lua.LValue // what coroutine.yield passed
	inner   *thread      // the thread that the pause came from, if not this one
	finish  finisher     // completes the call that started inner

	task   *Task      // for a task's own thread
	body   lua.LValue // a coroutine's function, until it starts
	status string     // of a coroutine
}

// finisher pushes onto t the results of a call whose inner thread has stopped. It is no closure, which could not be copied.
type finisher func(t, inner *thread, err *Error)

func threadOf(L *lua.LState) *thread { return L.Context().(*thread) }

func (s *State) newThread(r role) *thread {
	t := &thread{state: s, role: r}
	t.L, _ = s.root.NewThread()
	t.L.SetContext(t)
	t.takeOver()
	t.L.Panic = raiseFromMachine
	return t
}

// takeOver has the sandbox's own loop run the thread.
func (t *thread) takeOver() { t.machine = peek.Drive(t.L, t.run) }

// takeThread returns an idle thread, or else a new one.
func (s *State) takeThread(r role) *thread {
	last := len(s.idle) - 1
	if last < 0 {
		return s.newThread(r)
	}
	t := s.idle[last]
	s.idle = s.idle[:last]
	t.role = r
	return t
}

// recycle takes back a thread that ran to its end without an error.
func (s *State) recycle(t *thread) {
	t.L.SetTop(0)
	t.task = nil
	if len(s.idle) < maxIdleThreads && cap(peek.Registers(t.L)) <= 2*threadOptions.RegistryGrowStep {
		s.idle = append(s.idle, t)
	}
}

// unwind drops the frames of a waiting thread, unless a closure or another thread may still need them.
// It reports whether it did.
func (t *thread) unwind() bool {
	if t.pause != waiting || t.inner != nil || t.machine.HasUpvalues() {
		return false
	}
	for t.machine.Frame() != nil {
		t.machine.Pop()
	}
	t.pause = notPaused
	return true
}

// results returns what an ended thread returned, valid until it is recycled.
func (t *thread) results() []lua.LValue { return peek.Registers(t.L) }

// arguments returns the running Go function's arguments from the nth on.
func (t *thread) arguments(n int) []lua.LValue {
	registers := peek.Registers(t.L)
	return registers[min(peek.Top(t.L).LocalBase+n-1, len(registers)):]
}

func (t *thread) push(values []lua.LValue) {
	for _, v := range values {
		if v == nil {
			v = lua.LNil
		}
		t.L.Push(v)
	}
}

// start calls fn, and returns when that ends, fails or pauses.
func (t *thread) start(fn lua.LValue, args []lua.LValue) (err *Error) {
	defer t.leave(&err)
	t.enter()
	if fn == nil {
		fn = lua.LNil
	}
	if _, ok := fn.(*lua.LFunction); !ok && t.metamethod(fn, "__call") == lua.LNil {
		t.raise("attempt to call a %s value", TypeName(fn))
	}
	t.L.Push(fn)
	t.push(args)
	t.L.Call(len(args), lua.MultRet)
	return nil
}

// resume makes values the results of the call that paused, and runs on.
func (t *thread) resume(values []lua.LValue) (err *Error) {
	defer t.leave(&err)
	t.enter()
	t.pause = notPaused
	base := t.L.GetTop()
	if inner := t.inner; inner == nil {
		t.push(values)
	} else {
		failure := inner.resume(values)
		if failure == nil && inner.passesPause() {
			t.pause = inner.pause
			t.yielded = inner.yielded
			return nil
		}
		finish := t.finish
		t.inner = nil
		t.finish = nil
		finish(t, inner, failure)
	}
	if t.wanted != lua.MultRet {
		t.L.SetTop(base + t.wanted)
	}
	peek.Continue(t.L)
	return nil
}

// enter makes t the running thread, and checks the limits on nesting. A call of leave must already be deferred.
func (t *thread) enter() {
	s := t.state
	t.caller = s.current
	s.current = t

	t.depth = 0
	t.frames = 0
	if c := t.caller; c != nil {
		t.depth = c.depth + 1
		t.frames = c.frames
		if top := peek.Top(c.L); top != nil {
			t.frames += top.Idx
		}
	}
	if t.depth >= maxThreadDepth {
		t.raiseLimit(LimitStack, "stack overflow: pcalls, coroutines and callbacks are nested deeper than the limit of %d; "+
			"look for one that starts itself", maxThreadDepth)
	}
	if t.frames >= maxFrames {
		panic(t.stackOverflow())
	}
}

// leave gives control back to t's caller, and turns a panic into *err.
func (t *thread) leave(err **Error) {
	if r := recover(); r != nil {
		*err = t.errorFromPanic(r)
		t.pause = notPaused
		t.keepStack(*err)
	}
	t.state.current = t.caller
	t.caller = nil
	// Yielding leaves a status on the parent.
	if t.pause != notPaused {
		t.state.root.SetTop(0)
	}
}

// passesPause reports whether t has paused in a way that its caller must too.
func (t *thread) passesPause() bool {
	return t.pause == waiting || t.pause == yielding && t.role == protectedRole
}

// suspend pauses the running Go function, which must return the result.
func (t *thread) suspend(p pause) int {
	t.pause = p
	t.wanted = peek.Top(t.L).NRet
	t.L.SetTop(0)
	t.L.Parent = t.state.root
	return -1
}

// await completes a Go function that has run inner, now or after a pause. The
// function must return the result.
func (t *thread) await(inner *thread, err *Error, finish finisher) int {
	if err == nil && inner.passesPause() {
		t.inner = inner
		t.finish = finish
		t.yielded = inner.yielded
		return t.suspend(inner.pause)
	}
	base := t.L.GetTop()
	finish(t, inner, err)
	return t.L.GetTop() - base
}

// pausable finds the nearest thread in the given role, which is nil if there is
// none. It is blocked if Go's own stack holds a call on the way there.
func (t *thread) pausable(target role) (owner *thread, blocked bool) {
	for ; t != nil; t = t.caller {
		blocked = blocked || t.insideGoCall()
		if t.role == target {
			return t, blocked
		}
		if t.role == callRole || t.role == taskRole {
			break
		}
	}
	return nil, false
}

// insideGoCall reports whether Go code on this thread waits for a result, as it does of a metamethod, an iterator or a
// library's callback. Such a call cannot be suspended.
func (t *thread) insideGoCall() bool {
	f := peek.Top(t.L)
	if f == nil {
		return false
	}
	// While inner runs after a pause, the Go function's frame is already gone.
	if f.Fn.IsG {
		f = f.Parent
	}
	for ; f != nil; f = f.Parent {
		if f.Fn.IsG {
			return true
		}
		if op := f.Instruction().Op(); op != lua.OP_CALL && op != lua.OP_TAILCALL {
			return true
		}
	}
	return false
}
