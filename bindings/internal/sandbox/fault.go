package sandbox

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// raiseFromMachine turns an error that gopher-lua raises into an *Error, while
// the frames that explain it are still there.
func raiseFromMachine(L *lua.LState) {
	t := threadOf(L)
	text, ok := L.Get(-1).(lua.LString)
	if !ok {
		t.raiseValue(L.Get(-1))
	}
	panic(t.reword(withoutPosition(L, string(text))))
}

// withoutPosition removes the file and line that gopher-lua has put before a message.
func withoutPosition(L *lua.LState, message string) string {
	for f := peek.Top(L); f != nil; f = f.Parent {
		if proto := f.Fn.Proto; proto != nil {
			return strings.TrimPrefix(message, fmt.Sprintf("%s:%d: ", proto.SourceName, proto.DbgSourcePositions[f.Index()]))
		}
	}
	return strings.TrimPrefix(message, " ")
}

// errorFromPanic accepts anything that running a thread can panic with.
func (t *thread) errorFromPanic(r any) *Error {
	if e, ok := r.(*Error); ok {
		return e
	}
	// gopher-lua panics with a string when it runs out of frames, and trips
	// over a frame that has not begun when it runs out of registers.
	if f := peek.Top(t.L); r == "lua callstack overflow" || f != nil && !f.Fn.IsG && f.Pc == 0 {
		return t.stackOverflow()
	}
	return t.newError(fmt.Sprintf("internal error: %v", r))
}

func (t *thread) stackOverflow() *Error {
	e := t.newError(fmt.Sprintf("stack overflow: over the limit of %d nested calls or %d values; "+
		"look for a function that calls itself without end", maxFrames, maxRegisters))
	e.Limit = LimitStack
	return e
}

// reword gives one of gopher-lua's messages Lua 5.1's words, with the name of
// the variable or field at fault.
func (t *thread) reword(message string) *Error {
	switch {
	case message == "registry overflow" || message == "stack overflow":
		return t.stackOverflow()
	case strings.HasPrefix(message, "too many recursions in "):
		return t.metatableLoop(strings.TrimPrefix(message, "too many recursions in "))
	case strings.HasPrefix(message, "for statement "):
		part, _, _ := strings.Cut(strings.TrimPrefix(message, "for statement "), " ")
		return t.forFault(part)
	}
	if f := peek.Top(t.L); f != nil && !f.Fn.IsG {
		if e := t.operandFault(f, message); e != nil {
			return e
		}
	}
	if a, b, ok := comparedTypes(message); ok && a == b {
		message = fmt.Sprintf("attempt to compare two %s values", a)
	}
	return t.newError(message)
}

// forFault blames the "init", "limit" or "step" of the running loop.
func (t *thread) forFault(part string) *Error {
	e := t.newError(fmt.Sprintf("'for' %s must be a number", strings.Replace(part, "init", "initial value", 1)))
	f := peek.Top(t.L)
	n := slices.Index([]string{"init", "limit", "step"}, part)
	if n >= 0 && isNil(t.L.Get(f.Instruction().A()+n+1)) {
		e.nameNil(operandAt(f, n))
	}
	return e
}

// nilKeyFault blames the key of an assignment.
func (t *thread) nilKeyFault() *Error {
	e := t.newError("table index is nil")
	if f := peek.Top(t.L); f != nil {
		e.nameNil(operandAt(f.Parent, 1))
	}
	return e
}

// comparedTypes takes apart a message such as "attempt to compare nil with number".
func comparedTypes(message string) (a, b string, ok bool) {
	if rest, found := strings.CutPrefix(message, "attempt to compare "); found {
		return strings.Cut(rest, " with ")
	}
	return "", "", false
}

// metatableLoop is the error of a "gettable" or "settable" whose chain of metatables is too long.
func (t *thread) metatableLoop(operation string) *Error {
	e := t.newError(fmt.Sprintf("loop in %s: over the limit of %d metatables in a chain; "+
		"look for one whose __index or __newindex leads back to itself", operation, lua.MaxTableGetLoop))
	e.Limit = LimitStack
	return e
}

// operandFault explains the failure of f's instruction, or returns nil.
func (t *thread) operandFault(f *peek.Frame, message string) *Error {
	i := f.Instruction()
	operand := func(index int) lua.LValue {
		if index&peek.ConstantBit != 0 {
			return f.Fn.Proto.Constants[index&^peek.ConstantBit]
		}
		return t.L.Get(index + 1)
	}
	op := i.Op()
	switch {
	case strings.HasPrefix(message, "attempt to index a non-table object("):
		kind, _, _ := strings.Cut(strings.TrimPrefix(message, "attempt to index a non-table object("), ")")
		object := operand(i.B())
		if op == lua.OP_SETTABLE || op == lua.OP_SETTABLEKS {
			object = operand(i.A())
		}
		if op == lua.OP_GETGLOBAL || op == lua.OP_SETGLOBAL || TypeName(object) != kind {
			return t.newError(fmt.Sprintf("attempt to index a %s value", kind))
		}
		return t.typeFault("index", object, operandAt(f, 0))
	case message == "attempt to call a non-function object" && op == lua.OP_TFORLOOP:
		e := t.typeFault("call", operand(i.A()), rewrite.Operand{})
		if name := operandAt(f, 0).Name; name != "" && operand(i.A()).Type() == lua.LTTable {
			e.Message += fmt.Sprintf("; to loop over a table, write pairs(%s) or ipairs(%[1]s)", name)
		}
		return e
	case message == "attempt to call a non-function object":
		return t.typeFault("call", operand(i.A()), operandAt(f, -1))
	case message == "__len undefined":
		return t.typeFault("get length of", operand(i.B()), operandAt(f, 0))
	case message == "__unm undefined":
		return t.typeFault("perform arithmetic on", operand(i.B()), operandAt(f, 0))
	case strings.HasPrefix(message, "cannot perform "):
		return t.arithmeticFault(f, operand(i.B()), operand(i.C()))
	case op == lua.OP_LT || op == lua.OP_LE:
		return t.comparisonFault(f, operand(i.B()), operand(i.C()))
	}
	return nil
}

// siteOf returns nil unless f is a Lua frame at an instruction with a site.
func siteOf(f *peek.Frame) *rewrite.Site {
	if f == nil || f.Fn.IsG {
		return nil
	}
	return rewrite.InfoOf(f.Fn.Proto).Sites[f.Index()]
}

// operandAt names an operand of f's instruction; -1 is the last.
func operandAt(f *peek.Frame, n int) rewrite.Operand {
	site := siteOf(f)
	if site == nil || len(site.Operands) <= max(n, 0) {
		return rewrite.Operand{}
	}
	if n < 0 {
		n = len(site.Operands) - 1
	}
	return site.Operands[n]
}

// typeFault is Lua's "attempt to index local 'x' (a nil value)", for any action and any source of the value.
func (t *thread) typeFault(action string, v lua.LValue, source rewrite.Operand) *Error {
	if source.Kind == "" {
		return t.newError(fmt.Sprintf("attempt to %s a %s value", action, TypeName(v)))
	}
	e := t.newError(fmt.Sprintf("attempt to %s %s (a %s value)", action, source, TypeName(v)))
	if source.Kind == "global" && v == lua.LNil {
		e.Global = source.Name
	}
	if source.Text != "" && v == lua.LNil {
		e.nameNil(source)
	}
	return e
}

// arithmeticFault blames the first operand that is no number.
func (t *thread) arithmeticFault(f *peek.Frame, a, b lua.LValue) *Error {
	if _, ok := asNumber(a); ok {
		return t.typeFault("perform arithmetic on", b, operandAt(f, 1))
	}
	return t.typeFault("perform arithmetic on", a, operandAt(f, 0))
}

func (t *thread) comparisonFault(f *peek.Frame, a, b lua.LValue) *Error {
	if a.Type() == b.Type() {
		return t.newError(fmt.Sprintf("attempt to compare two %s values", TypeName(a)))
	}
	e := t.newError(fmt.Sprintf("attempt to compare %s with %s", TypeName(a), TypeName(b)))
	if isNil(a) {
		e.nameNil(operandAt(f, 0))
	} else if isNil(b) {
		e.nameNil(operandAt(f, 1))
	}
	return e
}

func nameOf(source rewrite.Operand) string { return cmp.Or(source.Text, source.String()) }

// nameNil adds to the Message, but not to the Value, a name that Lua 5.1 omits.
func (e *Error) nameNil(source rewrite.Operand) {
	if source.Kind != "" {
		e.Message += ": " + nameOf(source) + " is nil"
	}
	if source.Kind == "global" {
		e.Global = source.Name
	}
}
