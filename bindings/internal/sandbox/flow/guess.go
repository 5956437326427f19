package flow

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// guess is the tables and functions that a value may be. Nil stands for a value of which nothing is known.
type guess struct {
	tables    []*lua.LTable
	functions []*function
	// lazy marks a table of a module that no one has required yet. It has only the fields that reading the module set.
	lazy bool
	// fields holds the guesses for its keys so far. The key nil stands for any.
	fields map[lua.LValue]*guess

	// Only a search has the rest.
	texts  []Text
	drafts []*draft
	// isOfGame marks what the game gave, such as an entity or a payload. That holds no functions of the script's.
	isOfGame bool
}

var nothing = &guess{}

func (g *guess) orEmpty() *guess {
	if g == nil {
		return nothing
	}
	return g
}

// function is a Go function, a Lua function that exists, or one that the code being read would make.
type function struct {
	// value is nil for one that would be made, which has captured instead.
	value    *lua.LFunction
	captured []slot
	// proto is nil for a Go function.
	proto   *lua.FunctionProto
	globals *lua.LTable
}

// slot is the content of a variable.
type slot struct {
	guess *guess
	// name is how the code got the value, as in "cache.rows".
	name string
	// constant is set if the function itself gave it nil, a string or a number.
	constant lua.LValue
	// method is the name that it was looked up by, if it is a method of an unknown object.
	method string
}

// guessOf returns the same guess for the same value. State, payloads and the like are proxies, and are no concern.
func (x *explorer) guessOf(v lua.LValue) *guess {
	if g := x.guesses[v]; g != nil {
		return g
	}
	g := &guess{}
	switch v := v.(type) {
	case *lua.LTable:
		if sandbox.ProxyOf(v) != nil {
			return nil
		}
		g.tables = []*lua.LTable{v}
	case *lua.LFunction:
		g.functions = []*function{{value: v, proto: v.Proto, globals: v.Env}}
	case lua.LString:
		if x.search == nil {
			return nil
		}
		g.texts = []Text{{Value: string(v), Certainty: Likely}}
	default:
		return nil
	}
	x.guesses[v] = g
	return g
}

// field returns what an object may hold at a key, or at any key for nil.
func (x *explorer) field(object *guess, key lua.LValue) *guess {
	if object == nil {
		return nil
	}
	if x.search != nil {
		return x.searchField(object, key)
	}
	return x.storedField(object, key)
}

// storedField is field for the tables that exist, and for lazy ones.
func (x *explorer) storedField(object *guess, key lua.LValue) *guess {
	g, known := object.fields[key]
	if known || object.lazy {
		return g
	}
	var found []lua.LValue
	for _, table := range object.tables {
		if key != nil {
			found = append(found, lookUp(table, key))
			continue
		}
		for k, v := sandbox.RawNext(table, lua.LNil); k != lua.LNil; k, v = sandbox.RawNext(table, k) {
			found = append(found, v)
		}
	}
	x.steps += len(found)
	g = x.oneOf(found)
	object.remember(key, g)
	return g
}

func (g *guess) remember(key lua.LValue, content *guess) {
	if g.fields == nil {
		g.fields = map[lua.LValue]*guess{}
	}
	g.fields[key] = content
}

// oneOf keeps all the functions among some values, and a sample of the tables: the rows of a long list are alike.
func (x *explorer) oneOf(values []lua.LValue) *guess {
	const mostTables = 32
	if len(values) == 1 {
		return x.guessOf(values[0])
	}
	all := &guess{}
	for _, v := range values {
		if v.Type() == lua.LTFunction || len(all.tables) < mostTables {
			one := x.guessOf(v).orEmpty()
			all.tables = append(all.tables, one.tables...)
			all.functions = append(all.functions, one.functions...)
			all.texts = append(all.texts, one.texts...)
		}
	}
	if all.tables == nil && all.functions == nil && all.texts == nil {
		return nil
	}
	return all
}

// lookUp is table[key], as far as that takes no call.
func lookUp(table *lua.LTable, key lua.LValue) lua.LValue {
	const longestChain = 16
	for range longestChain {
		if v := sandbox.RawGet(table, key); v != lua.LNil {
			return v
		}
		switch next := event(table, "__index").(type) {
		case *lua.LTable:
			table = next
		case *lua.LFunction:
			return sandbox.FixedField(next, key)
		default:
			return lua.LNil
		}
	}
	return lua.LNil
}

// event returns a field of a table's metatable, or lua.LNil.
func event(table *lua.LTable, name string) lua.LValue {
	if metatable, ok := table.Metatable.(*lua.LTable); ok {
		return metatable.RawGetString(name)
	}
	return lua.LNil
}

// keeps reports whether a value assigned to a key would stay in a table that loading made, and not go to a __newindex.
func (g *guess) keeps(key lua.LValue) bool {
	return g.lazy || slices.ContainsFunc(g.tables, func(table *lua.LTable) bool {
		return event(table, "__newindex") == lua.LNil || key != nil && sandbox.RawGet(table, key) != lua.LNil
	})
}
