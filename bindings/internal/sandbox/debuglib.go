package sandbox

import (
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// debugLibrary only describes code. Nothing in it hands out a function or a variable, or changes one.
var debugLibrary = library{
	{"getinfo", Func(debugGetInfo)},
	{"traceback", Func(debugTraceback)},
}

// describeCost is the price of describing one call.
const describeCost = 20

// inspected takes a coroutine off the front of the arguments. Without one, it returns the running thread.
func (t *thread) inspected() *thread {
	other, given := t.L.Get(1).(*lua.LState)
	if !given {
		return t
	}
	t.L.Remove(1)
	return threadOf(other)
}

// writtenFrameAt is frameAt without the frames of helpers, which the source does not show.
func (t *thread) writtenFrameAt(level int) (f *peek.Frame, exact bool) {
	for at := 0; at <= level; at++ {
		f, exact = t.frameAt(at)
		if f == nil {
			break
		}
		if exact && slices.Contains(helpers[:], f.Fn) {
			level++
		}
	}
	return f, exact
}

// debugGetInfo describes a function, or the call at a level of the stack.
func debugGetInfo(L *lua.LState) int {
	t := threadOf(L)
	target := t.inspected()
	options := t.optionalString(2, "nSlu")
	if strings.Trim(options, "nSlufL") != "" {
		t.badArgument(2, "invalid option")
	}
	t.charge(describeCost)

	fn, isFunction := L.Get(1).(*lua.LFunction)
	if isFunction {
		return t.pushResults(t.describe(fn, nil, options))
	}
	level, isLevel := asNumber(L.Get(1))
	if !isLevel {
		t.badArgument(1, "function or level expected")
	}
	levels := int(min(level, maxFrames))
	t.charge(int64(max(levels, 0) * levels / slotsMovedPerInstruction))
	f, exact := target.writtenFrameAt(levels)
	switch {
	case f == nil:
		return t.pushResults(lua.LNil)
	case !exact:
		return t.pushResults(t.describe(nil, nil, options))
	}
	return t.pushResults(t.describe(f.Fn, f, options))
}

// describe makes the result of debug.getinfo. The frame is nil for a function that is not running,
// and the function too for a call that a tail call has replaced.
func (t *thread) describe(fn *lua.LFunction, f *peek.Frame, options string) *lua.LTable {
	d := t.state.functionInfo(fn, f)
	info := t.L.CreateTable(0, 8)
	if strings.Contains(options, "S") {
		library{
			{"source", lua.LString(d.source)},
			{"short_src", lua.LString(d.file)},
			{"what", lua.LString(d.what)},
			{"linedefined", lua.LNumber(d.firstLine)},
			{"lastlinedefined", lua.LNumber(d.lastLine)},
		}.addTo(info)
	}
	if strings.Contains(options, "l") {
		info.RawSetString("currentline", lua.LNumber(d.currentLine))
	}
	if strings.Contains(options, "u") {
		info.RawSetString("nups", lua.LNumber(d.upvalues))
	}
	if strings.Contains(options, "n") {
		var callee rewrite.Operand
		if f != nil && f.TailCall == 0 {
			callee = operandAt(f.Parent, -1)
		}
		info.RawSetString("namewhat", lua.LString(callee.Kind))
		if callee.Name != "" {
			info.RawSetString("name", lua.LString(callee.Name))
		}
	}
	return info
}

// functionInfo is what debug.getinfo tells of a function, in Lua 5.1's terms. A line that is not known is -1.
type functionInfo struct {
	what, file, source               string
	firstLine, lastLine, currentLine int
	upvalues                         int
}

// functionInfo takes the same function and frame as describe.
func (s *State) functionInfo(fn *lua.LFunction, f *peek.Frame) functionInfo {
	switch {
	case fn == nil:
		return functionInfo{what: "tail", file: "(tail call)", source: "=(tail call)", firstLine: -1, lastLine: -1, currentLine: -1}
	case fn.IsG:
		return functionInfo{what: "C", file: "[C]", source: "=[C]", firstLine: -1, lastLine: -1, currentLine: -1}
	}
	proto := s.latest(fn.Proto)
	d := functionInfo{
		what:        "Lua",
		file:        proto.SourceName,
		source:      "@" + proto.SourceName,
		firstLine:   proto.LineDefined,
		lastLine:    proto.LastLineDefined,
		currentLine: -1,
		upvalues:    len(fn.Upvalues),
	}
	if d.firstLine == 0 {
		d.what = "main"
		d.lastLine = 0
	}
	if f != nil {
		d.currentLine = s.positionOf(f).Line
	}
	return d
}

// debugTraceback lists the calls of a coroutine or of the running thread, after an optional message.
func debugTraceback(L *lua.LState) int {
	t := threadOf(L)
	target := t.inspected()
	level := 0
	if target == t {
		level = 1
	}
	level = t.optionalInt(2, level)

	// As a handler of xpcall it may be given any value, and passes on those that are no text.
	if L.GetTop() > 0 && !isText(L.Get(1)) {
		return t.pushResults(L.Get(1))
	}
	text := builder{thread: t}
	if L.GetTop() > 0 {
		text.write(t.stringArg(1) + "\n")
	}
	text.write("stack traceback:")

	trace := target.traceback()
	if target == t && t.state.handling != nil {
		// A handler runs after the stack has unwound, so the calls that failed are only in the error.
		trace = append(trace, t.state.handling.Trace...)
	}
	skipped := min(max(level-1, 0), len(trace))
	for _, frame := range trace[skipped:] {
		t.charge(describeCost)
		text.write(fmt.Sprintf("\n\t%s: in %s", frame.Position, frame.title()))
	}
	return t.pushResults(text.result())
}

// title names a call as Lua's tracebacks do.
func (f Frame) title() string {
	switch f.Function {
	case "":
		return "function"
	case "main chunk":
		return f.Function
	}
	return "function '" + f.Function + "'"
}
