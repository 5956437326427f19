package value

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// face is the Lua side of one table of a world.
type face struct {
	table  *plain.Table
	lua    lua.LValue
	bridge *Bridge
	home   *plain.Table
	// written is roughly how many bytes were stored in the home, if this is its root. It stops at heavyBytes.
	written int64
	// parent and key say where it was first reached, for messages. A root has its name as its key.
	parent *face
	key    any
	// adopted is set on a root whose home has taken over a Lua table.
	adopted bool
}

// backed is a proxy for a table of a world.
type backed interface{ face(L *lua.LState) *face }

func (f *face) face(*lua.LState) *face { return f }

// Face returns a Lua table that reads and writes a table of the world, which is a home of its own.
// The name is for messages.
func (b *Bridge) Face(t *plain.Table, name string) lua.LValue {
	if t == nil {
		return lua.LNil
	}
	return b.faceOf(t, nil, name).lua
}

func (b *Bridge) faceOf(t *plain.Table, parent *face, key any) *face {
	if f, ok := t.Binding.(*face); ok {
		return f
	}
	f := &face{table: t, bridge: b, home: t, parent: parent, key: key}
	if parent != nil {
		f.home = parent.home
	}
	f.lua, t.Binding = sandbox.NewProxy(f), f
	return f
}

func (f *face) path() string {
	if f.parent == nil {
		return fmt.Sprint(f.key)
	}
	return f.parent.path() + step(f.key)
}

func (f *face) show(key, v any) lua.LValue {
	if child, ok := v.(*plain.Table); ok {
		return f.bridge.faceOf(child, f, key).lua
	}
	return f.bridge.scalar(v)
}

func (f *face) Get(L *lua.LState, k lua.LValue) lua.LValue {
	if name, ok := k.(lua.LString); ok {
		v := f.table.Field(string(name))
		if _, isTable := v.(*plain.Table); !isTable {
			return f.bridge.scalar(v)
		}
	}
	c := conversion{thread: L, bridge: f.bridge}
	key, unfit := c.key(k)
	if unfit != nil || key == nil {
		return lua.LNil
	}
	return f.show(key, f.table.Get(key))
}

// Set stores a value. The Lua tables in it become faces of what was stored, so a script that keeps
// one still sees the same data.
func (f *face) Set(L *lua.LState, k, v lua.LValue) {
	c := conversion{thread: L, bridge: f.bridge, into: f}
	key, unfit := c.key(k)
	if unfit != nil {
		sandbox.Raise(L, "%s %s", f.path(), unfit.Problem)
	}
	if why := f.bridge.Frozen(); why != "" {
		sandbox.Raise(L, "cannot change %s%s: %s", f.path(), step(key), why)
	}
	item, unfit := c.value(v, 0)
	if unfit != nil {
		sandbox.Raise(L, "%s%s%s %s", f.path(), step(key), unfit.Path, unfit.Problem)
	}
	size, length := f.table.Size(), f.table.Len()
	f.table.Set(key, item)
	f.wrote(L, key, item)
	for _, t := range c.tables {
		adopted := &face{table: t.to, lua: t.from, bridge: f.bridge, home: f.home, parent: f, key: key}
		if t.to.Binding = adopted; t.parent > 0 {
			adopted.parent, adopted.key = c.tables[t.parent-1].to.Binding.(*face), t.key
		}
		sandbox.Adopt(t.from, adopted)
		f.home.Binding.(*face).adopted = true
	}
	if f.table.Size() != size {
		// Adding or removing a key moves the named entries after it.
		moved := f.table.Len() - length
		c.charge(entryCost)
		c.chargeFor(changingKeys, (size-length)/256+max(moved, -moved)/4)
	}
}

func (f *face) Len(*lua.LState) int { return f.table.Len() }

func (f *face) Next(L *lua.LState, k lua.LValue) (lua.LValue, lua.LValue) {
	c := conversion{thread: L, bridge: f.bridge}
	key, unfit := c.key(k)
	if unfit != nil {
		sandbox.Raise(L, "next was given a key that %s cannot have", f.path())
	}
	key, v := f.table.Next(key)
	return f.bridge.scalar(key), f.show(key, v)
}

// Deferred returns a Lua table for one that is looked up at each use. The lookup may raise an error.
func Deferred(name string, lookup func(L *lua.LState) (*Bridge, *plain.Table)) lua.LValue {
	return sandbox.NewProxy(&deferred{name, lookup})
}

type deferred struct {
	name   string
	lookup func(*lua.LState) (*Bridge, *plain.Table)
}

func (d *deferred) face(L *lua.LState) *face {
	bridge, t := d.lookup(L)
	return bridge.faceOf(t, nil, d.name)
}

func (d *deferred) Get(L *lua.LState, k lua.LValue) lua.LValue { return d.face(L).Get(L, k) }
func (d *deferred) Set(L *lua.LState, k, v lua.LValue)         { d.face(L).Set(L, k, v) }
func (d *deferred) Len(L *lua.LState) int                      { return d.face(L).Len(L) }

func (d *deferred) Next(L *lua.LState, k lua.LValue) (lua.LValue, lua.LValue) {
	return d.face(L).Next(L, k)
}

// IsDeferred reports whether a value came from [Deferred].
func IsDeferred(v lua.LValue) bool {
	_, ok := sandbox.ProxyOf(v).(*deferred)
	return ok
}

// Detach gives a home copies of the Lua tables that were stored in it. The script that stored them keeps
// its own, which those who get the home next cannot change.
func Detach(home *plain.Table) {
	if home == nil {
		return
	}
	if root, ok := home.Binding.(*face); ok && root.adopted {
		root.adopted = false
		home.Replace(home)
	}
}
