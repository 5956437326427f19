package sandbox

import (
	"fmt"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	lua "github.com/yuin/gopher-lua"
)

func (s *State) isPure() bool { return s.config.IsPure != nil && s.config.IsPure() }

// random returns the stream of math.random, or raises an error in a pure function.
func (t *thread) random() Random {
	if t.state.isPure() {
		RefuseLook(t.L, "use random numbers")
		Raise(t.L, "a pure function, such as price or render, cannot use random numbers, since it also runs for displays; roll beforehand")
	}
	return t.state.config.Random()
}

// refuseAssignment raises the error of an instruction that assigns to an upvalue or a global in a pure function.
func (t *thread) refuseAssignment(f *peek.Frame, i peek.Instruction) {
	proto := f.Fn.Proto
	if i.Op() == lua.OP_SETGLOBAL {
		t.refuse(fmt.Sprintf("the global '%s'", proto.Constants[i.Bx()]))
	}
	t.refuse(fmt.Sprintf("the upvalue '%s'", proto.DbgUpvalues[i.B()]))
}

// isFrozenGlobals reports whether a table is _G, while a pure function runs.
func (s *State) isFrozenGlobals(table *lua.LTable) bool {
	return table == s.Globals() && s.isPure()
}

// checkNotGlobals raises the error of assigning to a global through _G in a pure function.
func (t *thread) checkNotGlobals(table *lua.LTable, key lua.LValue) {
	if t.state.isFrozenGlobals(table) {
		t.refuse(fmt.Sprintf("the global '%s'", key))
	}
}

func (t *thread) refuse(variable string) {
	RefuseLook(t.L, "assign to "+variable)
	Raise(t.L, "a pure function, such as price or render, cannot assign to %s, since it also runs for displays; use a local of its own", variable)
}
