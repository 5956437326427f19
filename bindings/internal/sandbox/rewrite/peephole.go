package rewrite

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// inlineKeys saves an instruction in each assignment to a field. The compiler
// copies the key to a register, though the store can read a constant or a local
// where it is. The copy and its store are found by the site that they share.
func inlineKeys(proto *lua.FunctionProto) {
	removed := make([]bool, len(proto.Code))
	copies := map[int]int{} // by site, the instruction that copies a key
	for pc := 0; pc < len(proto.Code); pc++ {
		i := peek.Instruction(proto.Code[pc])
		site := proto.DbgSourcePositions[pc]
		switch op := i.Op(); {
		case op == lua.OP_MOVEN:
			pc += i.C() // these moves run as one instruction
		case site < firstSite:
		case op == lua.OP_LOADK && i.Bx() < peek.ConstantBit, op == lua.OP_MOVE:
			copies[site] = pc
		case op == lua.OP_SETTABLE || op == lua.OP_SETTABLEKS:
			at, found := copies[site]
			if key := peek.Instruction(proto.Code[at]); found && key.A() == i.B() {
				source := key.B()
				if key.Op() == lua.OP_LOADK {
					source |= peek.ConstantBit
				}
				proto.Code[pc] = uint32(i.WithB(source))
				removed[at] = true
			}
		}
	}
	remove(proto, removed)
}

// remove deletes instructions; a jump to one lands on the next that remains.
// It also sheds the room for 1,024 instructions that the compiler leaves.
func remove(proto *lua.FunctionProto, removed []bool) {
	moved := make([]int, len(proto.Code)+1) // each instruction's new place
	for pc, gone := range removed {
		moved[pc+1] = moved[pc]
		if !gone {
			moved[pc+1]++
		}
	}

	size := moved[len(proto.Code)]
	code := make([]uint32, 0, size)
	lines := make([]int, 0, size)
	for pc, word := range proto.Code {
		if removed[pc] {
			continue
		}
		if i := peek.Instruction(word); i.Jumps() {
			word = uint32(i.WithJump(moved[pc+1+i.Jump()] - moved[pc+1]))
		}
		code = append(code, word)
		lines = append(lines, proto.DbgSourcePositions[pc])
	}
	calls := make([]lua.DbgCall, len(proto.DbgCalls))
	for i, call := range proto.DbgCalls {
		calls[i] = lua.DbgCall{Name: call.Name, Pc: moved[call.Pc]}
	}

	proto.Code = code
	proto.DbgSourcePositions = lines
	proto.DbgCalls = calls
	for _, local := range proto.DbgLocals {
		local.StartPc = moved[local.StartPc]
	}
}
