// Package plain holds the data that a world stores and that passes between features: feature state,
// component fields and payloads.
//
// A value is a bool, a finite float64, a string, a geom.Vec3, a [Handle] or a *[Table] of these. Nil is the absence of
// a value. Tables must not form a cycle. Nothing here is safe to change on one goroutine while another reads it.
package plain

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Handle is a comparable reference to something in a world, such as an entity.
type Handle interface {
	// Identity returns the kind of thing, and a number that orders handles of that kind by age.
	Identity() (kind string, serial uint64)
}

// Table maps keys to values, like a Lua table. Its order depends only on its contents: 1, 2, 3…, then
// other numbers, strings, booleans and handles, each ascending. The zero value is empty, and a nil
// *Table can be read.
type Table struct {
	// Binding is where a script binding keeps the object that stands for this table in scripts. It is not part of
	// the data, so it is not copied, compared or saved.
	Binding any

	list    []any   // the values of the keys 1 to len(list)
	entries []entry // all other keys, sorted
}

type entry struct{ key, value any }

// Of returns a table of the given keys and values, in turn. It panics where Set would.
func Of(keysAndValues ...any) *Table {
	t := &Table{entries: make([]entry, 0, len(keysAndValues)/2)}
	for i := 0; i < len(keysAndValues); i += 2 {
		t.Set(keysAndValues[i], keysAndValues[i+1])
	}
	return t
}

// Get returns the value of a key, or nil. An int is the same key as its float64.
func (t *Table) Get(key any) any {
	if t == nil {
		return nil
	}
	switch k := key.(type) {
	case string:
		return t.Field(k)
	case int:
		key = float64(k)
	}
	if i := t.listIndex(key); i >= 0 {
		return t.list[i]
	}
	if i, ok := t.search(key); ok {
		return t.entries[i].value
	}
	return nil
}

// Field is Get for a string key.
func (t *Table) Field(name string) any {
	if t == nil {
		return nil
	}
	const mostToScan = 12 // Up to here, a scan is quicker than a binary search.
	if len(t.entries) > mostToScan {
		if i, ok := t.search(name); ok {
			return t.entries[i].value
		}
		return nil
	}
	for i := range t.entries {
		if key, ok := t.entries[i].key.(string); ok && key == name {
			return t.entries[i].value
		}
	}
	return nil
}

// Set stores a value, or removes the key if the value is nil. An int is stored as a float64. It panics
// on what is not plain data, and on a key that is a vector or a table. The caller must not make a cycle.
func (t *Table) Set(key, value any) {
	key = normalize(key)
	value = normalize(value)
	if rank(key) == rankNone {
		panic("plain: a key must be a number, string, bool or handle")
	}
	if i := t.listIndex(key); i >= 0 {
		if value != nil {
			t.list[i] = value
		} else {
			t.cutList(i)
		}
		return
	}
	if n, ok := key.(float64); ok && n == float64(len(t.list)+1) && value != nil {
		t.extendList(value)
		return
	}
	i, found := t.search(key)
	switch {
	case found && value == nil:
		t.entries = slices.Delete(t.entries, i, i+1)
	case found:
		t.entries[i].value = value
	case value != nil:
		t.entries = slices.Insert(t.entries, i, entry{key: key, value: value})
	}
}

// Len returns the number of values at the keys 1, 2, 3… up to the first gap.
func (t *Table) Len() int {
	if t == nil {
		return 0
	}
	return len(t.list)
}

// Size returns the number of keys.
func (t *Table) Size() int {
	if t == nil {
		return 0
	}
	return len(t.list) + len(t.entries)
}

// Next returns the first key after the given one, which need not be present, with its value. A nil
// key starts the walk, and a nil result ends it.
func (t *Table) Next(key any) (next, value any) {
	if t == nil {
		return nil, nil
	}
	if n, ok := key.(int); ok {
		key = float64(n)
	}
	i := t.listIndex(key)
	if (key == nil || i >= 0) && i+1 < len(t.list) {
		return float64(i + 2), t.list[i+1]
	}
	at := 0
	if key != nil {
		var found bool
		at, found = t.search(key)
		if found {
			at++
		}
	}
	if at == len(t.entries) {
		return nil, nil
	}
	return t.entries[at].key, t.entries[at].value
}

// All yields the keys and values in order. The table may change meanwhile.
func (t *Table) All() iter.Seq2[any, any] {
	return func(yield func(any, any) bool) {
		key, value := t.Next(nil)
		for key != nil && yield(key, value) {
			key, value = t.Next(key)
		}
	}
}

// listIndex returns where in the list the value of a key is, or -1.
func (t *Table) listIndex(key any) int {
	if n, ok := key.(float64); ok && n >= 1 && n <= float64(len(t.list)) && n == math.Floor(n) {
		return int(n) - 1
	}
	return -1
}

// cutList removes list[i]. The values after it keep their keys, as entries.
func (t *Table) cutList(i int) {
	if tail := t.list[i+1:]; len(tail) > 0 {
		moved := make([]entry, len(tail))
		for j, value := range tail {
			moved[j] = entry{key: float64(i + j + 2), value: value}
		}
		t.entries = slices.Insert(t.entries, 0, moved...)
	}
	clear(t.list[i:])
	t.list = t.list[:i]
}

// extendList appends a value, and then the entries whose keys follow on.
func (t *Table) extendList(value any) {
	t.list = append(t.list, value)
	moved := 0
	for moved < len(t.entries) && t.entries[moved].key == any(float64(len(t.list)+1)) {
		t.list = append(t.list, t.entries[moved].value)
		moved++
	}
	t.entries = slices.Delete(t.entries, 0, moved)
}

// search returns where among the entries a key is or would go, and whether it is there.
func (t *Table) search(key any) (int, bool) {
	return slices.BinarySearchFunc(t.entries, key, func(e entry, key any) int { return compareKeys(e.key, key) })
}

// The ranks of keys, in the order of a table.
const (
	rankIndex = iota // a whole number from 1 up
	rankNumber
	rankString
	rankFalse
	rankTrue
	rankHandle
	rankNone // what cannot be a key
)

// rank returns the group that a key sorts in.
func rank(key any) int {
	switch k := key.(type) {
	case string:
		return rankString
	case float64:
		if k >= 1 && k == math.Floor(k) {
			return rankIndex
		}
		return rankNumber
	case bool:
		if k {
			return rankTrue
		}
		return rankFalse
	case Handle:
		return rankHandle
	}
	return rankNone
}

// compareKeys orders keys by rank, and then by value.
func compareKeys(a, b any) int {
	if byRank := cmp.Compare(rank(a), rank(b)); byRank != 0 {
		return byRank
	}
	switch a := a.(type) {
	case string:
		return strings.Compare(a, b.(string))
	case float64:
		return cmp.Compare(a, b.(float64))
	case Handle:
		kindA, serialA := a.Identity()
		kindB, serialB := b.(Handle).Identity()
		return cmp.Or(strings.Compare(kindA, kindB), cmp.Compare(serialA, serialB))
	}
	return 0
}

// normalize returns a value as a table stores it. It panics on what is not plain data.
func normalize(value any) any {
	switch v := value.(type) {
	case nil, bool, string, Handle:
		return value
	case *Table:
		if v == nil {
			return nil
		}
		return value
	case int:
		return float64(v)
	case float64:
		if geom.IsFinite(v) {
			return value
		}
	case geom.Vec3:
		if v.IsFinite() {
			return value
		}
	}
	panic("plain: a value must be a bool, finite number, string, vector, handle or table")
}
