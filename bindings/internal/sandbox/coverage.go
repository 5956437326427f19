package sandbox

import (
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// Coverage counts how often each instruction runs. The States that share one must share a goroutine.
// The zero value is ready.
type Coverage struct {
	chunks []*Chunk
	counts map[*lua.FunctionProto][]int64
}

// Cover makes the State count the chunks that it loads from now on, unless c is nil. Scripts then run
// slower, but use the same budget.
func (s *State) Cover(c *Coverage) { s.coverage = c }

// stepping reports whether each instruction must be looked at.
func (s *State) stepping() bool {
	return s.tracker.on || s.coverage != nil || s.meter.guard != nil || s.port.Tracer != nil
}

// ownTime returns how much of some time counts toward the limit on a call. Being watched must not push a script over it.
func (s *State) ownTime(elapsed time.Duration) time.Duration {
	const slowdown = 10
	if s.coverage != nil || s.port.Tracer != nil {
		return elapsed / slowdown
	}
	return elapsed
}

// include starts counting a chunk, unless it is counted already.
func (c *Coverage) include(chunk *Chunk) {
	if c.counts == nil {
		c.counts = map[*lua.FunctionProto][]int64{}
	}
	if c.counts[chunk.program.Functions[0]] != nil {
		return
	}
	c.chunks = append(c.chunks, chunk)
	for _, proto := range chunk.program.Functions {
		c.counts[proto] = make([]int64, len(proto.Code))
	}
}

// observe runs before each instruction.
func (c *Coverage) observe(t *thread) {
	f := peek.Top(t.L)
	counts := c.counts[f.Fn.Proto]
	if counts == nil {
		return
	}
	last := f.Index()
	if i := f.Instruction(); i.Op() == lua.OP_MOVEN {
		last += i.C() // it does the moves that follow it too
	}
	for pc := f.Index(); pc <= last; pc++ {
		counts[pc]++
	}
}

// AddTo adds to hits how often each line of a chunk that can run did. Other chunks count toward it if they
// have the same code and sameFile accepts their file.
func (c *Coverage) AddTo(hits map[int]int64, chunk *Chunk, sameFile func(string) bool) {
	var copies []*Chunk
	for _, other := range c.chunks {
		if other.fingerprint == chunk.fingerprint && sameFile(other.file) {
			copies = append(copies, other)
		}
	}
	most := map[int]int64{} // a line ran as often as its busiest instruction
	for i, proto := range chunk.program.Functions {
		for pc, line := range proto.DbgSourcePositions {
			if line < 1 || !isWritten(proto, pc) {
				continue
			}
			var count int64
			for _, other := range copies {
				count += c.counts[other.program.Functions[i]][pc]
			}
			most[line] = max(most[line], count)
		}
	}
	for line, count := range most {
		hits[line] += count
	}
}

// isWritten tells the instructions of a script's own code from those that the compiler puts on an "end".
func isWritten(proto *lua.FunctionProto, pc int) bool {
	op := func(pc int) int { return peek.Instruction(proto.Code[max(pc, 0)]).Op() }
	switch op(pc) {
	case lua.OP_NOP, lua.OP_CLOSE:
		return false
	case lua.OP_RETURN:
		return pc < len(proto.Code)-1
	case lua.OP_JMP:
		// A jump to a jump goes straight on, so a break runs only if control can fall into it.
		afterTest := op(pc-2) >= lua.OP_EQ && op(pc-2) <= lua.OP_TESTSET
		forward := peek.Instruction(proto.Code[pc]).Jump() > 0
		return forward && op(pc-1) != lua.OP_RETURN && (op(pc-1) != lua.OP_JMP || afterTest)
	}
	return true
}
