package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// Stack is the calls within one Call or task, through pcalls and coroutines. It is valid until that goes on.
type Stack struct{ innermost *thread }

// Stack returns that of the Call or task which the State is running.
func (s *State) Stack() Stack { return Stack{innermost: s.current} }

// threads yields those of the stack, innermost first.
func (s Stack) threads(yield func(*thread) bool) {
	for t := s.innermost; t != nil && yield(t); t = t.caller {
		if t.role == taskRole || t.role == callRole {
			return
		}
	}
}

// Depth counts the calls of Lua functions, with those that tail calls have replaced.
func (s Stack) Depth() (depth int) {
	for t := range s.threads {
		depth += t.luaDepth()
	}
	return depth
}

// Depth is [Stack.Depth] for a task that is suspended. It is 0 for one that has yet to start.
func (t *Task) Depth() (depth int) {
	for inner := t.thread; inner != nil; inner = inner.inner {
		depth += inner.luaDepth()
	}
	return depth
}

func (t *thread) luaDepth() (depth int) {
	for f := peek.Top(t.L); f != nil; f = f.Parent {
		if !f.Fn.IsG {
			depth += 1 + f.TailCall
		}
	}
	return depth
}

// Activations returns the calls of Lua functions, innermost first.
func (s Stack) Activations() []Activation { return activationsOf(slices.Collect(s.threads)) }

// Activations returns the calls in which a suspended task waits, innermost first.
func (t *Task) Activations() []Activation {
	var threads []*thread
	for inner := t.thread; inner != nil; inner = inner.inner {
		threads = append(threads, inner)
	}
	slices.Reverse(threads)
	return activationsOf(threads)
}

// Activations returns the calls that the error ended, as they were then, innermost first. There are none without a [Tracer].
func (e *Error) Activations() []Activation { return activationsOf(e.failed) }

// HasWaiting reports whether any task is suspended.
func (s *State) HasWaiting() bool { return len(s.waiting) > 0 }

// Whereabouts tells of the first of some activations, which are innermost first. Depth is as in [Stack.Depth], and the task is nil
// unless it is within one. Calls counts the Calls and tasks that have any of the activations.
func Whereabouts(activations []Activation) (depth, calls int, task *Task) {
	for i, a := range activations {
		if calls == 0 {
			depth += 1 + a.frame.TailCall
			task = a.thread.task
		}
		isOutermost := i == len(activations)-1 || activations[i+1].thread != a.thread
		if isOutermost && (a.thread.role == taskRole || a.thread.role == callRole) {
			calls++
		}
	}
	return depth, calls, task
}

// Waiting returns the tasks that are suspended, in no order.
func (s *State) Waiting() []*Task {
	return slices.DeleteFunc(slices.Clone(s.waiting), func(t *Task) bool { return t.running })
}

func activationsOf(threads []*thread) (list []Activation) {
	for _, t := range threads {
		for f := peek.Top(t.L); f != nil; f = f.Parent {
			if !f.Fn.IsG {
				list = append(list, Activation{thread: t, frame: f})
			}
		}
	}
	return list
}

// Activation is one call of a Lua function, for a debugger. It is valid until its thread goes on.
type Activation struct {
	thread *thread
	frame  *peek.Frame
}

// Variable is a local or an upvalue.
type Variable struct {
	Name  string
	Value lua.LValue
}

// State returns the one that the call runs in.
func (a Activation) State() *State { return a.thread.state }

// Function returns the code, with the lines of the latest text of its file.
func (a Activation) Function() *lua.FunctionProto { return a.State().latest(a.frame.Fn.Proto) }

// Line returns the line that is running.
func (a Activation) Line() int { return a.State().positionOf(a.frame).Line }

// Globals returns the table in which the function finds its globals.
func (a Activation) Globals() *lua.LTable { return a.frame.Fn.Env }

// Locals returns those that the running line can name, in the order declared.
func (a Activation) Locals() (locals []Variable) {
	proto := a.frame.Fn.Proto
	pc := int32(a.frame.Index())
	for _, local := range rewrite.InfoOf(proto).Locals {
		// Lua 5.1 gives a function with ... a local arg, which is nil if the function uses the dots.
		isOldArg := proto.IsVarArg != 0 && local.Name == "arg" && local.Register == int32(proto.NumParameters)
		v := a.register(a.frame.LocalBase + int(local.Register))
		if pc < local.From || pc >= local.To || isOldArg && isNil(v) {
			continue
		}
		locals = slices.DeleteFunc(locals, func(outer Variable) bool { return outer.Name == local.Name })
		locals = append(locals, Variable{Name: local.Name, Value: v})
	}
	return locals
}

// Upvalues returns the outer locals that the function uses.
func (a Activation) Upvalues() (upvalues []Variable) {
	for i, name := range a.frame.Fn.Proto.DbgUpvalues {
		upvalues = append(upvalues, Variable{Name: name, Value: orNil(a.frame.Fn.Upvalues[i].Value())})
	}
	return upvalues
}

// Varargs returns the values of ..., if the function takes any.
func (a Activation) Varargs() (values []lua.LValue) {
	proto := a.frame.Fn.Proto
	for n := int(proto.NumParameters); proto.IsVarArg != 0 && n < a.frame.NArgs; n++ {
		values = append(values, a.register(a.frame.Base+1+n))
	}
	return values
}

func (a Activation) register(index int) lua.LValue {
	if registers := a.thread.machine.Array; index < len(registers) {
		return orNil(registers[index])
	}
	return lua.LNil
}
