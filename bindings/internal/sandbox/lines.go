package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// LineStarts marks the instructions of a function at which a debugger counts a line as begun: the first of each line, the
// step of each for loop, and the function's end. So a statement that spans lines reaches its first line only once.
func LineStarts(proto *lua.FunctionProto) []bool {
	starts := make([]bool, len(proto.Code))
	begun := map[int]bool{}
	for pc, line := range proto.DbgSourcePositions {
		isEnd := pc == len(proto.Code)-1 && proto.LineDefined > 0 && isReached(proto, pc)
		isFirst := !begun[line] && (isEnd || isWritten(proto, pc))
		if line > 0 && (isFirst || IsLoopStep(proto, pc)) {
			starts[pc] = true
			begun[line] = true
		}
	}
	return starts
}

// isReached reports whether control can come to an instruction, which it cannot after a return, unless something jumps there.
func isReached(proto *lua.FunctionProto, pc int) bool {
	if pc == 0 || !IsReturn(proto, pc-1) {
		return true
	}
	for from, word := range proto.Code {
		if i := peek.Instruction(word); i.Jumps() && from+1+i.Jump() == pc {
			return true
		}
	}
	return false
}

// IsLoopStep reports whether an instruction decides if a for loop goes round again. The loop also jumps to it as it begins.
func IsLoopStep(proto *lua.FunctionProto, pc int) bool {
	op := peek.Instruction(proto.Code[pc]).Op()
	return op == lua.OP_FORLOOP || op == lua.OP_TFORLOOP
}

// IsLoopEntry reports whether an instruction is that jump, or one that is like it and on the line of the loop's head.
func IsLoopEntry(proto *lua.FunctionProto, pc int) bool {
	i := peek.Instruction(proto.Code[pc])
	if i.Op() != lua.OP_FORPREP && i.Op() != lua.OP_JMP {
		return false
	}
	target := pc + 1 + i.Jump()
	return IsLoopStep(proto, target) && proto.DbgSourcePositions[target] == proto.DbgSourcePositions[pc]
}

// IsReturn reports whether an instruction leaves its function.
func IsReturn(proto *lua.FunctionProto, pc int) bool {
	return peek.Instruction(proto.Code[pc]).Op() == lua.OP_RETURN
}
