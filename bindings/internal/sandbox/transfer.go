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

// transfer runs the common cases of calls, returns and steps of a generic for, and what may meet a sparse index.
func (t *thread) transfer(f *peek.Frame, i peek.Instruction, base *peek.Frame) outcome {
	m, a := &t.machine, f.LocalBase+i.A()
	switch i.Op() {
	case lua.OP_CALL:
		fn, ok := m.Array[a].(*lua.LFunction)
		arguments, wanted := i.B()-1, i.C()-1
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
		t.deliver(f.ReturnBase, a, i.B()-1, f.NRet)
		if m.Pop(); f == base || m.Frame() == nil || m.Frame().Fn.IsG {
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
		return t.setIndex(m.Array[a], m.Operand(f, i.B()), m.Operand(f, i.C()))
	case lua.OP_LEN:
		return t.setResult(a, sparseLength(m.Operand(f, i.B())))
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
	m, events := &t.machine, eventsOf(object)
	fn, ok := events[event].(*lua.LFunction)
	top := m.Top
	if !ok || !fn.IsG || max(a, top+2) >= len(m.Array) || m.Push(fn, top, 2, 1) == nil {
		return declined
	}
	m.Array[top], m.Array[top+1], m.Array[top+2], m.Top = fn, x, y, top+3
	result := lua.LNil
	if count := fn.GFunction(t.L); count > 0 {
		result = m.Array[m.Top-count]
	}
	m.Pop()
	m.Cut(top)
	m.Set(a, result)
	return handled
}

// deliver moves results down to a register, as many as are wanted, and leaves them at the top.
func (t *thread) deliver(to, from, count, wanted int) {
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

func (t *thread) callLua(fn *lua.LFunction, a, arguments, wanted int) outcome {
	m, proto := &t.machine, fn.Proto
	top := a + 1 + int(proto.NumUsedRegisters)
	if proto.IsVarArg != 0 || arguments > int(proto.NumUsedRegisters) || top > len(m.Array) || m.Push(fn, a, arguments, wanted) == nil {
		return declined
	}
	unset := m.Array[a+1+min(arguments, int(proto.NumParameters)) : top]
	for n := range unset {
		unset[n] = lua.LNil
	}
	m.Top = top
	return handled
}

func (t *thread) callGo(fn *lua.LFunction, a, arguments, wanted int) outcome {
	m := &t.machine
	if result := t.shortcut(fn, m.Array[a+1:a+1+arguments]); result != nil {
		m.Array[a] = result
		t.deliver(a, a, 1, wanted)
		return handled
	}
	if m.Push(fn, a, arguments, wanted) == nil {
		return declined
	}
	m.Cut(a + 1 + arguments)
	count := fn.GFunction(t.L)
	if m.Pop(); count < 0 {
		t.L.Parent = nil
		m.Cut(a)
		return stopped
	}
	t.deliver(a, m.Top-count, count, wanted)
	return handled
}

// shortcut does the plain cases of the helpers without a frame. It returns a Go nil for anything else.
func (t *thread) shortcut(fn *lua.LFunction, args []lua.LValue) lua.LValue {
	switch fn {
	case helpers[rewrite.Modulo]:
		if x, y, ok := numbers(args[0], args[1]); ok {
			return t.state.boxed(number.Mod(x, y))
		}
	case helpers[rewrite.Store]:
		table, isTable := args[0].(*lua.LTable)
		if x, _ := args[1].(lua.LNumber); isTable && isNil(table.Metatable) && !isNil(args[1]) && !math.IsNaN(float64(x)) {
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
	switch last, counted := r.Array[a+2].(lua.LNumber); {
	case iterator == nextFunction:
		k, v = t.next(table, orNil(r.Array[a+2]))
	case iterator == ipairsStep && counted && last >= 0 && last < lua.LNumber(lua.MaxArrayIndex):
		if k, v = lua.LNil, t.item(table, int(last)+1); !isNil(v) {
			k = t.state.boxed(float64(int(last) + 1))
		}
	default:
		return declined
	}
	r.Set(a+3, k)
	r.Set(a+4, v)
	t.deliver(a+3, a+3, 2, variables)
	if !isNil(k) {
		r.Array[a+2] = k
		f.Pc += peek.Instruction(f.Fn.Proto.Code[f.Pc]).Jump()
	}
	f.Pc++
	return handled
}
