// Package value carries plain data between Go and Lua. Start at [Bridge].
//
// A world's table reaches a script in one of two ways. [Bridge.Fresh] makes an ordinary Lua copy. [Bridge.Live] gives a
// live table: a Lua table that reads and writes the Go one.
//
// Each live table is within a root, such as one feature's state or one payload. Storing a table within its own root shares
// it, as in Lua. Storing it in another root copies it, so no script keeps a hold on another's data.
package value

import (
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Bridge gives the data of one world its Lua values. All the scripts of that world share it.
type Bridge struct {
	// Metatable returns the metatable of a kind of handle.
	Metatable func(plain.Handle) *lua.LTable
	// Frozen returns why no table may change now, or "".
	Frozen func() string
	// Writer returns the feature whose script is running.
	Writer func(*lua.LState) string

	// largeRoots holds, by feature, the roots to which it has written more than largeRootBytes.
	largeRoots map[string][]weak.Pointer[plain.Table] `snapshot:"-"`

	// entities keeps one userdata for an entity for as long as any script holds it, so that it works as a key.
	entities map[def.Entity]weak.Pointer[lua.LUserData] `snapshot:"-"`
	// sweepAt is the size of entities at which those that no script holds are next removed.
	sweepAt int `snapshot:"-"`
}

// Ref is the Value of a handle's userdata. Its Bridge tells which world the handle belongs to.
type Ref struct {
	Handle plain.Handle
	Bridge *Bridge
}

// RefOf returns the handle behind a value, or nil.
func RefOf(v lua.LValue) *Ref {
	if u, ok := v.(*lua.LUserData); ok {
		ref, _ := u.Value.(*Ref)
		return ref
	}
	return nil
}

// Entity returns the value of an entity, or lua.LNil for the zero one.
func (b *Bridge) Entity(e def.Entity) lua.LValue {
	if e == 0 {
		return lua.LNil
	}
	if u := b.entities[e].Value(); u != nil {
		return u
	}
	u := b.Handle(e)
	b.keepEntity(e, u)
	return u
}

func (b *Bridge) keepEntity(e def.Entity, u *lua.LUserData) {
	if len(b.entities) >= b.sweepAt {
		b.sweepEntities()
	}
	b.entities[e] = weak.Make(u)
}

// sweepEntities forgets the userdata that has been collected. It makes a new map, since a Go map never shrinks.
func (b *Bridge) sweepEntities() {
	held := map[def.Entity]weak.Pointer[lua.LUserData]{}
	for e, pointer := range b.entities {
		if pointer.Value() != nil {
			held[e] = pointer
		}
	}
	b.entities = held
	b.sweepAt = 2*len(held) + 1024
}

// Handle returns a new userdata for a handle. For an entity, use [Bridge.Entity].
func (b *Bridge) Handle(h plain.Handle) *lua.LUserData {
	return &lua.LUserData{Value: &Ref{Handle: h, Bridge: b}, Metatable: b.Metatable(h)}
}

// Entities returns a list of entities.
func (b *Bridge) Entities(entities []def.Entity) *lua.LTable {
	return List(entities, b.Entity)
}

// scalar returns the Lua value of plain data that is not a table.
func (b *Bridge) scalar(v any) lua.LValue {
	switch v := v.(type) {
	case bool:
		return lua.LBool(v)
	case float64:
		return lua.LNumber(v)
	case string:
		return lua.LString(v)
	case geom.Vec3:
		return Vector(v)
	case def.Entity:
		return b.Entity(v)
	case plain.Handle:
		return b.Handle(v)
	}
	return lua.LNil
}

// Fresh returns plain data as ordinary Lua tables that nothing else holds.
func (b *Bridge) Fresh(v any) lua.LValue {
	if t, ok := v.(*plain.Table); ok {
		return b.fresh(t, map[*plain.Table]lua.LValue{})
	}
	return b.scalar(v)
}

// fresh copies a table. One that is reached twice has one copy, which is kept in made.
func (b *Bridge) fresh(t *plain.Table, made map[*plain.Table]lua.LValue) lua.LValue {
	if t == nil {
		return lua.LNil
	}
	if made[t] != nil {
		return made[t]
	}
	table := NewTable(t.Len(), t.Size()-t.Len())
	made[t] = table
	for key, v := range t.All() {
		if child, ok := v.(*plain.Table); ok {
			sandbox.RawSet(table, b.scalar(key), b.fresh(child, made))
		} else {
			sandbox.RawSet(table, b.scalar(key), b.scalar(v))
		}
	}
	return table
}
