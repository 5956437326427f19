// Package value carries plain data between Go and Lua.
//
// A world's tables reach scripts as faces: Lua tables that read and write the Go table. Each belongs to
// a home, such as one feature's state or one payload. Storing a table within its home shares it, as in
// Lua. Storing it in another home copies it, so no script keeps a hold on another's data.
package value

import (
	"weak"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Bridge gives the data of one world its Lua values.
type Bridge struct {
	// Metatable returns the metatable of a kind of handle.
	Metatable func(plain.Handle) *lua.LTable
	// Frozen returns why no table may change now, or "".
	Frozen func() string
	// Writer returns the feature whose script is running.
	Writer func(*lua.LState) string

	heavy map[string][]weak.Pointer[plain.Table] // the homes that each feature has written much to

	// An entity has one userdata for as long as any script holds it, so it works as a key.
	entities map[def.Entity]weak.Pointer[lua.LUserData]
	sweepAt  int
}

// Ref is the Value of a handle's userdata.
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

// Entity returns the value of an entity, or nil for the zero one.
func (b *Bridge) Entity(e def.Entity) lua.LValue {
	if e == 0 {
		return lua.LNil
	}
	if u := b.entities[e].Value(); u != nil {
		return u
	}
	if len(b.entities) >= b.sweepAt {
		live := map[def.Entity]weak.Pointer[lua.LUserData]{}
		for e, pointer := range b.entities {
			if pointer.Value() != nil {
				live[e] = pointer
			}
		}
		b.entities, b.sweepAt = live, 2*len(live)+1024
	}
	u := b.Handle(e)
	b.entities[e] = weak.Make(u)
	return u
}

// Handle returns a new userdata for a handle.
func (b *Bridge) Handle(h plain.Handle) *lua.LUserData {
	return &lua.LUserData{Value: &Ref{h, b}, Metatable: b.Metatable(h)}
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
