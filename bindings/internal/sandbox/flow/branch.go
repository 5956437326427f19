package flow

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// branches is what a search knows of the ways through one function. It reads the body of a loop once.
type branches struct {
	// jumps holds the registers as they were at the forward jumps so far, by where those lead.
	jumps map[int][]slot
	// hasCompared is set once a value has been compared with a string.
	hasCompared bool
}

// readForSearch is read, but where two ways meet, a variable may hold what it had on either.
func (f *frame) readForSearch() *guess {
	f.search.reading[f.proto] = true
	defer func() { f.search.reading[f.proto] = false }()

	for register, argument := range f.registers {
		f.registers[register].guess = argument.guess.withTexts(Likely)
	}
	f.jumps = map[int][]slot{}
	f.steps += len(f.proto.Code)
	for ; f.pc < len(f.proto.Code); f.pc++ {
		f.land()
		i := peek.Instruction(f.proto.Code[f.pc])
		f.step(i)
		f.searchStep(i)
	}
	if f.unsure {
		return nil
	}
	return f.result
}

// searchStep adds to step what only a search needs.
func (f *frame) searchStep(i peek.Instruction) {
	switch i.Op() {
	case lua.OP_SETLIST:
		f.storeList(i)
	case lua.OP_EQ:
		_, isLeftString := f.operand(i.B()).constant.(lua.LString)
		_, isRightString := f.operand(i.C()).constant.(lua.LString)
		f.hasCompared = f.hasCompared || isLeftString || isRightString
	case lua.OP_TESTSET:
		if i.C() == 0 {
			f.set(i.A(), slot{}) // "and" gives its left side only if that is false or nil
		}
	case lua.OP_JMP:
		f.leap(f.pc + 1 + i.Jump())
	}
}

// leap keeps the registers for the place that a jump leads to.
func (f *frame) leap(target int) {
	if target <= f.pc || target >= len(f.proto.Code) {
		return
	}
	if next := peek.Instruction(f.proto.Code[target]); next.Op() == lua.OP_TFORLOOP {
		f.setLoopVariables(next)
	}
	f.steps += len(f.registers)
	if earlier, has := f.jumps[target]; has {
		f.jumps[target] = mergeRegisters(earlier, f.registers)
	} else {
		f.jumps[target] = slices.Clone(f.registers)
	}
}

// land takes in the registers of the jumps that lead to the next instruction.
func (f *frame) land() {
	arriving, has := f.jumps[f.pc]
	switch {
	case !has:
	case f.fallsThrough():
		f.registers = mergeRegisters(arriving, f.registers)
	default:
		f.registers = arriving
	}
}

// fallsThrough reports whether the instruction before the next can lead on to it.
func (f *frame) fallsThrough() bool {
	switch peek.Instruction(f.proto.Code[f.pc-1]).Op() {
	case lua.OP_RETURN:
		return false
	case lua.OP_JMP:
		tests := []int{lua.OP_EQ, lua.OP_LT, lua.OP_LE, lua.OP_TEST, lua.OP_TESTSET, lua.OP_TFORLOOP}
		return f.pc > 1 && slices.Contains(tests, peek.Instruction(f.proto.Code[f.pc-2]).Op())
	}
	return true
}

func mergeRegisters(a, b []slot) []slot {
	merged := make([]slot, max(len(a), len(b)))
	for register := range merged {
		one, other := nth(a, register), nth(b, register)
		merged[register] = one
		if one != other {
			merged[register] = slot{guess: union(one.guess, other.guess)}
		}
	}
	return merged
}
