package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// run is each thread's interpreter loop. It counts every instruction, and does the common cases of the common ones
// itself. Any other case, and so every fault of an operand, goes to gopher-lua before anything has changed.
//
// So an instruction is offered to runSimple, then to runComplex, and then to gopher-lua.
func (t *thread) run(_ *lua.LState, base *peek.Frame) {
	m := &t.machine
	m.Reserve(maxFrames)
	if f := m.Frame(); f == nil || f.Fn.IsG {
		m.RunGo()
		return
	}
	for {
		m.Reserve(maxFrames)
		f := m.Frame()
		i := t.runSimple(f)
		switch t.runComplex(f, i, base) {
		case declined:
			if m.Execute(i, base) {
				return
			}
		case stopped:
			return
		case handled:
		}
	}
}

// runSimple runs instructions that neither call nor grow the stack. It returns the first that it cannot run, which it has
// already counted and moved the frame's Pc past.
//
// It is one long function on purpose: a call for each instruction would slow every script.
func (t *thread) runSimple(f *peek.Frame) peek.Instruction {
	s := t.state
	r := t.machine.Registry
	proto := f.Fn.Proto
	for {
		i := peek.Instruction(proto.Code[f.Pc])
		f.Pc++
		s.meter.fuel--
		if s.meter.fuel < 0 {
			t.step()
		}

		// No case below writes past register a+3.
		a := f.LocalBase + i.A()
		if a+3 >= len(r.Array) {
			return i
		}

		// A case sets result for register a, or goes on to the next instruction. If it does neither, it has declined.
		var result lua.LValue
		switch i.Op() {
		case lua.OP_MOVE:
			result = r.Array[f.LocalBase+i.B()]
		case lua.OP_LOADK:
			result = proto.Constants[i.Bx()]
		case lua.OP_GETUPVAL:
			result = f.Fn.Upvalues[i.B()].Value()
		case lua.OP_GETGLOBAL:
			result = getField(f.Fn.Env, proto.Constants[i.Bx()])
		case lua.OP_GETTABLE, lua.OP_GETTABLEKS:
			result = getField(r.Array[f.LocalBase+i.B()], r.Operand(f, i.C()))
		case lua.OP_SELF:
			object := r.Array[f.LocalBase+i.B()]
			result = getField(object, r.Operand(f, i.C()))
			if result != nil {
				r.Set(a+1, object)
			}
		case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
			if s.setField(r.Array[a], r.Operand(f, i.B()), r.Operand(f, i.C())) {
				continue
			}
		case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV:
			if x, y, ok := numbers(r.Operand(f, i.B()), r.Operand(f, i.C())); ok {
				result = s.boxResult(calculate(i.Op(), x, y))
			}
		case lua.OP_UNM:
			if x, ok := r.Operand(f, i.B()).(lua.LNumber); ok {
				result = s.box(-float64(x))
			}
		case lua.OP_JMP:
			f.Pc += i.Jump()
			continue
		case lua.OP_EQ:
			if equal, known := equality(r.Operand(f, i.B()), r.Operand(f, i.C())); known {
				skipUnless(f, equal, i.A())
				continue
			}
		case lua.OP_LT, lua.OP_LE:
			if x, y, ok := numbers(r.Operand(f, i.B()), r.Operand(f, i.C())); ok {
				skipUnless(f, x < y || x == y && i.Op() == lua.OP_LE, i.A())
				continue
			}
		case lua.OP_TEST:
			skipUnless(f, isTrue(r.Array[a]), i.C())
			continue
		case lua.OP_FORLOOP:
			x, limit, ok := numbers(r.Array[a], r.Array[a+1])
			step, stepOK := r.Array[a+2].(lua.LNumber)
			x += float64(step)
			if ok && stepOK && (step > 0 && x <= limit || step <= 0 && x >= limit) {
				result = s.boxResult(x)
				r.Set(a+3, result)
				f.Pc += i.Jump()
			}
		}
		if result == nil {
			return i
		}
		r.Set(a, result)
	}
}

func numbers(a, b lua.LValue) (x, y float64, ok bool) {
	first, ok := a.(lua.LNumber)
	second, also := b.(lua.LNumber)
	return float64(first), float64(second), ok && also
}

func calculate(op int, x, y float64) float64 {
	switch op {
	case lua.OP_ADD:
		return x + y
	case lua.OP_SUB:
		return x - y
	case lua.OP_MUL:
		return x * y
	}
	return x / y
}

// skipUnless passes over the jump that follows a test, unless the test gave what its operand wants.
func skipUnless(f *peek.Frame, holds bool, wanted int) {
	if holds != (wanted != 0) {
		f.Pc++
	}
}

func isTrue(v lua.LValue) bool {
	if b, ok := v.(lua.LBool); ok {
		return bool(b)
	}
	return !isNil(v)
}

// equality compares two values. The answer is not known if an __eq might decide it.
func equality(a, b lua.LValue) (equal, known bool) {
	if x, y, ok := numbers(a, b); ok {
		return x == y, true
	}
	if x, ok := a.(lua.LString); ok {
		y, ok := b.(lua.LString)
		return ok && x == y, true
	}
	equal = peek.Identical(a, b)
	return equal, equal || isNil(a) != isNil(b)
}
