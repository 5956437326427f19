package api

import (
	"errors"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	lua "github.com/yuin/gopher-lua"
)

// componentValue returns the live fields, which may be nil, of a component of the entity that a member was reached through.
func (c Call) componentValue(id string, fields *plain.Table) lua.LValue {
	if fields == nil || kinds.MotionFields(id) == nil {
		return c.Host.Bridge.Live(fields, id)
	}
	return c.Host.Bridge.LiveFields(fields, id, func() value.Owner { return &motionOwner{entity: c.self(), component: id} })
}

// motionOwner stands behind the fields of an entity's movement or projectile component.
type motionOwner struct {
	entity    def.Entity
	component string
}

// Default gives those of the fields that a component lacks until they are set.
func (o *motionOwner) Default(name string) any {
	if name != "pushes" && name != "pierce" && name != "turn_rate" {
		return nil
	}
	if f := kinds.MotionFields(o.component).Field(name); f != nil {
		return f.Default
	}
	return nil
}

// Assigned only warns of a value that does not fit, since a script may store anything in a component.
func (o *motionOwner) Assigned(L *lua.LState, name string) {
	c := Call{L: L, Script: Of(L)}
	world := c.Host.World
	if world == nil || !world.Exists(o.entity) {
		return
	}
	fault, misfits := errors.AsType[*def.Fault](world.FieldChanged(o.entity, o.component, name))
	if !misfits {
		return
	}
	if at, first := c.firstWarningHere(); first {
		fault.Origin = def.Origin{File: at.File, Line: at.Line}
		fault.Message += ", so " + name + " counts as left out"
		c.Warn(fault)
	}
}
