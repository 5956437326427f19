package sandbox

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/number"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// outcome is what became of an instruction that may leave its frame.
type outcome uint8

const (
	declined outcome = iota // nothing has changed, and gopher-lua must run it
	handled
	stopped // the loop must end
)

// runComplex runs the common cases of calls, returns and steps of a generic for, and what may meet a sparse index.
// base is the frame whose return ends the loop.
//
// In a call or a return, B and C are one more than a count of values. 0 stands for all of them, up to the top of the stack.
func (t *thread) runComplex(f *peek.Frame, i peek.Instruction, base *peek.Frame) outcome {
	m := &t.machine
	a := f.LocalBase + i.A()
	switch i.Op() {
	case lua.OP_CALL:
		fn, ok := m.Array[a].(*lua.LFunction)
		arguments := i.B() - 1
		wanted := i.C() - 1
		if i.B() == 0 {
			arguments = m.Top - a - 1
		}
		if !ok || a+1+arguments > m.Top || a+wanted > len(m.Array) {
			return declined
		}
		if fn.IsG {
			return t.callGo(fn, a, arguments, wanted)
		}
		return t.callLua(fn, a, arguments, wanted)
	case lua.OP_RETURN:
		if i.B() == 0 || m.HasUpvalues() || a+i.B()-1 > m.Top || f.ReturnBase+f.NRet > len(m.Array) {
			return declined
		}
		t.moveResults(f.ReturnBase, a, i.B()-1, f.NRet)
		m.Pop()
		if f == base || m.Frame() == nil || m.Frame().Fn.IsG {
			return stopped
		}
		return handled
	case lua.OP_TFORLOOP:
		return t.iterate(f, a, i.C())
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
		object, key := m.Operand(f, i.B()), m.Operand(f, i.C())
		result := t.getIndex(object, key)
		if result != nil {
			return t.setResult(a, result)
		}
		if table, ok := object.(*lua.LTable); !ok || isNil(table.RawGet(key)) {
			return t.callHandler(object, "__index", a, object, key)
		}
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		if table, ok := m.Array[a].(*lua.LTable); ok {
			t.checkNotGlobals(table, m.Operand(f, i.B()))
		}
		return t.setIndex(m.Array[a], m.Operand(f, i.B()), m.Operand(f, i.C()))
	case lua.OP_LEN:
		return t.setResult(a, sparseLength(m.Operand(f, i.B())))
	case lua.OP_SETUPVAL, lua.OP_SETGLOBAL:
		if t.state.isPure() {
			t.refuseAssignment(f, i)
		}
	case lua.OP_MOVEN:
		if tracer := t.state.port.Tracer; tracer != nil {
			return tracer.moveOneByOne(t, f, i)
		}
	case lua.OP_SETLIST:
		t.prepareList(i, a)
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
		left := m.Operand(f, i.B())
		return t.callHandler(left, arithmeticEvents[i.Op()], a, left, m.Operand(f, i.C()))
	}
	return declined
}

var arithmeticEvents = [...]string{lua.OP_ADD: "__add", lua.OP_SUB: "__sub", lua.OP_MUL: "__mul", lua.OP_DIV: "__div"}

// callHandler puts in register a what an object's metamethod gives for x and y, if that is a Go function.
func (t *thread) callHandler(object lua.LValue, event string, a int, x, y lua.LValue) outcome {
	m := &t.machine
	fn, ok := metamethodsOf(object)[event].(*lua.LFunction)
	top := m.Top
	if !ok || !fn.IsG || max(a, top+2) >= len(m.Array) {
		return declined
	}
	if m.Push(fn, top, 2, 1) == nil {
		return declined
	}
	m.Array[top] = fn
	m.Array[top+1] = x
	m.Array[top+2] = y
	m.Top = top + 3

	result := lua.LNil
	count := fn.GFunction(t.L)
	if count > 0 {
		result = m.Array[m.Top-count]
	}
	m.Pop()
	m.Cut(top)
	m.Set(a, result)
	return handled
}

// moveResults moves results down to a register, as many as are wanted, and leaves them at the top.
func (t *thread) moveResults(to, from, count, wanted int) {
	r := t.machine.Registry
	if wanted == lua.MultRet {
		wanted = count
	}
	for n := range wanted {
		if n < count {
			r.Array[to+n] = r.Array[from+n]
		} else {
			r.Array[to+n] = lua.LNil
		}
	}
	r.Cut(to + wanted)
}

// callLua begins a call of the Lua function in register a, unless that takes ... or the stack would have to grow.
func (t *thread) callLua(fn *lua.LFunction, a, arguments, wanted int) outcome {
	m := &t.machine
	proto := fn.Proto
	top := a + 1 + int(proto.NumUsedRegisters)
	if proto.IsVarArg != 0 || arguments > int(proto.NumUsedRegisters) || top > len(m.Array) {
		return declined
	}
	if m.Push(fn, a, arguments, wanted) == nil {
		return declined
	}
	unset := m.Array[a+1+min(arguments, int(proto.NumParameters)) : top]
	for n := range unset {
		unset[n] = lua.LNil
	}
	m.Top = top
	return handled
}

// callGo runs the Go function in register a to its end, and leaves its results from there on.
func (t *thread) callGo(fn *lua.LFunction, a, arguments, wanted int) outcome {
	m := &t.machine
	if result := t.inlineHelper(fn, m.Array[a+1:a+1+arguments]); result != nil {
		m.Array[a] = result
		t.moveResults(a, a, 1, wanted)
		return handled
	}
	if m.Push(fn, a, arguments, wanted) == nil {
		return declined
	}
	m.Cut(a + 1 + arguments)
	count := fn.GFunction(t.L)
	m.Pop()
	if count < 0 {
		// The function has suspended the thread.
		t.L.Parent = nil
		m.Cut(a)
		return stopped
	}
	t.moveResults(a, m.Top-count, count, wanted)
	return handled
}

// inlineHelper does the plain cases of the helpers without a frame. It returns a Go nil for anything else.
func (t *thread) inlineHelper(fn *lua.LFunction, args []lua.LValue) lua.LValue {
	switch fn {
	case helpers[rewrite.Modulo]:
		if x, y, ok := numbers(args[0], args[1]); ok {
			return t.state.box(number.Mod(x, y))
		}
	case helpers[rewrite.Store]:
		table, isTable := args[0].(*lua.LTable)
		x, _ := args[1].(lua.LNumber)
		if isTable && isNil(table.Metatable) && !isNil(args[1]) && !math.IsNaN(float64(x)) {
			t.rawSet(table, args[1], args[2])
			return lua.LNil
		}
	case helpers[rewrite.Concat]:
		if !slices.ContainsFunc(args, func(v lua.LValue) bool { return !isText(v) }) {
			return t.join(args)
		}
	case helpers[rewrite.Record]:
		return t.record(t.machine.Frame(), args)
	}
	return nil
}

// iterate steps a loop over pairs or ipairs of an ordinary table, whose iterator, table and key start at register a.
func (t *thread) iterate(f *peek.Frame, a, variables int) outcome {
	r := t.machine.Registry
	if a+3 > r.Top || a+3+max(variables, 2) > len(r.Array) {
		return declined
	}
	iterator, _ := r.Array[a].(*lua.LFunction)
	table, ok := r.Array[a+1].(*lua.LTable)
	if !ok || proxyIn(table) != nil {
		return declined
	}
	var k, v lua.LValue
	last, counted := r.Array[a+2].(lua.LNumber)
	switch {
	case iterator == nextFunction:
		k, v = t.next(table, orNil(r.Array[a+2]))
	case iterator == ipairsStep && counted && last >= 0 && last < lua.LNumber(lua.MaxArrayIndex):
		k = lua.LNil
		v = t.item(table, int(last)+1)
		if !isNil(v) {
			k = t.state.box(float64(int(last) + 1))
		}
	default:
		return declined
	}

	r.Set(a+3, k)
	r.Set(a+4, v)
	t.moveResults(a+3, a+3, 2, variables)

	// The next instruction is the jump back to the loop's body. It is taken here, or else passed over.
	if !isNil(k) {
		r.Array[a+2] = k
		f.Pc += peek.Instruction(f.Fn.Proto.Code[f.Pc]).Jump()
	}
	f.Pc++
	return handled
}
