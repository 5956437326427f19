package value

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

const (
	maxNesting = 200
	// entryCost is what converting one entry costs a script, in instructions.
	entryCost = 4
)

// Unfit tells why a value is not plain data.
type Unfit struct {
	// Path leads to it from the value that was given, as in ".items[2]".
	Path    string
	Problem string
}

// conversion turns one Lua value into plain data.
type conversion struct {
	thread *lua.LState
	bridge *Bridge
	// into is the face that will hold the value, or nil for a copy.
	into   *face
	tables []converted
	index  map[*lua.LTable]int // into tables, once there are many
}

type converted struct {
	from *lua.LTable
	to   *plain.Table
	open bool // its contents are being converted
	// parent is the place of the table that first held it, counted from 1, and key where in that.
	parent int
	key    any
}

// Copy returns a deep copy of a Lua value as plain data. The bridge is nil where there is no world,
// and L may be nil when no script is running.
func (b *Bridge) Copy(L *lua.LState, v lua.LValue) (any, *Unfit) {
	c := conversion{thread: L, bridge: b}
	return c.value(v, 0)
}

// Pass returns a copy of plain data for another script: [Bridge.Fresh] of [Bridge.Copy].
func (b *Bridge) Pass(L *lua.LState, v lua.LValue) (lua.LValue, *Unfit) {
	if b.shareable(v) {
		return v, nil
	}
	if t := Bare(v); t != nil && len(t.Strdict) == 0 && !slices.ContainsFunc(t.Array, func(item lua.LValue) bool { return !b.shareable(item) }) {
		sandbox.Charge(L, entryCost*int64(len(t.Array)))
		return List(t.Array, func(item lua.LValue) lua.LValue { return item }), nil
	}
	copied, unfit := b.Copy(L, v)
	return b.Fresh(copied), unfit
}

// shareable reports whether a value is plain data that cannot be changed, and so needs no copy.
func (b *Bridge) shareable(v lua.LValue) bool {
	switch v := v.(type) {
	case lua.LBool, lua.LString:
		return true
	case lua.LNumber:
		return geom.IsFinite(float64(v))
	}
	ref := RefOf(v)
	return ref != nil && ref.Bridge == b
}

func (c *conversion) value(v lua.LValue, depth int) (any, *Unfit) {
	switch v := v.(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool:
		return bool(v), nil
	case lua.LString:
		return string(v), nil
	case lua.LNumber:
		if geom.IsFinite(float64(v)) {
			return float64(v), nil
		}
		return nil, &Unfit{Problem: "is " + sandbox.FormatNumber(float64(v)) + ", and only finite numbers are plain data"}
	case *lua.LTable:
		return c.table(v, depth)
	case *lua.LUserData:
		if vector, ok := VectorOf(v); ok && vector.IsFinite() {
			return vector, nil
		} else if ok {
			return nil, &Unfit{Problem: "is " + FormatVector(vector) + ", and only finite vectors are plain data"}
		}
		if ref := RefOf(v); ref != nil && ref.Bridge == c.bridge {
			return ref.Handle, nil
		} else if ref != nil {
			return nil, &Unfit{Problem: "belongs to another world; each test has a world of its own"}
		}
	}
	return nil, &Unfit{Problem: "is " + Describe(v) + ", which is not plain data; use booleans, numbers, strings, vectors, entities and tables"}
}

func (c *conversion) key(v lua.LValue) (any, *Unfit) {
	if _, isVector := VectorOf(v); isVector || v.Type() == lua.LTTable {
		return nil, &Unfit{Problem: "has " + Describe(v) + " as a key; use a number, string, boolean or entity"}
	}
	key, unfit := c.value(v, 0)
	if unfit != nil {
		unfit.Problem = "has a key that " + unfit.Problem
	}
	return key, unfit
}

func (c *conversion) table(t *lua.LTable, depth int) (any, *Unfit) {
	const cyclic = "holds itself, and plain data cannot have a cycle"
	if proxy := sandbox.ProxyOf(t); proxy != nil {
		backed, ok := proxy.(backed)
		if !ok {
			return nil, &Unfit{Problem: "is not plain data; if it is a feature's exports, call them with a dot and not a colon"}
		}
		f := backed.face(c.thread)
		switch {
		case f.bridge != c.bridge && holdsHandle(f.table, map[*plain.Table]bool{}):
			return nil, &Unfit{Problem: "belongs to another world; each test has a world of its own"}
		case c.into == nil || f.home != c.into.home:
			c.holds(f.table, nil, map[*plain.Table]bool{})
			return f.table.Copy(), nil
		case c.holds(f.table, c.into.table, map[*plain.Table]bool{}):
			return nil, &Unfit{Problem: cyclic}
		}
		return f.table, nil
	}
	if seen := c.seen(t); seen != nil && seen.open {
		return nil, &Unfit{Problem: cyclic}
	} else if seen != nil {
		return seen.to, nil
	}
	if t.Metatable != nil && t.Metatable != lua.LNil {
		return nil, &Unfit{Problem: "has a metatable, so it is not plain data; store its fields in a bare table"}
	}
	if depth > maxNesting {
		return nil, &Unfit{Problem: fmt.Sprintf("is nested more than %d deep", maxNesting)}
	}

	at, to := len(c.tables), &plain.Table{}
	if c.tables = append(c.tables, converted{from: t, to: to, open: true}); c.index != nil {
		c.index[t] = at
	}
	for k, v := range Pairs(nil, t) {
		c.charge(entryCost)
		c.chargeFor(copyingTables, to.Size()/256)
		key, unfit := c.key(k)
		if unfit != nil {
			return nil, unfit
		}
		child := len(c.tables)
		item, unfit := c.value(v, depth+1)
		if unfit != nil {
			unfit.Path = step(key) + unfit.Path
			return nil, unfit
		}
		if to.Set(key, item); child < len(c.tables) {
			c.tables[child].parent, c.tables[child].key = at+1, key
		}
	}
	c.tables[at].open = false
	return to, nil
}

func (c *conversion) seen(t *lua.LTable) *converted {
	const few = 8
	if c.index == nil && len(c.tables) > few {
		c.index = map[*lua.LTable]int{}
		for i := range c.tables {
			c.index[c.tables[i].from] = i
		}
	}
	if i, ok := c.index[t]; ok {
		return &c.tables[i]
	}
	for i := 0; c.index == nil && i < len(c.tables); i++ {
		if c.tables[i].from == t {
			return &c.tables[i]
		}
	}
	return nil
}

// holds reports whether a table is, or contains, another. It charges for the walk.
func (c *conversion) holds(t, inner *plain.Table, visited map[*plain.Table]bool) bool {
	if t == inner {
		return true
	}
	c.charge(t.Size())
	for _, v := range t.All() {
		if child, ok := v.(*plain.Table); ok && !visited[child] {
			if visited[child] = true; c.holds(child, inner, visited) {
				return true
			}
		}
	}
	return false
}

// holdsHandle reports whether a table has, at any depth, something that only its own world understands.
func holdsHandle(t *plain.Table, visited map[*plain.Table]bool) bool {
	visited[t] = true
	for key, v := range t.All() {
		_, keyed := key.(plain.Handle)
		_, held := v.(plain.Handle)
		if child, ok := v.(*plain.Table); keyed || held || ok && !visited[child] && holdsHandle(child, visited) {
			return true
		}
	}
	return false
}

func (c *conversion) charge(instructions int) {
	if c.thread != nil {
		sandbox.Charge(c.thread, int64(instructions))
	}
}

func (c *conversion) chargeFor(work *sandbox.Work, instructions int) {
	if c.thread != nil {
		sandbox.ChargeFor(c.thread, work, int64(instructions))
	}
}

// The work that costs more for each key as a table grows.
var (
	changingKeys = &sandbox.Work{
		What: "adding and removing keys of a large table in state or a component", Cure: "split it into smaller tables",
	}
	copyingTables = &sandbox.Work{
		What: "copying a large table into state, a component or a payload", Cure: "split it into smaller tables",
	}
)

// step writes a key as a part of a path.
func step(key any) string {
	switch key := key.(type) {
	case string:
		return fmt.Sprintf(".%.40s", key)
	case float64:
		return "[" + sandbox.FormatNumber(key) + "]"
	}
	return fmt.Sprintf("[%v]", key)
}
