package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// TryToString runs a table's __tostring so that no script can tell that it ran. It gives up if the function fails, needs
// more than some instructions, or is about to change anything but a table that it made itself. The cost is how many it used.
func (s *State) TryToString(table *lua.LTable, instructions int) (text string, cost int, ok bool) {
	method := toStringOf(table)
	if fn, isFunction := method.(*lua.LFunction); !isFunction || fn.IsG {
		return "", 0, false
	}
	defer s.setAside()()

	s.meter = meter{reserve: int64(instructions), guard: &guard{}}
	t := s.takeThread(callRole)
	if t.start(method, []lua.LValue{table}) == nil {
		if results := t.results(); len(results) > 0 {
			text, ok = asString(results[0])
		}
		s.recycle(t)
	}
	return text, instructions - int(s.meter.left()), ok
}

// setAside takes away what any call leaves its mark on, and returns the function that puts it back.
func (s *State) setAside() (restore func()) {
	meter, memory := s.meter, s.memory
	serials, coverage := s.serials, s.coverage
	lastCost, caught := s.lastCost, s.caught
	line := s.unfinishedLine
	wasTracking := s.tracker.on

	s.serials.numbers = nil
	s.coverage = nil
	s.unfinishedLine = nil
	s.tracker.on = false
	return func() {
		s.meter, s.memory = meter, memory
		s.serials, s.coverage = serials, coverage
		s.lastCost, s.caught = lastCost, caught
		s.unfinishedLine = line
		s.tracker.on = wasTracking
	}
}

// guard stops a call of [State.TryToString] before it changes anything.
type guard struct{ ownTables }

// observe runs before each instruction.
func (g *guard) observe(t *thread) {
	g.ownTables.observe(t, peek.Top(t.L))
	if !g.allows(t, peek.Top(t.L)) {
		t.halt(LimitBudget, "this __tostring changes something")
	}
}

// allows reports whether the instruction that a frame is about to run is harmless.
func (g *guard) allows(t *thread, f *peek.Frame) bool {
	registers := t.machine.Array
	i := f.Instruction()
	a := f.LocalBase + i.A()
	switch i.Op() {
	case lua.OP_SETGLOBAL, lua.OP_SETUPVAL:
		return false
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		return g.made[registers[a]]
	case lua.OP_TFORLOOP:
		return isHarmless(registers[a])
	case lua.OP_CALL, lua.OP_TAILCALL:
		end := a + i.B()
		if i.B() == 0 {
			end = t.machine.Top
		}
		return g.allowsCall(registers[a], registers[a+1:end])
	}
	return true
}

func (g *guard) allowsCall(callee lua.LValue, arguments []lua.LValue) bool {
	// A function such as gsub calls its argument with no instruction between.
	isRisky := func(v lua.LValue) bool {
		_, isFunction := v.(*lua.LFunction)
		return isFunction && !isHarmless(v)
	}
	if slices.ContainsFunc(arguments, isRisky) {
		return false
	}
	fn, _ := callee.(*lua.LFunction)
	if fn == helpers[rewrite.Store] || slices.Contains(listChangers, standardNames[fn]) {
		return len(arguments) > 0 && g.made[arguments[0]]
	}
	return isHarmless(callee)
}

// listChangers change their first argument, and readers change nothing.
var (
	listChangers = []string{"table.insert", "table.remove", "table.sort"}
	readers      = strings.Fields(`assert getmetatable ipairs next pairs rawequal rawget select tonumber tostring type unpack
		table.concat table.getn table.maxn`)
)

// isHarmless reports whether a value is a function that changes nothing, or one whose instructions the guard will see.
func isHarmless(v lua.LValue) bool {
	fn, ok := v.(*lua.LFunction)
	if !ok {
		return false
	}
	name := standardNames[fn]
	switch {
	case !fn.IsG || fn == ipairsStep || strings.HasPrefix(name, "string."):
		return true
	case strings.HasPrefix(name, "math."):
		return !strings.HasPrefix(name, "math.random")
	}
	return slices.Contains(readers, name) || fn != helpers[rewrite.Store] && slices.Contains(helpers[:], fn)
}
