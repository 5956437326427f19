package sandbox

import (
	"fmt"
	"time"

	lua "github.com/yuin/gopher-lua"
)

// Budget selects the number of instructions that a call may use.
type Budget int

// The budgets.
const (
	CallBudget Budget = iota // Limits.CallInstructions
	LoadBudget               // Limits.LoadInstructions
)

// limit returns the name of the budget's flag.
func (b Budget) limit() string {
	if b == LoadBudget {
		return LimitLoadBudget
	}
	return LimitBudget
}

// What work outside the virtual machine costs, in instructions.
const (
	bytesPerInstruction = 64
	errorCost           = 200
	threadCost          = 200
)

// instructionsPerCheck is how many instructions run between checks of the time and memory limits.
const instructionsPerCheck = 512

// meter is the budget of the call in progress. Instructions move from reserve
// to fuel a few at a time, so that counting one is a decrement and a test.
type meter struct {
	fuel    int64
	reserve int64
	budget  Budget
	started time.Time     // unset until the first check, which most calls never reach
	looked  time.Duration // when the heap was last read, from started
	halted  *Error        // once set, every further instruction raises it
	bill    bill
	showing int    // the work of making printed values readable, which is not charged
	guard   *guard // set in [State.TryToString]
}

// beginBudget starts a budget and returns the one that it interrupts.
func (s *State) beginBudget(b Budget) meter {
	outer := s.meter
	s.meter = meter{budget: b, reserve: s.instructions(b)}
	// If a check of memory is due, the call starts without fuel, so that even a short one is checked.
	if !s.memory.isDue(s.config.Limits.MemoryBytes) {
		s.fill()
	}
	return outer
}

// endBudget returns the call's error and goes back to the outer budget.
func (s *State) endBudget(outer meter, err *Error) *Error {
	if len(s.unfinishedLine) > 0 {
		s.printUnfinishedLine()
	}
	if err != nil && err.Message == "" && s.meter.halted == nil {
		s.explain(err)
	}
	if s.meter.halted != nil {
		err = s.meter.halted
	}
	s.memory.work -= max(s.meter.fuel, 0)
	s.lastCost = s.instructions(s.meter.budget) - s.meter.reserve - s.meter.fuel
	s.meter = outer
	s.caught = nil
	return err
}

// LastCost returns the instructions of the call or resumption that ended last, without the calls within it.
func (s *State) LastCost() int64 { return s.lastCost }

func (s *State) instructions(b Budget) int64 {
	if s.activeLook() != nil {
		return 2 * lookInstructions // the look's own count comes first, unless calls of Go functions spend this
	}
	if b == LoadBudget {
		return s.config.Limits.LoadInstructions
	}
	return s.config.Limits.CallInstructions
}

// fill moves the next instructions from the reserve into the fuel, which may have gone below zero.
// While each instruction must be observed, the fuel stays empty.
func (s *State) fill() {
	m := &s.meter
	total := m.reserve + m.fuel
	fuel := min(total, instructionsPerCheck)
	if s.stepping() {
		fuel = 0
	}
	s.memory.work += fuel - m.fuel
	m.fuel = fuel
	m.reserve = total - fuel
}

// step runs before an instruction for which there is no fuel.
func (t *thread) step() {
	if tracer := t.state.port.Tracer; tracer != nil && t.state.meter.guard == nil {
		tracer.observe(t)
	}
	if t.state.tracker.on {
		t.state.tracker.observe(t)
	}
	if c := t.state.coverage; c != nil {
		c.observe(t)
	}
	if g := t.state.meter.guard; g != nil {
		g.observe(t)
	}
	t.refuel()
}

// Charge spends instructions of the running call's budget, and raises an error
// if that exhausts it. Charge before doing the work.
func Charge(L *lua.LState, instructions int64) { threadOf(L).charge(instructions) }

func (t *thread) charge(instructions int64) {
	instructions = min(instructions, unlimited)
	t.billCall(instructions)
	t.spend(instructions)
}

// ChargeFor is Charge for work whose price grows with something that the script has built.
func ChargeFor(L *lua.LState, work *Work, instructions int64) {
	threadOf(L).chargeFor(work, instructions)
}

func (t *thread) chargeFor(work *Work, instructions int64) {
	if instructions > 0 {
		t.itemize(billItem{work: work, instructions: instructions})
		t.spend(instructions)
	}
}

// Spend is Charge for a fixed price. However high that is, only a loop can use up a budget with it, so it is not billed.
func Spend(L *lua.LState, instructions int64) { threadOf(L).spend(instructions) }

func (t *thread) spend(instructions int64) {
	m := &t.state.meter
	m.fuel -= instructions
	if m.fuel < 0 {
		t.refuel()
	}
}

// refuel runs when the fuel is gone. It halts the call if that has passed its budget, its time or its memory.
func (t *thread) refuel() {
	s := t.state
	m := &s.meter
	if m.halted != nil {
		m.fuel = 0
		panic(m.halted)
	}
	if m.left() < 0 {
		t.halt(m.budget.limit(), "%s", t.explainBudget())
	}
	s.fill()
	if s.memory.work < s.memory.nextCheck && s.stepping() {
		return
	}
	s.memory.nextCheck = s.memory.work + instructionsPerCheck

	if m.started.IsZero() {
		m.started = s.now()
	}
	elapsed := s.now().Sub(m.started)
	if limit := s.config.Limits.CallTime; s.ownTime(elapsed) > limit {
		t.halt(LimitCallTime, "the script ran for longer than the time limit of %v; "+
			"do less in one call, or raise the limit with --%s", limit, LimitCallTime)
	}
	t.watchMemory(elapsed)
}

// halt ends the running call with an error that no pcall can catch.
func (t *thread) halt(limit, format string, args ...any) {
	m := &t.state.meter
	m.halted = t.newError(fmt.Sprintf(format, args...))
	m.halted.Limit = limit
	m.halted.Halted = true
	m.fuel = 0
	panic(m.halted)
}
