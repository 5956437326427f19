package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/indexed"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
)

// Foretell gives the results that a metatable's __index, made by Func, has for some names whatever the object.
// Scripts then get those without a call. No script may be given the table of results.
func Foretell(metatable, results *lua.LTable) {
	metatable.RawGetString("__index").(*lua.LFunction).Env, results.Metatable = results, lua.LTrue
}

// Foretold returns what [Foretell] gave as the result of an __index for a key, or else lua.LNil.
func Foretold(index *lua.LFunction, key lua.LValue) lua.LValue {
	if index.Env == nil || !isForetold(index.Env) {
		return lua.LNil
	}
	return index.Env.RawGet(key)
}

// isForetold tells such results from a function's globals, by a metatable that no script can set.
func isForetold(env *lua.LTable) bool {
	_, marked := env.Metatable.(lua.LBool)
	return marked
}

// field returns object[key], or a Go nil if that takes a call, a long chain of metatables or an unusual key.
func field(object, key lua.LValue) lua.LValue {
	name, named := key.(lua.LString)
	if !named {
		return slot(object, key)
	}
	for range 4 {
		if table, ok := object.(*lua.LTable); ok {
			if v := peek.Storage(table).Strdict[string(name)]; v != nil {
				return v
			}
			if isNil(table.Metatable) {
				return lua.LNil
			}
		}
		if object = eventsOf(object)["__index"]; object == nil {
			break
		}
		if fn, ok := object.(*lua.LFunction); ok && fn.Env != nil && isForetold(fn.Env) {
			return peek.Storage(fn.Env).Strdict[string(name)]
		}
	}
	return nil
}

// eventsOf returns the fields of the metatable of a table or userdata, and nil for anything else.
func eventsOf(object lua.LValue) map[string]lua.LValue {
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

// slot returns object[key] for an index, if no metatable has a say, and else a Go nil.
func slot(object, key lua.LValue) lua.LValue {
	table, isTable := object.(*lua.LTable)
	index, isIndex := indexed.Of(key)
	if !isTable || !isIndex {
		return nil
	}
	inside := peek.Storage(table)
	if index <= len(inside.Array) && !isNil(inside.Array[index-1]) {
		return inside.Array[index-1]
	}
	if isNil(table.Metatable) {
		return indexed.Get(inside, index)
	}
	return nil
}

// setField does object[key] = value if the key is a string, no metamethod has a say, and the table has had a key before.
func setField(object, key, value lua.LValue) bool {
	table, isTable := object.(*lua.LTable)
	name, named := key.(lua.LString)
	if !isTable || !named || value == nil {
		return false
	}
	inside := peek.Storage(table)
	if inside.Strdict == nil || inside.K2i == nil || !isNil(inside.Metatable) && inside.Strdict[string(name)] == nil {
		return false
	}
	if isNil(value) {
		delete(inside.Strdict, string(name))
		return true
	}
	before := len(inside.Strdict)
	if inside.Strdict[string(name)] = value; len(inside.Strdict) > before {
		if _, listed := inside.K2i[key]; !listed {
			inside.K2i[key], inside.Keys = len(inside.Keys), append(inside.Keys, key)
		}
	}
	return true
}
