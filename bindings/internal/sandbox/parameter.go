package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// IgnoresFirstArgument reports whether a function is sure never to read its first argument. In doubt it says no.
func IgnoresFirstArgument(fn lua.LValue) bool {
	f, isFunction := fn.(*lua.LFunction)
	if !isFunction || f.IsG {
		return false
	}
	if f.Proto.NumParameters == 0 {
		return f.Proto.IsVarArg == 0
	}
	// The first parameter is in register 0 for the whole call.
	return !slices.ContainsFunc(f.Proto.Code, func(word uint32) bool { return mayReadRegisterZero(peek.Instruction(word)) })
}

// mayReadRegisterZero goes by which operands of each operation are registers that it reads. An inner function captures a
// register through a move, and a constant operand is never zero, since it has [peek.ConstantBit].
func mayReadRegisterZero(i peek.Instruction) bool {
	a, b, c := i.A() == 0, i.B() == 0, i.C() == 0
	switch i.Op() {
	case lua.OP_LOADK, lua.OP_LOADBOOL, lua.OP_LOADNIL, lua.OP_GETUPVAL, lua.OP_GETGLOBAL, lua.OP_NEWTABLE,
		lua.OP_CLOSURE, lua.OP_VARARG, lua.OP_JMP, lua.OP_CLOSE, lua.OP_NOP:
		return false
	case lua.OP_SETGLOBAL, lua.OP_SETUPVAL, lua.OP_TEST, lua.OP_CALL, lua.OP_TAILCALL, lua.OP_SETLIST,
		lua.OP_FORPREP, lua.OP_FORLOOP, lua.OP_TFORLOOP:
		return a
	case lua.OP_RETURN:
		returnsNothing := i.B() == 1
		return a && !returnsNothing
	case lua.OP_MOVE, lua.OP_MOVEN, lua.OP_UNM, lua.OP_NOT, lua.OP_LEN, lua.OP_TESTSET:
		return b
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		return b || c
	}
	return a || b || c
}
