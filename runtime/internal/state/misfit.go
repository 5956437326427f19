package state

import (
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Misfit is a value from play whose default has changed type. The value is kept, so the new code will meet a type
// that it was not written for. A component's fields can have them too.
type Misfit struct {
	path             string
	held, newDefault any
}

// FindMisfits compares some data with its old and its new defaults. If the data is to be rebased, the values that still
// equal their old default do not count, since they take the new one: see [plain.Table.Rebase].
func FindMisfits(data, oldDefaults, newDefaults *plain.Table, rebased bool) (found []Misfit) {
	for key, newDefault := range newDefaults.All() {
		held := data.Get(key)
		oldDefault := oldDefaults.Get(key)
		if held == nil || rebased && plain.Equal(held, oldDefault) {
			continue
		}
		if differInType(oldDefault, newDefault) && differInType(held, newDefault) {
			found = append(found, Misfit{path: fmt.Sprint(key), held: held, newDefault: newDefault})
			continue
		}
		for _, inner := range findMisfitsWithin(held, oldDefault, newDefault, rebased) {
			inner.path = fmt.Sprint(key, ".", inner.path)
			found = append(found, inner)
		}
	}
	return found
}

// findMisfitsWithin is FindMisfits for values that may be tables.
func findMisfitsWithin(held, oldDefault, newDefault any, rebased bool) []Misfit {
	data, _ := held.(*plain.Table)
	oldDefaults, _ := oldDefault.(*plain.Table)
	newDefaults, _ := newDefault.(*plain.Table)
	if data == nil || newDefaults == nil {
		return nil
	}
	if oldDefaults.Len() == 0 && newDefaults.Len() == 0 {
		return FindMisfits(data, oldDefaults, newDefaults, rebased)
	}
	// A list that play has changed is kept whole. One misfit stands for all its items, which would say the same.
	found := FindMisfits(data, oldDefaults, newDefaults, false)
	return found[:min(1, len(found))]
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

// describeType names the type of a value, with its article.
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

// Warning returns a quiet warning of the misfit. It takes the place of the table that the defaults are in.
func (m Misfit) Warning(at def.Origin, cure string) *def.Fault {
	at.Path += m.path
	const format = "the default is now %s, but the value from play is %s, and is kept"
	message := fmt.Sprintf(format, describeType(m.newDefault), describeType(m.held))
	return &def.Fault{Origin: at, Message: message, Hint: cure, Warning: true, Quiet: true}
}

// misfits warns of what the data will hold under a feature's new defaults. Migrated is nil if the version is the same.
func (held *state) misfits(f *def.Feature, migrated *plain.Table) (warnings def.Faults) {
	data := held.data
	cure := fmt.Sprintf("give define.state version = %d and a migrate function that converts it, or use another key", held.version+1)
	if migrated != nil {
		data = migrated
		cure = "convert it in migrate"
	}
	for _, m := range FindMisfits(data, held.defaults, f.State.Defaults, migrated == nil) {
		warnings = append(warnings, m.Warning(def.Origin{Feature: f.ID, Kind: "state", ID: f.ID}, cure))
	}
	return warnings
}
