package sandbox

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// Error is a fault in a script.
type Error struct {
	// Position is the innermost script line, or the one that error's level
	// names. It is zero if no script was running.
	Position
	// Message has no file:line prefix.
	Message string
	// Trace lists the innermost script calls, innermost first.
	Trace []Frame
	// Value is what pcall would return.
	Value lua.LValue
	// Limit is one of the Limit constants, or empty.
	Limit string
	// Halted marks a limit that no pcall could catch.
	Halted bool
	// Global names the global variable, if its being nil was the fault.
	Global string
	// failed holds the threads that it has ended, innermost first, if a debugger follows them.
	failed []*thread `snapshot:"-"`
}

func (e *Error) Error() string {
	if e.File == "" {
		return e.Message
	}
	return fmt.Sprintf("%s:%d: %s", e.File, e.Line, e.Message)
}

// Repeatable reports whether the same run always fails in the same way. The
// time and memory limits depend on the machine.
func (e *Error) Repeatable() bool { return e.Limit != LimitCallTime && e.Limit != LimitMemory }

// Raise raises an error at the calling script line.
func Raise(L *lua.LState, format string, args ...any) { threadOf(L).raise(format, args...) }

// Rethrow raises an error that a Call or Resume returned, keeping its position
// and adding the current calls to its trace. A script that catches it gets a
// string, so no table crosses between States.
func Rethrow(L *lua.LState, cause *Error) {
	e := *cause
	e.Trace = slices.Concat(cause.Trace, Traceback(L))
	e.Trace = e.Trace[:min(len(e.Trace), maxTrace)]
	if e.File == "" {
		e.Position = Caller(L)
	}
	if _, ok := e.Value.(lua.LString); !ok {
		e.Value = lua.LString(e.Error())
	}
	panic(&e)
}

func (t *thread) raise(format string, args ...any) {
	panic(t.newError(fmt.Sprintf(format, args...)))
}

// raiseLimit raises an error for a limit that a script may recover from.
func (t *thread) raiseLimit(limit, format string, args ...any) {
	e := t.newError(fmt.Sprintf(format, args...))
	e.Limit = limit
	panic(e)
}

// newError blames the running Lua function, or the caller of a Go function.
func (t *thread) newError(message string) *Error {
	level := 0
	if f, _ := t.frameAt(0); f != nil && f.Fn.IsG {
		level = 1
	}
	return t.errorAt(level, message)
}

// errorAt blames the function at a level of the stack. As in Lua, the value
// has no prefix if that is no Lua function; the Position is still the nearest.
func (t *thread) errorAt(level int, message string) *Error {
	e := &Error{Position: t.position(), Message: message, Trace: t.traceback(), Value: lua.LString(message)}
	if f, exact := t.frameAt(level); f != nil && !f.Fn.IsG {
		e.Position = t.state.positionOf(f)
		if exact {
			e.Value = lua.LString(e.Error())
		}
	}
	return e
}

// raiseValue raises a value as it is. Passing on the error that was last
// caught keeps that error's position and trace.
func (t *thread) raiseValue(v lua.LValue) {
	if caught := t.state.caught; caught != nil && caught.Value == v {
		panic(caught)
	}
	e := &Error{Position: t.position(), Trace: t.traceback(), Value: v}
	e.Message, _ = asString(v)
	panic(e)
}

// explain gives a message to an error whose value is no text. That may run a
// __tostring, so the failed call's budget must still be in force.
func (s *State) explain(e *Error) {
	e.Message = fmt.Sprintf("error raised with a %s value and no message", TypeName(e.Value))
	if e.Value.Type() == lua.LTString {
		e.Message = "error raised with an empty message"
	}
	t := s.takeThread(callRole)
	if t.start(Func(errorText), []lua.LValue{e.Value}) == nil {
		if text, _ := asString(t.results()[0]); text != "" {
			e.Message = text
		}
		s.recycle(t)
	}
}

// errorText returns what an error value says of itself: the result of its __tostring, or its message field.
func errorText(L *lua.LState) int {
	t := threadOf(L)
	v := L.Get(1)
	if t.metamethod(v, "__tostring") != lua.LNil {
		return t.pushResults(t.toString(v))
	}
	if table, ok := v.(*lua.LTable); ok {
		return t.pushResults(t.rawGet(table, lua.LString("message")))
	}
	return t.pushResults(lua.LNil)
}
