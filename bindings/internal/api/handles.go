package api

import (
	"errors"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// metatableOf returns the metatable for a handle's type. A new type of handle needs a case here.
func metatableOf(h plain.Handle) *lua.LTable {
	switch h.(type) {
	case def.EffectHandle:
		return effectObject.metatable
	case def.GrantHandle:
		return grantObject.metatable
	case def.ItemHandle:
		return itemObject.metatable
	case def.BoxHandle:
		return boxObject.metatable
	case def.TaskHandle:
		return taskObject.metatable
	}
	return entityObject.metatable
}

func isHandle[T plain.Handle](v lua.LValue) bool {
	ref := value.RefOf(v)
	if ref == nil {
		return false
	}
	_, ok := ref.Handle.(T)
	return ok
}

// describeHandle describes a type of handle. Two userdata for the same handle in the same world are ==.
func describeHandle[T plain.Handle](name, class, doc string, members ...*Member) *Object {
	o := &Object{Name: name, Class: class, Doc: doc, Colon: true, Members: members, is: isHandle[T]}
	return o.Build(map[string]lua.LGFunction{
		"__eq": func(L *lua.LState) int {
			L.Push(lua.LBool(*value.RefOf(L.Get(1)) == *value.RefOf(L.Get(2))))
			return 1
		},
		"__tostring": func(L *lua.LState) int {
			L.Push(lua.LString(name + " handle"))
			return 1
		},
	})
}

func describeGrantHandle() *Object {
	return describeHandle[def.GrantHandle]("grant", "GrantHandle", "One grant of an ability or an ability set.",
		Function("revoke(): boolean",
			"Takes back exactly what was granted, in reverse, and cancels its casts.",
			func(c Call) int {
				return c.answer(c.world().Revoke(handle[def.GrantHandle](c)))
			}),
		Function("set_level(level: number): boolean",
			"Sets the level of each ability that it granted. A cast in progress keeps its own.",
			func(c Call) int {
				c.charge(changeCost)
				return c.answer(c.world().SetGrantLevel(handle[def.GrantHandle](c), c.number(1)))
			}),
	)
}

func describeTaskHandle() *Object {
	return describeHandle[def.TaskHandle]("task", "TaskHandle", "A task that `world:run` started.",
		property("running: boolean",
			"Whether it has not ended.",
			func(c Call) lua.LValue { return lua.LBool(c.world().Running(handle[def.TaskHandle](c))) }),
		Function("cancel(): boolean",
			"Ends it.",
			func(c Call) int {
				if why := c.Host.Bridge.Frozen(); why != "" {
					c.check(errors.New(why))
				}
				return c.answer(c.world().StopTask(handle[def.TaskHandle](c)), nil)
			}),
	)
}
