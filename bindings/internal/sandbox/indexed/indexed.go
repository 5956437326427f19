// Package indexed keeps the values of a table's indexes: the whole numbers from 1 to below lua.MaxArrayIndex.
//
// gopher-lua puts them all in an array, and fills the gaps. Here an index past a gap is sparse: its value is
// among the table's other keys, and costs as little. gopher-lua cannot see such a value, so nothing may use its
// methods or instructions on an index of a script's table. Either way indexes are visited in ascending order.
package indexed

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// Of returns the index that a key is, if it is one.
func Of(key lua.LValue) (int, bool) {
	n, ok := key.(lua.LNumber)
	if !ok || !(n >= 1 && n < lua.LNumber(lua.MaxArrayIndex)) {
		return 0, false
	}
	return int(n), lua.LNumber(int(n)) == n
}

// Get returns the value of an index, or lua.LNil.
func Get(t *peek.Table, index int) lua.LValue {
	if index <= len(t.Array) {
		return t.Array[index-1]
	}
	v := t.Dict[lua.LNumber(index)]
	if v == nil {
		return lua.LNil
	}
	return v
}

// Set stores a value, or removes the index for lua.LNil.
func Set(t *peek.Table, index int, value lua.LValue) {
	size := len(t.Array)
	switch {
	case index <= size:
		t.Array[index-1] = value
		if isNil(value) {
			trim(t)
		}
	case isNil(value):
		removeSparse(t, index)
	case index > size+1:
		setSparse(t, index, value)
	case isMostlyHoles(t.Array):
		thin(t)
		setSparse(t, index, value)
	default:
		if t.Array == nil {
			t.Array = make([]lua.LValue, 0, 4)
		}
		t.Array = append(t.Array, value)
		absorb(t)
	}
}

// trim keeps the array free of trailing nils, which # would have to skip.
func trim(t *peek.Table) {
	size := len(t.Array)
	for size > 0 && isNil(t.Array[size-1]) {
		size--
	}
	t.Array = t.Array[:size]
}

// Length is Lua's #: an index that has a value while the next has none, or 0 if 1 has none.
func Length(t *peek.Table) int {
	trim(t)
	s := sparseIn(t)
	if s == nil {
		return len(t.Array)
	}
	if s.wasList {
		last, _ := s.order.Max()
		return int(last)
	}

	// With gaps there may be several answers. Doubling and then halving finds the one that Lua 5.1 mostly gives.
	has := func(index int) bool {
		return index <= len(t.Array) || index < lua.MaxArrayIndex && !isNil(Get(t, index))
	}
	present, absent := 0, 1
	for has(absent) {
		present = absent
		absent *= 2
	}
	for absent-present > 1 {
		middle := (present + absent) / 2
		if has(middle) {
			present = middle
		} else {
			absent = middle
		}
	}
	return present
}

// Next returns the first index with a value after the given one, or 0, and how many holes it passed.
func Next(t *peek.Table, after int) (index, holes int) {
	for i := after; i < len(t.Array); i++ {
		if !isNil(t.Array[i]) {
			return i + 1, i - after
		}
	}
	holes = max(len(t.Array)-after, 0)
	s := sparseIn(t)
	if s == nil {
		return 0, holes
	}
	s.order.Ascend(int32(after)+1, func(found int32) bool {
		index = int(found)
		return false
	})
	return index, holes
}

func isNil(v lua.LValue) bool {
	_, ok := v.(*lua.LNilType)
	return ok
}
