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
	// maxNesting is how deep the tables of plain data may be.
	maxNesting = 200
	// entryCost is what converting one entry costs a script, in instructions.
	entryCost = 4
	// keysPerInstruction prices the work that grows with a table: a new key costs one more instruction for so many old ones.
	keysPerInstruction = 256
)

// NotPlain tells why a value is not plain data.
type NotPlain struct {
	// Path leads to it from the value that was given, as in ".items[2]".
	Path string
	// Problem completes a sentence whose subject is the value.
	Problem string
}

// The problems that are found in more than one place.
const (
	problemCycle      = "holds itself, and plain data cannot have a cycle"
	problemOtherWorld = "belongs to another world; each test has a world of its own"
)

// conversion turns one Lua value into plain data.
type conversion struct {
	// thread is charged for the work. It is nil when no script is running.
	thread *lua.LState
	bridge *Bridge
	// into is the live table that will hold the value, or nil for a copy.
	into *liveTable
	// tables holds the ordinary Lua tables that have been met, each before those inside it.
	tables []converted
	index  map[*lua.LTable]int // into tables, once there are many
}

// converted is an ordinary Lua table and its plain counterpart.
type converted struct {
	from *lua.LTable
	to   *plain.Table
	open bool // its contents are being converted
	// parent is the place in conversion.tables of the table that first held it, counted from 1, and key is its key there.
	// The outermost table has 0.
	parent int
	key    any
}

// Copy returns a deep copy of a Lua value as plain data. The bridge is nil where there is no world,
// and L may be nil when no script is running.
func (b *Bridge) Copy(L *lua.LState, v lua.LValue) (any, *NotPlain) {
	c := conversion{thread: L, bridge: b}
	return c.value(v, 0)
}

// Pass returns a copy of plain data for another script. It is [Bridge.Fresh] of [Bridge.Copy], but quicker for
// scalars and lists of them.
func (b *Bridge) Pass(L *lua.LState, v lua.LValue) (lua.LValue, *NotPlain) {
	if b.shareable(v) {
		return v, nil
	}
	needsCopy := func(item lua.LValue) bool { return !b.shareable(item) }
	t := Bare(v)
	if t != nil && len(t.Strdict) == 0 && !slices.ContainsFunc(t.Array, needsCopy) {
		sandbox.Charge(L, entryCost*int64(len(t.Array)))
		return List(t.Array, func(item lua.LValue) lua.LValue { return item }), nil
	}
	copied, bad := b.Copy(L, v)
	return b.Fresh(copied), bad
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

// value converts any value, which is inside depth tables.
func (c *conversion) value(v lua.LValue, depth int) (any, *NotPlain) {
	switch v := v.(type) {
	case *lua.LNilType:
		return nil, nil
	case lua.LBool:
		return bool(v), nil
	case lua.LString:
		return string(v), nil
	case lua.LNumber:
		if !geom.IsFinite(float64(v)) {
			return nil, &NotPlain{Problem: "is " + sandbox.FormatNumber(float64(v)) + ", and only finite numbers are plain data"}
		}
		return float64(v), nil
	case *lua.LTable:
		if proxy := sandbox.ProxyOf(v); proxy != nil {
			return c.proxy(proxy)
		}
		return c.table(v, depth)
	case *lua.LUserData:
		if vector, ok := VectorOf(v); ok {
			if !vector.IsFinite() {
				return nil, &NotPlain{Problem: "is " + FormatVector(vector) + ", and only finite vectors are plain data"}
			}
			return vector, nil
		}
		if ref := RefOf(v); ref != nil {
			if ref.Bridge != c.bridge {
				return nil, &NotPlain{Problem: problemOtherWorld}
			}
			return ref.Handle, nil
		}
	}
	const allowed = "booleans, numbers, strings, vectors, entities and tables"
	return nil, &NotPlain{Problem: "is " + Describe(v) + ", which is not plain data; use " + allowed}
}

// key converts a key. The subject of its problem is the table.
func (c *conversion) key(v lua.LValue) (any, *NotPlain) {
	_, isVector := VectorOf(v)
	if isVector || v.Type() == lua.LTTable {
		return nil, &NotPlain{Problem: "has " + Describe(v) + " as a key; use a number, string, boolean or entity"}
	}
	key, bad := c.value(v, 0)
	if bad != nil {
		bad.Problem = "has a key that " + bad.Problem
	}
	return key, bad
}

// proxy converts a live table, which is shared if it stays within its root and is otherwise copied.
func (c *conversion) proxy(proxy sandbox.Proxy) (any, *NotPlain) {
	world, ok := proxy.(worldProxy)
	if !ok {
		return nil, &NotPlain{Problem: "is not plain data; if it is a feature's exports, call them with a dot and not a colon"}
	}
	live := world.resolve(c.thread)
	if live.bridge != c.bridge && holdsHandle(live.table, map[*plain.Table]bool{}) {
		return nil, &NotPlain{Problem: problemOtherWorld}
	}
	if c.into == nil || live.root != c.into.root {
		c.holds(live.table, nil, map[*plain.Table]bool{}) // finds nothing, and so charges for all that is copied
		return live.table.Copy(), nil
	}
	if c.holds(live.table, c.into.table, map[*plain.Table]bool{}) {
		return nil, &NotPlain{Problem: problemCycle}
	}
	return live.table, nil
}

// table converts an ordinary Lua table. One that is reached twice has one counterpart.
func (c *conversion) table(t *lua.LTable, depth int) (any, *NotPlain) {
	if seen := c.seen(t); seen != nil {
		if seen.open {
			return nil, &NotPlain{Problem: problemCycle}
		}
		return seen.to, nil
	}
	if t.Metatable != nil && t.Metatable != lua.LNil {
		return nil, &NotPlain{Problem: "has a metatable, so it is not plain data; store its fields in a bare table"}
	}
	if depth > maxNesting {
		return nil, &NotPlain{Problem: fmt.Sprintf("is nested more than %d deep", maxNesting)}
	}

	at := len(c.tables)
	to := &plain.Table{}
	c.tables = append(c.tables, converted{from: t, to: to, open: true})
	if c.index != nil {
		c.index[t] = at
	}
	for k, v := range Pairs(nil, t) {
		c.charge(entryCost)
		c.chargeFor(copyingTables, to.Size()/keysPerInstruction)
		key, bad := c.key(k)
		if bad != nil {
			return nil, bad
		}
		child := len(c.tables) // where v will be listed, if it is a new table
		item, bad := c.value(v, depth+1)
		if bad != nil {
			bad.Path = pathStep(key) + bad.Path
			return nil, bad
		}
		to.Set(key, item)
		if child < len(c.tables) {
			c.tables[child].parent = at + 1
			c.tables[child].key = key
		}
	}
	c.tables[at].open = false
	return to, nil
}

// seen returns nil for a table that has not been met. Most values have few tables, and those are searched without a map.
func (c *conversion) seen(t *lua.LTable) *converted {
	const few = 8
	if len(c.tables) <= few {
		for i := range c.tables {
			if c.tables[i].from == t {
				return &c.tables[i]
			}
		}
		return nil
	}
	if c.index == nil {
		c.index = map[*lua.LTable]int{}
		for i := range c.tables {
			c.index[c.tables[i].from] = i
		}
	}
	if i, ok := c.index[t]; ok {
		return &c.tables[i]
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
		child, isTable := v.(*plain.Table)
		if !isTable || visited[child] {
			continue
		}
		visited[child] = true
		if c.holds(child, inner, visited) {
			return true
		}
	}
	return false
}

// holdsHandle reports whether a table has, at any depth, something that only its own world understands.
func holdsHandle(t *plain.Table, visited map[*plain.Table]bool) bool {
	visited[t] = true
	for key, v := range t.All() {
		_, keyIsHandle := key.(plain.Handle)
		_, valueIsHandle := v.(plain.Handle)
		if keyIsHandle || valueIsHandle {
			return true
		}
		child, isTable := v.(*plain.Table)
		if isTable && !visited[child] && holdsHandle(child, visited) {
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
		What: "adding and removing keys of a large table in state or a component",
		Cure: "split it into smaller tables",
	}
	copyingTables = &sandbox.Work{
		What: "copying a large table into state, a component or a payload",
		Cure: "split it into smaller tables",
	}
)

// pathStep writes a key as a part of a path, as in ".name" or "[2]".
func pathStep(key any) string {
	switch key := key.(type) {
	case string:
		return fmt.Sprintf(".%.40s", key)
	case float64:
		return "[" + sandbox.FormatNumber(key) + "]"
	}
	return fmt.Sprintf("[%v]", key)
}
