package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// The quick ways to read and write a field, which the interpreter loop tries before it turns to gopher-lua.

// SetFixedFields lists the names for which a metatable's __index, made by Func, gives the same value whatever the object.
// Scripts then get those, which are usually methods, without a call. No script may be given the table of fields.
func SetFixedFields(metatable, fields *lua.LTable) {
	// A Go function has no use for its Env, so the fields are kept there.
	metatable.RawGetString("__index").(*lua.LFunction).Env = fields
	fields.Metatable = lua.LTrue
}

// FixedField returns what [SetFixedFields] listed for an __index under a key, or else lua.LNil.
func FixedField(index *lua.LFunction, key lua.LValue) lua.LValue {
	if index.Env == nil || !isFixedFields(index.Env) {
		return lua.LNil
	}
	return index.Env.RawGet(key)
}

// isFixedFields tells a table of fixed fields from a function's globals, by a metatable that no script can set.
func isFixedFields(env *lua.LTable) bool {
	_, marked := env.Metatable.(lua.LBool)
	return marked
}

// getField returns object[key], or a Go nil if that takes a call, a long chain of metatables or an unusual key.
func getField(object, key lua.LValue) lua.LValue {
	name, named := key.(lua.LString)
	if !named {
		return getItem(object, key)
	}
	const longestChain = 4
	for range longestChain {
		if table, ok := object.(*lua.LTable); ok {
			if v := peek.Storage(table).Strdict[string(name)]; v != nil {
				return v
			}
			if isNil(table.Metatable) {
				return lua.LNil
			}
		}
		object = metamethodsOf(object)["__index"]
		if object == nil {
			break
		}
		if fn, ok := object.(*lua.LFunction); ok && fn.Env != nil && isFixedFields(fn.Env) {
			return peek.Storage(fn.Env).Strdict[string(name)]
		}
	}
	return nil
}

// metamethodsOf returns the fields of the metatable of a table or userdata, and nil for anything else.
func metamethodsOf(object lua.LValue) map[string]lua.LValue {
	var meta lua.LValue
	switch object := object.(type) {
	case *lua.LTable:
		meta = object.Metatable
	case *lua.LUserData:
		meta = object.Metatable
	}
	if events, ok := meta.(*lua.LTable); ok {
		return peek.Storage(events).Strdict
	}
	return nil
}

// getItem returns object[key] for an index, if no metatable has a say, and else a Go nil.
func getItem(object, key lua.LValue) lua.LValue {
	table, isTable := object.(*lua.LTable)
	index, isIndex := indexed.Of(key)
	if !isTable || !isIndex {
		return nil
	}
	storage := peek.Storage(table)
	if index <= len(storage.Array) && !isNil(storage.Array[index-1]) {
		return storage.Array[index-1]
	}
	if isNil(table.Metatable) {
		return indexed.Get(storage, index)
	}
	return nil
}

// setField does object[key] = value if the key is a string, no metamethod has a say, and the table has had a key before.
// It reports whether it did.
func (s *State) setField(object, key, value lua.LValue) bool {
	table, isTable := object.(*lua.LTable)
	name, named := key.(lua.LString)
	if !isTable || !named || value == nil || s.isFrozenGlobals(table) {
		return false
	}
	storage := peek.Storage(table)
	if storage.Strdict == nil || storage.K2i == nil || !isNil(storage.Metatable) && storage.Strdict[string(name)] == nil {
		return false
	}
	if isNil(value) {
		delete(storage.Strdict, string(name))
		return true
	}
	before := len(storage.Strdict)
	storage.Strdict[string(name)] = value
	if len(storage.Strdict) > before {
		if _, listed := storage.K2i[key]; !listed {
			storage.K2i[key] = len(storage.Keys)
			storage.Keys = append(storage.Keys, key)
		}
	}
	return true
}
