package sandbox

import (
	"iter"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// A traversal gives a table's indexes in ascending order, then its other keys in the order they were added.

// RawNext is Lua's next for a table that is no proxy, and a key that it has given. LTable.Next misses sparse indexes.
func RawNext(table *lua.LTable, key lua.LValue) (k, v lua.LValue) {
	storage := peek.Storage(table)
	after, isIndex := indexed.Of(key)
	from := 0
	if isIndex || isNil(key) {
		index, _ := indexed.Next(storage, after)
		if index > 0 {
			return boxInt(index), indexed.Get(storage, index)
		}
	} else {
		from = storage.K2i[key] + 1
	}
	_, k, v = nextEntry(storage, from)
	return k, v
}

// RawPairs yields the entries of a table that is no proxy. It adds to skipped the removed keys that it passes.
func RawPairs(table *lua.LTable, skipped *int) iter.Seq2[lua.LValue, lua.LValue] {
	storage := peek.Storage(table)
	return func(yield func(k, v lua.LValue) bool) {
		for after := 0; ; {
			index, holes := indexed.Next(storage, after)
			*skipped += holes
			if index == 0 {
				break
			}
			if !yield(boxInt(index), indexed.Get(storage, index)) {
				return
			}
			after = index
		}
		for from := 0; ; {
			place, k, v := nextEntry(storage, from)
			*skipped += place - from
			if isNil(k) || !yield(k, v) {
				return
			}
			from = place + 1
		}
	}
}

// next is RawNext for scripts: it sees through proxies, charges for the removed keys that it passes, and refuses an unknown key.
func (t *thread) next(table *lua.LTable, key lua.LValue) (k, v lua.LValue) {
	if p := proxyIn(table); p != nil {
		k, v = p.Next(t.L, key)
		return orNil(k), orNil(v)
	}
	storage := peek.Storage(table)
	after, isIndex := indexed.Of(key)
	from := 0
	if isIndex || isNil(key) {
		index, holes := indexed.Next(storage, after)
		t.chargeFor(skippingRemovedKeys, int64(holes/slotsPerInstruction))
		if index > 0 {
			return boxInt(index), indexed.Get(storage, index)
		}
	} else {
		from = t.placeOf(storage, key) + 1
	}
	t.cursor, k, v = nextEntry(storage, from)
	t.chargeFor(skippingRemovedKeys, int64(t.cursor-from))
	return k, v
}

// placeOf returns where a key that is no index stands among a table's Keys.
func (t *thread) placeOf(storage *peek.Table, key lua.LValue) int {
	if t.cursor < len(storage.Keys) && peek.Identical(storage.Keys[t.cursor], key) {
		return t.cursor
	}
	place, listed := storage.K2i[key]
	if !listed {
		t.raise("invalid key to 'next': do not add keys to a table while looping over it")
	}
	return place
}

// nextEntry returns the first of a table's Keys from a place on that has a value. At their end it returns lua.LNil.
func nextEntry(storage *peek.Table, from int) (place int, k, v lua.LValue) {
	for place = from; place < len(storage.Keys); place++ {
		k = storage.Keys[place]
		if s, ok := k.(lua.LString); ok {
			v = storage.Strdict[string(s)]
		} else {
			v = storage.Dict[k]
		}
		if v != nil {
			return place, k, v
		}
	}
	return place, lua.LNil, lua.LNil
}
