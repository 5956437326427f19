package sandbox

import (
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// Hook is how a debugger follows scripts. Any of its methods may block, for as long as the debugger has stopped.
type Hook interface {
	// Enter hears that a Call begins, or that a task starts or goes on. For a Call the task is nil.
	Enter(s *State, task *Task)
	// Leave hears that the innermost of those has returned, failed, or begun to wait.
	Leave(waits bool)
	// Instruction hears of each before it runs. The function has the lines of the latest text of its file.
	Instruction(function *lua.FunctionProto, pc int)
	// Now is the clock for the limit on time. It leaves out the stops.
	Now() time.Time
}

// Tracer is a debugger's hold on some States, which must share a goroutine. Scripts then run slower, but use the same budget.
type Tracer struct {
	Hook Hook
	// look is nil unless the debugger itself is running code, of which the hook hears nothing.
	look *look
}

// Port is where a [Tracer] is plugged into all the States of a game at once. That of a copy of the game is empty.
type Port struct {
	Tracer *Tracer `snapshot:"-"`
}

// now returns the time by which a call is limited.
func (s *State) now() time.Time {
	if tracer := s.port.Tracer; tracer != nil {
		return tracer.Hook.Now()
	}
	return time.Now()
}

// enter comes before a call or a resumption has changed anything.
func (r *Tracer) enter(s *State, task *Task) {
	if r.look != nil {
		r.look.enter(s)
	} else {
		r.Hook.Enter(s, task)
	}
}

func (r *Tracer) leave(waits bool) {
	if r.look == nil {
		r.Hook.Leave(waits)
	}
}

// observe runs before each instruction.
func (r *Tracer) observe(t *thread) {
	f := peek.Top(t.L)
	if r.look != nil {
		r.look.observe(t, f)
	} else {
		r.Hook.Instruction(t.state.latest(f.Fn.Proto), f.Index())
	}
}

// moveOneByOne runs a bulk move, which may span several lines, so that the hook hears of each part. It costs one instruction still.
func (r *Tracer) moveOneByOne(t *thread, f *peek.Frame, first peek.Instruction) outcome {
	if t.state.meter.guard != nil || f.LocalBase+int(f.Fn.Proto.NumUsedRegisters) > len(t.machine.Array) {
		return declined
	}
	for n := range first.C() + 1 {
		if n > 0 {
			f.Pc++
			r.observe(t)
		}
		move := f.Instruction()
		t.machine.Set(f.LocalBase+move.A(), t.machine.Array[f.LocalBase+move.B()])
	}
	return handled
}

// keepStack lets a debugger see a thread that has failed. Such a thread is never used again, so its frames stay as they are.
func (t *thread) keepStack(e *Error) {
	if t.state.port.Tracer != nil {
		e.failed = append(slices.Clip(e.failed), t)
	}
}
