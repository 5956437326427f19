package sandbox

import (
	"strconv"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// Position is a line of a source file.
type Position struct {
	File string
	Line int
}

func (p Position) String() string { return p.File + ":" + strconv.Itoa(p.Line) }

// Frame is a call in progress.
type Frame struct {
	Position
	// Function is the name it was defined under, "main chunk", or empty.
	Function string
}

const maxTrace = 32

// Caller returns the innermost script line, or the zero Position.
func Caller(L *lua.LState) Position { return threadOf(L).position() }

// Traceback returns the innermost script calls of the running Call or task,
// through pcalls and coroutines, innermost first.
func Traceback(L *lua.LState) []Frame { return threadOf(L).traceback() }

func (t *thread) position() Position {
	for ; t != nil; t = t.caller {
		for f := peek.Top(t.L); f != nil; f = f.Parent {
			if !f.Fn.IsG {
				return t.state.positionOf(f)
			}
		}
	}
	return Position{}
}

func (s *State) positionOf(f *peek.Frame) Position {
	proto := s.latest(f.Fn.Proto)
	return Position{File: proto.SourceName, Line: proto.DbgSourcePositions[f.Index()]}
}

// latest returns the same code as proto, with the lines it has now.
func (s *State) latest(proto *lua.FunctionProto) *lua.FunctionProto {
	if fresh := s.relocated[proto]; fresh != nil {
		return fresh
	}
	return proto
}

func (t *thread) traceback() []Frame {
	var trace []Frame
	for ; t != nil && len(trace) < maxTrace; t = t.caller {
		trace = t.appendFrames(trace)
		if t.role == callRole || t.role == taskRole {
			break
		}
	}
	return trace
}

func (t *thread) appendFrames(trace []Frame) []Frame {
	for f := peek.Top(t.L); f != nil && len(trace) < maxTrace; f = f.Parent {
		if !f.Fn.IsG {
			trace = append(trace, Frame{Position: t.state.positionOf(f), Function: rewrite.InfoOf(f.Fn.Proto).Name})
		}
	}
	return trace
}

// frameAt returns the frame at a level as Lua counts them, where 0 is the
// running function. If a tail call has replaced that frame, it returns the
// next one out, and exact is false.
func (t *thread) frameAt(level int) (f *peek.Frame, exact bool) {
	for ; t != nil; t = t.caller {
		if t.inner != nil {
			level-- // the pcall that paused
		}
		for f = peek.Top(t.L); f != nil; f = f.Parent {
			if level <= 0 {
				return f, level == 0
			}
			level -= 1 + f.TailCall
		}
		if t.role != protectedRole {
			break
		}
	}
	return nil, false
}
