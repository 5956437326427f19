package api

import (
	"cmp"
	"iter"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// opaque is the text of a value that has nothing inside it to show.
type opaque string

// unwrap returns what stands behind a value: plain data, an opaque, a *lua.LTable that is no proxy, or a *schema.Node
// that has children. It reads past proxies, since asking one may raise an error, or make a table live.
func (f *formatter) unwrap(v any) any {
	switch v := v.(type) {
	case *lua.LNilType:
		return nil
	case lua.LBool:
		return bool(v)
	case lua.LNumber:
		return float64(v)
	case lua.LString:
		return string(v)
	case *lua.LTable:
		return f.unwrapTable(v)
	case *lua.LUserData:
		return f.unwrapUserData(v)
	case lua.LValue:
		return opaque("<" + sandbox.TypeName(v) + ">")
	case *schema.Callback:
		return opaque("<function>")
	case *schema.Node:
		if v.Value != nil {
			return f.unwrap(v.Value)
		}
	}
	return v
}

func (f *formatter) unwrapTable(t *lua.LTable) any {
	if live := value.Behind(t); live != nil {
		return live
	}
	if value.IsDeferred(t) {
		if !f.script.inPlay() {
			return opaque("<state, which is there only in play>")
		}
		return cmp.Or(f.script.Host.World.State(f.script.Feature), &plain.Table{})
	}
	if x, ok := sandbox.ProxyOf(t).(*exports); ok {
		if _, active := x.viewer.Host.Features.Exports(x.feature); !active {
			return opaque("<exports of " + x.feature + ", which is not active>")
		}
		return f.unwrap(cmp.Or(x.node(nil), &schema.Node{}))
	}
	// The table of an [Object], such as world, is empty, and its members are in its metatable.
	if meta, ok := t.Metatable.(*lua.LTable); ok {
		name, isNamed := meta.RawGetString("__metatable").(lua.LString)
		index, _ := meta.RawGetString("__index").(*lua.LFunction)
		if isNamed && index != nil && index.IsG {
			return opaque("<" + string(name) + ">")
		}
	}
	return t
}

func (f *formatter) unwrapUserData(u *lua.LUserData) any {
	if vector, ok := value.VectorOf(u); ok {
		return vector
	}
	switch inner := u.Value.(type) {
	case *value.Ref:
		if f.script == nil || inner.Bridge != f.script.Host.Bridge {
			return opaque(handleName(inner.Handle) + " (of another world)")
		}
		return inner.Handle
	case *context:
		return opaque("<ctx of " + cmp.Or(inner.Ability, "a task") + ">")
	case *execution:
		return opaque("<ctx of " + inner.Effect + ">")
	}
	return opaque("<" + value.Describe(u) + ">")
}

// entry is a key that is unwrapped, and a value that is not yet.
type entry struct{ key, value any }

// entries returns the items of a table's list, and its other entries in the order of their keys. Of a table that is
// too large to show, it takes the first that pairs would give.
func (f *formatter) entries(t any) (list, keyed []entry, hasMore bool) {
	if f.workLeft() <= 0 {
		return nil, nil, true
	}
	for key, v := range f.pairs(t) {
		f.work++
		if f.workLeft() < 0 || len(list) > f.room() || len(keyed) > max(f.width, leastWork/4) {
			hasMore = true
			break
		}
		e := entry{key: f.unwrap(key), value: v}
		if e.key == float64(len(list)+1) {
			list = append(list, e)
		} else {
			keyed = append(keyed, e)
		}
	}
	slices.SortStableFunc(keyed, func(a, b entry) int { return compareKeys(a.key, b.key) })
	return list, keyed, hasMore
}

func (f *formatter) pairs(t any) iter.Seq2[any, any] {
	if data, ok := t.(*plain.Table); ok {
		return data.All()
	}
	return func(yield func(any, any) bool) {
		switch t := t.(type) {
		case *schema.Node:
			for _, child := range t.Children {
				if !yield(child.Key, child) {
					return
				}
			}
		case *lua.LTable:
			for key, v := range sandbox.RawPairs(t, &f.work) {
				if !yield(key, v) {
					return
				}
			}
		}
	}
}

// compareKeys orders keys as those of plain data are. Tables and functions come last, and keep their order.
func compareKeys(a, b any) int {
	x, y := sortKeyOf(a), sortKeyOf(b)
	return cmp.Or(cmp.Compare(x.rank, y.rank), cmp.Compare(x.text, y.text), cmp.Compare(x.number, y.number))
}

type sortKey struct {
	rank   int
	text   string
	number float64
}

func sortKeyOf(key any) sortKey {
	switch key := key.(type) {
	case float64:
		if key >= 1 && key == math.Floor(key) {
			return sortKey{rank: 0, number: key}
		}
		return sortKey{rank: 1, number: key}
	case string:
		return sortKey{rank: 2, text: key}
	case bool:
		if key {
			return sortKey{rank: 3, number: 1}
		}
		return sortKey{rank: 3}
	case plain.Handle:
		kind, serial := key.Identity()
		return sortKey{rank: 4, text: kind, number: float64(serial)}
	}
	return sortKey{rank: 5}
}
