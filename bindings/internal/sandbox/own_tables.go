package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// ownTables finds the tables that the constructors of some code make, which are its own to change.
type ownTables struct {
	made map[lua.LValue]bool
	// pending is the register in which the last instruction has put a new table, if hasPending is set.
	pending    int
	hasPending bool
}

// observe runs before each instruction.
func (o *ownTables) observe(t *thread, f *peek.Frame) {
	if o.hasPending {
		o.add(t.machine.Array[o.pending])
	}
	i := f.Instruction()
	o.hasPending = i.Op() == lua.OP_NEWTABLE
	o.pending = f.LocalBase + i.A()
}

func (o *ownTables) add(table lua.LValue) {
	if o.made == nil {
		o.made = map[lua.LValue]bool{}
	}
	o.made[table] = true
}
