package sandbox

import (
	"maps"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// The raw operations on tables. Unlike gopher-lua's they see through proxies,
// know sparse indexes, and free deleted keys.

// slotsPerInstruction is the price of moving or skipping list slots.
const slotsPerInstruction = bytesPerInstruction / slotBytes

// tableMaker is there because gopher-lua makes a table of a given size only through a state. The tables belong to none.
var tableMaker = lua.NewState(rootOptions)

// NewTable returns a table with room for some list items and named fields. It may be used before [Verify].
func NewTable(items, fields int) *lua.LTable { return tableMaker.CreateTable(items, fields) }

// newOrdered makes a table that owns fields, and whose order is that of keys and places, which it leaves unchanged.
func newOrdered(fields map[string]lua.LValue, keys []lua.LValue, places map[lua.LValue]int) *lua.LTable {
	table := &lua.LTable{}
	// Tables can share a clipped list of keys: it is only ever appended to.
	*peek.Storage(table) = peek.Table{Metatable: lua.LNil, Strdict: fields, Keys: slices.Clip(keys), K2i: maps.Clone(places)}
	return table
}

// RawGet returns the value of a key in a table that is no proxy. LTable.RawGet misses sparse indexes.
func RawGet(table *lua.LTable, key lua.LValue) lua.LValue {
	index, isIndex := indexed.Of(key)
	if isIndex {
		return indexed.Get(peek.Storage(table), index)
	}
	return table.RawGet(key)
}

// RawSet sets a key, which is not nil or NaN, in a table that is no proxy. LTable.RawSet would fill the gap below an index.
func RawSet(table *lua.LTable, key, value lua.LValue) {
	index, isIndex := indexed.Of(key)
	if isIndex {
		indexed.Set(peek.Storage(table), index, value)
	} else {
		setEntry(table, key, value)
	}
}

// RawLength is # for a table that is no proxy.
func RawLength(table *lua.LTable) int { return indexed.Length(peek.Storage(table)) }

// rawGet is RawGet for any table, even a proxy.
func (t *thread) rawGet(table *lua.LTable, key lua.LValue) lua.LValue {
	if p := proxyIn(table); p != nil {
		return orNil(p.Get(t.L, key))
	}
	return RawGet(table, key)
}

// item is rawGet for a position in a list.
func (t *thread) item(table *lua.LTable, index int) lua.LValue {
	if array := peek.Storage(table).Array; index >= 1 && index <= len(array) {
		return array[index-1]
	}
	return t.rawGet(table, lua.LNumber(index))
}

func (t *thread) setItem(table *lua.LTable, index int, value lua.LValue) {
	if index >= 1 && index < lua.MaxArrayIndex && proxyIn(table) == nil {
		indexed.Set(peek.Storage(table), index, value)
	} else {
		t.rawSet(table, lua.LNumber(index), value)
	}
}

// rawSet is RawSet for any table, even a proxy. It raises an error for a nil or NaN key.
func (t *thread) rawSet(table *lua.LTable, key, value lua.LValue) {
	switch key := key.(type) {
	case *lua.LNilType:
		panic(t.nilKeyFault())
	case lua.LNumber:
		if math.IsNaN(float64(key)) {
			t.raise("table index is NaN")
		}
	}
	if p := proxyIn(table); p != nil {
		p.Set(t.L, key, value)
	} else {
		RawSet(table, key, value)
	}
}

// setEntry sets or removes a key that is no index.
func setEntry(table *lua.LTable, key, value lua.LValue) {
	storage := peek.Storage(table)
	if s, ok := key.(lua.LString); ok {
		if isNil(value) {
			delete(storage.Strdict, string(s))
			return
		}
		if storage.Strdict == nil {
			storage.Strdict = map[string]lua.LValue{}
		}
		before := len(storage.Strdict)
		storage.Strdict[string(s)] = value
		if len(storage.Strdict) == before {
			return
		}
	} else {
		if isNil(value) {
			delete(storage.Dict, key)
			return
		}
		if storage.Dict == nil {
			storage.Dict = map[lua.LValue]lua.LValue{}
		}
		before := len(storage.Dict)
		storage.Dict[key] = value
		if len(storage.Dict) == before {
			return
		}
	}
	listKey(table, key)
}

// listKey gives a new key its place in the order of traversal. Lua forbids new
// keys during a traversal, so this is when deleted ones can be forgotten.
func listKey(table *lua.LTable, key lua.LValue) {
	storage := peek.Storage(table)
	if _, listed := storage.K2i[key]; listed {
		return
	}
	live := len(storage.Strdict) + len(storage.Dict) - indexed.Entries(storage)
	if storage.K2i == nil || len(storage.Keys) > 2*live+32 {
		keys := storage.Keys
		storage.Keys = make([]lua.LValue, 0, live+1)
		storage.K2i = make(map[lua.LValue]int, live)
		for _, old := range keys {
			if !isNil(table.RawGetH(old)) {
				storage.K2i[old] = len(storage.Keys)
				storage.Keys = append(storage.Keys, old)
			}
		}
	}
	storage.K2i[key] = len(storage.Keys)
	storage.Keys = append(storage.Keys, key)
}

func (t *thread) length(table *lua.LTable) int {
	if p := proxyIn(table); p != nil {
		return p.Len(t.L)
	}
	return RawLength(table)
}
