package sandbox

import (
	"math/bits"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

var tableLibrary = library{
	{"concat", Func(tableConcat)},
	{"foreach", Func(tableForEach)},
	{"foreachi", Func(tableForEachI)},
	{"getn", Func(tableGetN)},
	{"insert", Func(tableInsert)},
	{"maxn", Func(tableMaxN)},
	{"remove", Func(tableRemove)},
	{"sort", Func(tableSort)},
}

// tableConcat checks its separator before its table, as Lua 5.1 does.
func tableConcat(L *lua.LState) int {
	t := threadOf(L)
	separator := t.optionalString(2, "")
	table := t.tableArg(1)
	first, last := t.optionalInt(3, 1), t.lastIndex(4, table)
	text := builder{thread: t}
	for i := first; i <= last; i++ {
		t.charge(2)
		v := t.item(table, i)
		piece, ok := asString(v)
		if !ok {
			t.raise("invalid value (%s) at index %d in table for 'concat'", TypeName(v), i)
		}
		text.write(piece)
		if i < last {
			text.write(separator)
		}
	}
	return t.pushResults(text.result())
}

func tableForEach(L *lua.LState) int {
	t := threadOf(L)
	table, fn := t.tableArg(1), t.functionArg(2)
	for k, v := t.next(table, lua.LNil); !isNil(k); k, v = t.next(table, k) {
		if result := t.call(fn, k, v); !isNil(result) {
			return t.pushResults(result)
		}
	}
	return 0
}

func tableForEachI(L *lua.LState) int {
	t := threadOf(L)
	table, fn := t.tableArg(1), t.functionArg(2)
	for i := range t.length(table) {
		if result := t.call(fn, boxInt(i+1), t.item(table, i+1)); !isNil(result) {
			return t.pushResults(result)
		}
	}
	return 0
}

func tableGetN(L *lua.LState) int {
	t := threadOf(L)
	return t.pushResults(boxInt(t.length(t.tableArg(1))))
}

func tableMaxN(L *lua.LState) int {
	t := threadOf(L)
	table := t.tableArg(1)
	largest := lua.LNumber(0)
	for k, _ := t.next(table, lua.LNil); !isNil(k); k, _ = t.next(table, k) {
		t.charge(1)
		if n, ok := k.(lua.LNumber); ok {
			largest = max(largest, n)
		}
	}
	return t.pushResults(largest)
}

// tableInsert shifts a plain list at once, and any other table an item at a time.
func tableInsert(L *lua.LState) int {
	t := threadOf(L)
	table := t.tableArg(1)
	t.checkOwn(table)
	end := t.length(table) + 1
	at := end
	switch L.GetTop() {
	case 2:
	case 3:
		at = t.intArg(2)
	default:
		t.raise("wrong number of arguments to 'insert'")
	}
	storage := peek.Storage(table)
	if at >= 1 && at < end && isPlainList(table) {
		t.chargeFor(shiftingLists, int64(end-at)/slotsMovedPerInstruction)
		storage.Array = append(storage.Array, lua.LNil)
		copy(storage.Array[at:], storage.Array[at-1:])
	} else {
		for i := end; i > at; i-- {
			t.charge(2)
			t.setItem(table, i, t.item(table, i-1))
		}
	}
	t.setItem(table, at, L.Get(-1))
	return 0
}

// isPlainList reports whether all of a table's items are in its array, where they can be moved at once.
func isPlainList(table *lua.LTable) bool {
	storage := peek.Storage(table)
	return proxyIn(table) == nil && RawLength(table) == len(storage.Array)
}

// slotsMovedPerInstruction is the price of shifting a list along.
const slotsMovedPerInstruction = 32

// tableRemove shifts as tableInsert does. It returns nothing for a position outside the list.
func tableRemove(L *lua.LState) int {
	t := threadOf(L)
	table := t.tableArg(1)
	t.checkOwn(table)
	last := t.length(table)
	at := t.optionalInt(2, last)
	if at < 1 || at > last {
		return 0
	}
	removed := t.item(table, at)
	if isPlainList(table) {
		t.chargeFor(shiftingLists, int64(last-at)/slotsMovedPerInstruction)
		array := peek.Storage(table).Array
		copy(array[at-1:], array[at:])
	} else {
		for i := at; i < last; i++ {
			t.charge(2)
			t.setItem(table, i, t.item(table, i+1))
		}
	}
	t.setItem(table, last, lua.LNil)
	return t.pushResults(removed)
}

// tableSort sorts a copy, so a comparator that fails leaves the table whole.
func tableSort(L *lua.LState) int {
	t := threadOf(L)
	table := t.tableArg(1)
	t.checkOwn(table)
	less := t.lessThan
	if !t.omitted(2) {
		comparator := t.functionArg(2)
		less = func(a, b lua.LValue) (isLess bool) {
			t.callingBack(func() { isLess = lua.LVAsBool(t.call(comparator, a, b)) })
			return isLess
		}
	}
	n := t.length(table)
	t.charge(int64(n) * int64(bits.Len(uint(n))))
	items := make([]lua.LValue, n)
	for i := range items {
		items[i] = t.item(table, i+1)
	}
	mergeSort(items, make([]lua.LValue, n/2), less)
	for i, item := range items {
		t.setItem(table, i+1, item)
	}
	return 0
}

// lessThan is Lua's <, and charges for comparing long strings.
func (t *thread) lessThan(a, b lua.LValue) bool {
	if x, ok := a.(lua.LString); ok {
		if y, ok := b.(lua.LString); ok {
			t.charge(int64(min(len(x), len(y))) / bytesPerInstruction)
			return x < y
		}
	}
	return t.L.LessThan(a, b)
}

// mergeSort is stable. It is not the standard library's sort because scripts
// can see the order of comparisons, which must not change with Go's version.
func mergeSort(items, scratch []lua.LValue, less func(a, b lua.LValue) bool) {
	if len(items) < 2 {
		return
	}
	half := len(items) / 2
	mergeSort(items[:half], scratch, less)
	mergeSort(items[half:], scratch, less)

	left := scratch[:half]
	copy(left, items)
	right := items[half:]
	for out := 0; len(left) > 0; out++ {
		if len(right) > 0 && less(right[0], left[0]) {
			items[out] = right[0]
			right = right[1:]
		} else {
			items[out] = left[0]
			left = left[1:]
		}
	}
}
