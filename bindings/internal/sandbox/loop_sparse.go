package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// The instructions that gopher-lua would get wrong, because it cannot see sparse indexes. A case that
// ends in a metamethod or a fault is still left to it, since no such index was on the way there.

// tableFor follows a chain of __index or __newindex, and returns the first table that has the index, or else the last.
// It returns nil if the chain ends in a function, or in anything else that is no table.
func (t *thread) tableFor(object lua.LValue, event string, index int) *lua.LTable {
	for range lua.MaxTableGetLoop {
		table, isTable := object.(*lua.LTable)
		if isTable && (isNil(table.Metatable) || !isNil(indexed.Get(peek.Storage(table), index))) {
			return table
		}
		object = t.metamethod(object, event)
		if isNil(object) {
			return table
		}
		if object.Type() == lua.LTFunction {
			return nil
		}
	}
	return nil
}

// getIndex returns object[key] if the key is an index and that takes no call, and else a Go nil.
func (t *thread) getIndex(object, key lua.LValue) lua.LValue {
	index, isIndex := indexed.Of(key)
	if !isIndex {
		return nil
	}
	table := t.tableFor(orNil(object), "__index", index)
	if table == nil {
		return nil
	}
	return indexed.Get(peek.Storage(table), index)
}

// setIndex does object[key] = value if the key is an index and that takes no call.
func (t *thread) setIndex(object, key, value lua.LValue) outcome {
	index, isIndex := indexed.Of(key)
	if !isIndex {
		return declined
	}
	table := t.tableFor(orNil(object), "__newindex", index)
	if table == nil {
		return declined
	}
	indexed.Set(peek.Storage(table), index, orNil(value))
	return handled
}

// sparseLength returns #object for a table with sparse indexes and no __len, and else a Go nil.
func sparseLength(object lua.LValue) lua.LValue {
	table, isTable := object.(*lua.LTable)
	if !isTable || indexed.Entries(peek.Storage(table)) == 0 {
		return nil
	}
	if _, hasOwn := metamethodsOf(table)["__len"].(*lua.LFunction); hasOwn {
		return nil
	}
	return boxInt(RawLength(table))
}

// prepareList comes before a constructor stores its list items in the table in register a. They replace
// what its keys gave the same indexes, as in { [2] = "x", "a", "b" }, so those must be in the array by then.
func (t *thread) prepareList(i peek.Instruction, a int) {
	storage := peek.Storage(t.machine.Array[a].(*lua.LTable))
	if indexed.Entries(storage) == 0 {
		return
	}
	count := i.B()
	if count == 0 {
		count = t.machine.Top - a - 1
	}
	indexed.Extend(storage, (i.C()-1)*lua.FieldsPerFlush+count)
}

// setResult finishes an instruction whose result goes in register a, unless that is a Go nil.
func (t *thread) setResult(a int, result lua.LValue) outcome {
	if result == nil {
		return declined
	}
	t.machine.Set(a, result)
	return handled
}
