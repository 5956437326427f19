package value

import (
	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Keeper stands behind a root whose data outlasts the world, and so can hold no handle.
type Keeper interface {
	// Writing hears that a table within the root is about to change, and may raise an error.
	Writing(L *lua.LState)
	// Refuse raises the error of a value that the root cannot hold.
	Refuse(L *lua.LState, message string)
}

// LiveKept is [Bridge.Live] for a root with a keeper, which is asked for at the first use.
func (b *Bridge) LiveKept(t *plain.Table, name string, keeper func() Keeper) lua.LValue {
	l := b.liveOf(t, nil, name)
	if l.keeper == nil {
		l.keeper = keeper()
	}
	return l.lua
}

// askKeeper comes before a write within a root that has a keeper. Bad is why the item is not plain data, or nil.
func (l *liveTable) askKeeper(L *lua.LState, keeper Keeper, key, item any, bad *NotPlain) {
	if bad == nil {
		bad = findHandle(key, item, map[*plain.Table]bool{})
	} else {
		bad.Path = pathStep(key) + bad.Path
	}
	if bad != nil {
		keeper.Refuse(L, l.path()+bad.Path+" "+bad.Problem)
	}
	keeper.Writing(L)
}

// findHandle returns the first handle in a key and its value, with its path from their table, or nil.
func findHandle(key, item any, visited map[*plain.Table]bool) *NotPlain {
	const problem = ", which means nothing in another game; keep a name, an account or an export in its place"
	if _, isHandle := key.(plain.Handle); isHandle && item != nil {
		return &NotPlain{Problem: "has a live " + plain.TypeName(key) + " as a key" + problem}
	}
	if _, isHandle := item.(plain.Handle); isHandle {
		return &NotPlain{Path: pathStep(key), Problem: "is a live " + plain.TypeName(item) + problem}
	}
	t, isTable := item.(*plain.Table)
	if !isTable || visited[t] {
		return nil
	}
	visited[t] = true
	for innerKey, inner := range t.All() {
		if bad := findHandle(innerKey, inner, visited); bad != nil {
			bad.Path = pathStep(key) + bad.Path
			return bad
		}
	}
	return nil
}
