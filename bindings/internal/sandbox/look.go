package sandbox

import (
	"slices"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/rewrite"
)

// A debugger's expression has limits of its own, since the game's may have been lifted.
const (
	lookInstructions = 2_000_000
	lookTime         = 2 * time.Second
)

// look is a debugger's own running of code, in any of the States of its tracer. The code may call the game's functions, so it
// is watched, and stopped before it changes a table that it did not make. The host refuses the rest, as for a pure function.
type look struct {
	ownTables
	instructions int
	deadline     time.Time
	// restores put back what a call leaves its mark on, for each State that has run.
	restores map[*State]func()
}

// Look calls a function for the State's debugger, so that no script can tell. The host must have made its scripts pure.
func (s *State) Look(fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	l := &look{deadline: time.Now().Add(lookTime), restores: map[*State]func(){}}
	s.port.Tracer.look = l
	defer func() {
		s.port.Tracer.look = nil
		for _, restore := range l.restores {
			restore()
		}
	}()
	return s.Call(CallBudget, fn, args...)
}

// Function returns a chunk as a function for [State.Look], with some globals. Unlike Load, it leaves no trace.
func (s *State) Function(c *Chunk, globals *lua.LTable) *lua.LFunction {
	return &lua.LFunction{Proto: c.program.Functions[0], Env: globals}
}

// activeLook returns nil unless the debugger itself is running code.
func (s *State) activeLook() *look {
	if tracer := s.port.Tracer; tracer != nil {
		return tracer.look
	}
	return nil
}

func (l *look) enter(s *State) {
	if l.restores[s] == nil {
		l.restores[s] = s.setAside()
	}
}

// observe runs before each instruction.
func (l *look) observe(t *thread, f *peek.Frame) {
	l.instructions++
	const clockEvery = 64
	if l.instructions > lookInstructions || l.instructions%clockEvery == 0 && time.Now().After(l.deadline) {
		l.instructions = lookInstructions // so that a caller in another State stops too
		t.halt(LimitBudget, "the expression was stopped, since it ran for too long; look for a loop that never ends")
	}
	l.ownTables.observe(t, f)

	i := f.Instruction()
	registers := t.machine.Array[f.LocalBase+i.A():]
	switch i.Op() {
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		l.checkStore(t, registers[0])
	case lua.OP_CALL:
		if registers[0] == helpers[rewrite.Store] {
			l.checkStore(t, registers[1])
		}
	}
}

// checkStore refuses an assignment to a table that the look did not make, or that leads to one through __newindex.
func (l *look) checkStore(t *thread, object lua.LValue) {
	var passed []lua.LValue
	for object.Type() == lua.LTTable && !slices.Contains(passed, object) {
		t.checkOwn(object.(*lua.LTable))
		passed = append(passed, object)
		object = t.metamethod(object, "__newindex")
	}
}

// checkOwn comes before a library function changes a table.
func (t *thread) checkOwn(table *lua.LTable) {
	if l := t.state.activeLook(); l != nil && !l.made[table] {
		RefuseLook(t.L, "change a table that it did not make itself")
	}
}

// RefuseLook raises an error if the debugger is running code. The deed completes "an expression cannot".
func RefuseLook(L *lua.LState, deed string) {
	if Of(L).activeLook() != nil {
		Raise(L, "the debugger only looks, so an expression cannot %s", deed)
	}
}
