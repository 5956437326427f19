package value

import (
	"fmt"
	"iter"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox/peek"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// NewTable returns a table with room for some list items and named fields.
func NewTable(items, fields int) *lua.LTable { return sandbox.NewTable(items, fields) }

// List returns a Lua list of converted items.
func List[T any](items []T, convert func(T) lua.LValue) *lua.LTable {
	list := NewTable(len(items), 0)
	for i, item := range items {
		list.RawSetInt(i+1, convert(item))
	}
	return list
}

// Strings returns a Lua list of strings.
func Strings(items []string) *lua.LTable {
	return List(items, func(s string) lua.LValue { return lua.LString(s) })
}

// Record returns a table of the given names and values, in turn. A value is plain data, an int or a Lua value.
// Empty strings and the zero entity are left out.
func (b *Bridge) Record(namesAndValues ...any) *lua.LTable {
	t := NewTable(0, len(namesAndValues)/2)
	for i := 0; i < len(namesAndValues); i += 2 {
		var v lua.LValue
		switch given := namesAndValues[i+1].(type) {
		case lua.LValue:
			v = given
		case int:
			v = lua.LNumber(given)
		default:
			v = b.Fresh(given)
		}
		if v != lua.LNil && v != lua.LString("") {
			t.RawSetString(namesAndValues[i].(string), v)
		}
	}
	return t
}

// Pairs yields the keys and values of a table or a proxy. L may be nil unless it is a proxy.
func Pairs(L *lua.LState, t *lua.LTable) iter.Seq2[lua.LValue, lua.LValue] {
	return func(yield func(lua.LValue, lua.LValue) bool) {
		key, v := next(L, t, lua.LNil)
		for key != nil && key != lua.LNil {
			if !yield(key, v) {
				return
			}
			key, v = next(L, t, key)
		}
	}
}

func next(L *lua.LState, t *lua.LTable, key lua.LValue) (lua.LValue, lua.LValue) {
	if proxy := sandbox.ProxyOf(t); proxy != nil {
		return proxy.Next(L, key)
	}
	return sandbox.RawNext(t, key)
}

// Bare returns the storage of a table that has no metatable, and no key but names and positions.
// For any other value it returns nil.
func Bare(v lua.LValue) *peek.Table {
	if t, ok := v.(*lua.LTable); ok && t.Metatable == lua.LNil && len(peek.Storage(t).Dict) == 0 {
		return peek.Storage(t)
	}
	return nil
}

// Describe names a value for a message: `the string "fast"`, `a table`.
func Describe(v lua.LValue) string {
	switch v := v.(type) {
	case *lua.LNilType:
		return "nil"
	case lua.LBool:
		return v.String()
	case lua.LNumber:
		return "the number " + sandbox.FormatNumber(float64(v))
	case lua.LString:
		return fmt.Sprintf("the string %.60q", string(v))
	case *lua.LUserData:
		switch inner := v.Value.(type) {
		case *geom.Vec3:
			return FormatVector(*inner)
		case *Ref:
			if e, ok := inner.Handle.(def.Entity); ok {
				return e.String()
			}
			return "a handle"
		case fmt.Stringer:
			return inner.String()
		}
	}
	return "a " + sandbox.TypeName(v)
}

// Protected returns a metatable that scripts cannot reach, so that all states may share it. getmetatable gives the name.
func Protected(name string, events map[string]lua.LGFunction) *lua.LTable {
	t := NewTable(0, len(events)+1)
	t.RawSetString("__metatable", lua.LString(name))
	for _, event := range slices.Sorted(maps.Keys(events)) {
		t.RawSetString(event, sandbox.Func(events[event]))
	}
	return t
}

// DidYouMean returns "; did you mean …?" for a near miss, or "".
func DidYouMean(word string, candidates []string) string {
	if match := def.Suggest(word, candidates); match != "" {
		return fmt.Sprintf("; did you mean %q?", match)
	}
	return ""
}
