package runtime

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// misfit is a value from play whose default has changed type. The value is kept, so the new code will meet a type
// that it was not written for.
type misfit struct {
	path      string
	held, now any
}

// findMisfits compares some data with its old and its new defaults. If it is to be rebased, the values that still
// equal their old default do not count: see [plain.Table.Rebase].
func findMisfits(data, old, fresh *plain.Table, rebased bool) (found []misfit) {
	for key, now := range fresh.All() {
		held, was := data.Get(key), old.Get(key)
		if held == nil || rebased && plain.Equal(held, was) {
			continue
		}
		if differInType(was, now) && differInType(held, now) {
			found = append(found, misfit{fmt.Sprint(key), held, now})
			continue
		}
		heldTable, _ := held.(*plain.Table)
		wasTable, _ := was.(*plain.Table)
		nowTable, _ := now.(*plain.Table)
		if heldTable == nil || nowTable == nil {
			continue
		}
		// A list that play has changed is kept whole.
		keptWhole := wasTable.Len()+nowTable.Len() > 0
		for _, inner := range findMisfits(heldTable, wasTable, nowTable, rebased && !keptWhole) {
			inner.path = fmt.Sprint(key, ".", inner.path)
			found = append(found, inner)
			if keptWhole {
				break // its other items would say the same
			}
		}
	}
	return found
}

// differInType tells a list from a table of named fields too. An empty table may be either.
func differInType(a, b any) bool {
	x, _ := a.(*plain.Table)
	y, _ := b.(*plain.Table)
	if x.Size() > 0 && y.Size() > 0 {
		return isList(x) && y.Len() == 0 || isList(y) && x.Len() == 0
	}
	return plain.TypeName(a) != plain.TypeName(b)
}

func isList(t *plain.Table) bool { return t.Size() > 0 && t.Len() == t.Size() }

func describeType(value any) string {
	if t, _ := value.(*plain.Table); isList(t) {
		return "a list"
	}
	name := plain.TypeName(value)
	if name[0] == 'e' || name[0] == 'i' {
		return "an " + name
	}
	return "a " + name
}

// warning takes the place of the table that the defaults are in.
func (m misfit) warning(at def.Origin, cure string) *def.Fault {
	at.Path += m.path
	message := fmt.Sprintf("the default is now %s, but the value from play is %s, and is kept", describeType(m.now), describeType(m.held))
	return &def.Fault{Origin: at, Message: message, Hint: cure, Warning: true, Quiet: true}
}

// stateMisfits warns of what a feature's data will hold under its new defaults. Migrated is nil if the version is the same.
func stateMisfits(f *def.Feature, s *state, migrated *plain.Table) (warnings def.Faults) {
	data := s.data
	cure := fmt.Sprintf("give define.state version = %d and a migrate function that converts it, or use another key", s.version+1)
	if migrated != nil {
		data, cure = migrated, "convert it in migrate"
	}
	for _, m := range findMisfits(data, s.defaults, f.State.Defaults, migrated == nil) {
		warnings = append(warnings, m.warning(def.Origin{Feature: f.ID, Kind: "state", ID: f.ID}, cure))
	}
	return warnings
}

// componentMisfits warns once for each field, however many entities hold it.
func (w *World) componentMisfits(features []*def.Feature) (warnings def.Faults) {
	const cure = "give the field a new name, or convert the old value where it is read"
	defaults, owners := map[string]*plain.Table{}, map[string]string{}
	for _, f := range features {
		for _, c := range f.Components {
			defaults[c.ID], owners[c.ID] = c.Fields, f.ID
		}
	}
	retyped := map[*plain.Table]bool{} // by the old defaults, which entities that were spawned alike share
	told := map[def.Origin]bool{}
	inspect := func(c *component.Instance) {
		old := c.Defaults()
		changed, known := retyped[old]
		if !known {
			changed = len(findMisfits(old, old, defaults[c.Slot.ID], false)) > 0
			retyped[old] = changed
		}
		if !changed {
			return
		}
		at := def.Origin{Feature: owners[c.Slot.ID], Kind: "component", ID: c.Slot.ID, Path: "fields."}
		for _, m := range findMisfits(c.Fields, old, defaults[c.Slot.ID], true) {
			if warning := m.warning(at, cure); !told[warning.Origin] {
				told[warning.Origin] = true
				warnings = append(warnings, warning)
			}
		}
	}
	for _, e := range w.entities.oldestFirst() {
		for i := range e.given {
			if c := e.given[i].component; c != nil {
				inspect(c)
			}
		}
		for _, c := range e.dormant {
			inspect(c)
		}
	}
	return warnings
}
