package plain

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Copy returns a deep copy, in which a table that was held twice is one table again. Nil stays nil.
func (t *Table) Copy() *Table {
	var copies map[*Table]*Table
	return t.copy(&copies)
}

// copy notes the copy of each inner table in a map, which it makes only when it meets one.
func (t *Table) copy(copies *map[*Table]*Table) *Table {
	if t == nil {
		return nil
	}
	c := &Table{list: slices.Clone(t.list), entries: slices.Clone(t.entries)}
	descend := func(slot *any) {
		child, ok := (*slot).(*Table)
		if !ok {
			return
		}
		if *copies == nil {
			*copies = map[*Table]*Table{}
		}
		if (*copies)[child] == nil {
			(*copies)[child] = child.copy(copies)
		}
		*slot = (*copies)[child]
	}
	for i := range c.list {
		descend(&c.list[i])
	}
	for i := range c.entries {
		descend(&c.entries[i].value)
	}
	return c
}

// With returns a deep copy, never nil, in which the keys of another table have that table's values.
func (t *Table) With(overrides *Table) *Table {
	merged := cmp.Or(t.Copy(), &Table{})
	for key, value := range overrides.Copy().All() {
		merged.Set(key, value)
	}
	return merged
}

// Replace gives t a deep copy of the contents of another table, which may be t or nil. Whoever holds t sees the change.
func (t *Table) Replace(with *Table) {
	c := cmp.Or(with.Copy(), &Table{})
	t.list = c.list
	t.entries = c.entries
}

// Equal reports whether two values have the same contents. Tables are compared key by key, at any depth.
func Equal(a, b any) bool { return equal(a, b, map[[2]*Table]bool{}) }

// equal compares each pair of tables once, however often they are held.
func equal(a, b any, alike map[[2]*Table]bool) bool {
	x, aIsTable := a.(*Table)
	y, bIsTable := b.(*Table)
	if !aIsTable || !bIsTable || x == y {
		return a == b
	}
	if x.Size() != y.Size() {
		return false
	}
	if alike[[2]*Table{x, y}] {
		return true
	}
	for key, value := range x.All() {
		if !equal(value, y.Get(key), alike) {
			return false
		}
	}
	alike[[2]*Table{x, y}] = true
	return true
}

// Rebase moves t from one set of defaults to another: each value that still equals its old default
// takes the new one. Tables with named fields are rebased field by field, and lists as a whole.
func (t *Table) Rebase(old, fresh *Table) {
	for key, was := range old.All() {
		if fresh.Get(key) == nil && Equal(t.Get(key), was) {
			t.Set(key, nil)
		}
	}
	for key, now := range fresh.All() {
		t.rebaseKey(key, old.Get(key), now)
	}
}

// rebaseKey is Rebase for one key, whose default goes from one value, which may be nil, to another. An inner table is
// changed in place, since a script may hold it.
func (t *Table) rebaseKey(key, was, now any) {
	if Equal(was, now) {
		return
	}
	held := t.Get(key)
	wasTable, _ := was.(*Table)
	nowTable, _ := now.(*Table)
	heldTable, _ := held.(*Table)
	switch {
	case heldTable != nil && wasTable != nil && nowTable != nil && wasTable.Len()+nowTable.Len() == 0:
		heldTable.Rebase(wasTable, nowTable)
	case !Equal(held, was):
		// The value has been changed from its default, so it stays.
	case heldTable != nil && nowTable != nil:
		heldTable.Replace(nowTable)
	case nowTable != nil:
		t.Set(key, nowTable.Copy())
	default:
		t.Set(key, now)
	}
}

// TypeName returns the word for the type of a value: "number", "vec3", "entity" and so on.
func TypeName(value any) string {
	switch v := value.(type) {
	case bool:
		return "boolean"
	case float64:
		return "number"
	case string:
		return "string"
	case geom.Vec3:
		return "vec3"
	case *Table:
		return "table"
	case Handle:
		kind, _ := v.Identity()
		return kind
	}
	return "nil"
}
