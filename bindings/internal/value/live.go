package value

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// liveTable is the Lua side of one table of a world, and a sandbox.Proxy. The table's Binding points back to it, so
// scripts always get the same Lua value.
type liveTable struct {
	table  *plain.Table
	lua    lua.LValue
	bridge *Bridge
	// root is the outermost table that it is within, which may be its own.
	root *plain.Table
	// written is, on a root, roughly how many bytes were stored within it. Counting stops past largeRootBytes.
	written int64
	// filledBy is the feature whose write took it past that.
	filledBy string
	// parent and key say where it was first reached, for messages. A root has its name as its key.
	parent *liveTable
	key    any
	// adopted is set on a root within which a script's own Lua table has become live.
	adopted bool
	// owner is set on a table of fields that the world reads.
	owner Owner
	// keeper is set on a root whose data outlasts the world.
	keeper Keeper
}

// Owner stands behind a table of fields.
type Owner interface {
	// Default returns the scalar that a script reads where the table has no such field, or nil.
	Default(name string) any
	// Assigned hears that a script has written a field.
	Assigned(L *lua.LState, name string)
}

// LiveFields is [Bridge.Live] for a table with an owner, which is asked for at the first use.
func (b *Bridge) LiveFields(t *plain.Table, name string, owner func() Owner) lua.LValue {
	l := b.liveOf(t, nil, name)
	if l.owner == nil {
		l.owner = owner()
	}
	return l.lua
}

// worldProxy is a proxy for a table of a world: a *liveTable or a *deferred.
type worldProxy interface {
	resolve(L *lua.LState) *liveTable
}

func (l *liveTable) resolve(*lua.LState) *liveTable { return l }

// Live returns a Lua table that reads and writes a table of the world. Unless the table is live already, it becomes a
// root, and the name is what messages call it.
func (b *Bridge) Live(t *plain.Table, name string) lua.LValue {
	if t == nil {
		return lua.LNil
	}
	return b.liveOf(t, nil, name).lua
}

// liveOf returns a table's Lua side, which it makes at the first use. The parent is nil for a root.
func (b *Bridge) liveOf(t *plain.Table, parent *liveTable, key any) *liveTable {
	if l, ok := t.Binding.(*liveTable); ok {
		return l
	}
	l := &liveTable{table: t, bridge: b, root: t, parent: parent, key: key}
	if parent != nil {
		l.root = parent.root
	}
	l.lua = sandbox.NewProxy(l)
	t.Binding = l
	return l
}

// path names the table for a message, as in "state.scores[2]".
func (l *liveTable) path() string {
	if l.parent == nil {
		return fmt.Sprint(l.key)
	}
	return l.parent.path() + pathStep(l.key)
}

// luaValue returns what a script sees of the value that the table has under a key.
func (l *liveTable) luaValue(key, v any) lua.LValue {
	if child, ok := v.(*plain.Table); ok {
		return l.bridge.liveOf(child, l, key).lua
	}
	return l.bridge.scalar(v)
}

// Get gives nil for a key that plain data cannot have.
func (l *liveTable) Get(L *lua.LState, k lua.LValue) lua.LValue {
	// A scalar under a name is the common case, and needs no converted key.
	if name, ok := k.(lua.LString); ok {
		v := l.table.Field(string(name))
		if v == nil && l.owner != nil {
			v = l.owner.Default(string(name))
		}
		if _, isTable := v.(*plain.Table); !isTable {
			return l.bridge.scalar(v)
		}
	}
	c := conversion{thread: L, bridge: l.bridge}
	key, bad := c.key(k)
	if bad != nil || key == nil {
		return lua.LNil
	}
	return l.luaValue(key, l.table.Get(key))
}

// Set stores a value, or raises an error if it is not plain data.
func (l *liveTable) Set(L *lua.LState, k, v lua.LValue) {
	c := conversion{thread: L, bridge: l.bridge, into: l}
	key, bad := c.key(k)
	if bad != nil {
		sandbox.Raise(L, "%s %s", l.path(), bad.Problem)
	}
	if why := l.bridge.Frozen(); why != "" {
		sandbox.Raise(L, "cannot change %s%s: %s", l.path(), pathStep(key), why)
	}
	item, bad := c.value(v, 0)
	if keeper := l.root.Binding.(*liveTable).keeper; keeper != nil {
		l.askKeeper(L, keeper, key, item, bad)
	} else if bad != nil {
		sandbox.Raise(L, "%s%s%s %s", l.path(), pathStep(key), bad.Path, bad.Problem)
	}

	size, length := l.table.Size(), l.table.Len()
	l.table.Set(key, item)
	l.noteWrite(L, key, item)
	if len(c.tables) > 0 {
		l.adopt(c.tables, key)
	}
	if l.table.Size() != size {
		// Adding or removing a key moves the named entries after it, and may move items into or out of the list.
		named := size - length
		moved := l.table.Len() - length
		c.charge(entryCost)
		c.chargeFor(changingKeys, named/keysPerInstruction+max(moved, -moved)/4)
	}
	if name, isName := key.(string); isName && l.owner != nil {
		l.owner.Assigned(L, name)
	}
}

// adopt makes the Lua tables that were just stored under a key live, so a script that keeps one still sees the same data.
func (l *liveTable) adopt(tables []converted, key any) {
	for _, t := range tables {
		adopted := &liveTable{table: t.to, lua: t.from, bridge: l.bridge, root: l.root, parent: l, key: key}
		if t.parent > 0 {
			adopted.parent = tables[t.parent-1].to.Binding.(*liveTable)
			adopted.key = t.key
		}
		t.to.Binding = adopted
		sandbox.Adopt(t.from, adopted)
	}
	l.root.Binding.(*liveTable).adopted = true
}

func (l *liveTable) Len(*lua.LState) int { return l.table.Len() }

func (l *liveTable) Next(L *lua.LState, k lua.LValue) (lua.LValue, lua.LValue) {
	c := conversion{thread: L, bridge: l.bridge}
	key, bad := c.key(k)
	if bad != nil {
		sandbox.Raise(L, "next was given a key that %s cannot have", l.path())
	}
	key, v := l.table.Next(key)
	return l.bridge.scalar(key), l.luaValue(key, v)
}

// Deferred returns a live table whose root is looked up at each use. The lookup may raise an error.
func Deferred(name string, lookup func(L *lua.LState) (*Bridge, *plain.Table)) lua.LValue {
	return sandbox.NewProxy(&deferred{name: name, lookup: lookup})
}

// deferred is the sandbox.Proxy behind [Deferred].
type deferred struct {
	name   string
	lookup func(*lua.LState) (*Bridge, *plain.Table)
}

func (d *deferred) resolve(L *lua.LState) *liveTable {
	bridge, t := d.lookup(L)
	return bridge.liveOf(t, nil, d.name)
}

func (d *deferred) Get(L *lua.LState, k lua.LValue) lua.LValue { return d.resolve(L).Get(L, k) }
func (d *deferred) Set(L *lua.LState, k, v lua.LValue)         { d.resolve(L).Set(L, k, v) }
func (d *deferred) Len(L *lua.LState) int                      { return d.resolve(L).Len(L) }

func (d *deferred) Next(L *lua.LState, k lua.LValue) (lua.LValue, lua.LValue) {
	return d.resolve(L).Next(L, k)
}

// IsDeferred reports whether a value came from [Deferred].
func IsDeferred(v lua.LValue) bool {
	_, ok := sandbox.ProxyOf(v).(*deferred)
	return ok
}

// Behind returns the table of a world that a live table stands for. For any other value, even a deferred one, it returns nil.
func Behind(v lua.LValue) *plain.Table {
	if l, ok := sandbox.ProxyOf(v).(*liveTable); ok {
		return l.table
	}
	return nil
}

// Detach gives a root copies of the Lua tables that were stored in it. The script that stored them keeps
// its own, which those who get the root next cannot change.
func Detach(root *plain.Table) {
	if root == nil {
		return
	}
	if l, ok := root.Binding.(*liveTable); ok && l.adopted {
		l.adopted = false
		root.Replace(root)
	}
}
