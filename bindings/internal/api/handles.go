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

// describeEffectHandle describes what entity:apply returns.
func describeEffectHandle() *Object {
	// ended is the property's value once the effect is gone.
	part := func(signature, doc string, ended lua.LValue, get func(c Call, e def.ActiveEffect) lua.LValue) *Member {
		return property(signature, doc, func(c Call) lua.LValue {
			if e, ok := c.world().Effect(handle[def.EffectHandle](c)); ok {
				return get(c, e)
			}
			return ended
		})
	}
	return describeHandle[def.EffectHandle]("effect", "EffectHandle",
		"One application of an effect. That of an instant effect is never active.",
		part("active: boolean",
			"Whether it is still on its target.",
			lua.LFalse,
			func(Call, def.ActiveEffect) lua.LValue { return lua.LTrue }),
		part("inhibited: boolean",
			"Whether its ongoing requirement fails.",
			lua.LFalse,
			func(_ Call, e def.ActiveEffect) lua.LValue { return lua.LBool(e.Inhibited) }),
		part("stacks: integer",
			"0 once it has ended.",
			lua.LNumber(0),
			func(_ Call, e def.ActiveEffect) lua.LValue { return lua.LNumber(e.Stacks) }),
		part("remaining: number",
			"Seconds until it expires, or `math.huge`.",
			lua.LNumber(0),
			func(_ Call, e def.ActiveEffect) lua.LValue { return lua.LNumber(e.Remaining) }),
		part("effect: string?",
			"The effect's ID, while it is active.",
			lua.LNil,
			func(_ Call, e def.ActiveEffect) lua.LValue { return lua.LString(e.Effect) }),
		part("source: Entity?",
			"Its source, while it is active.",
			lua.LNil,
			func(c Call, e def.ActiveEffect) lua.LValue { return c.entityValue(e.Source) }),
		part("level: number?",
			"Its level, while it is active.",
			lua.LNil,
			func(_ Call, e def.ActiveEffect) lua.LValue { return lua.LNumber(e.Level) }),
		Function("remove(stacks?: integer): boolean",
			"Takes some stacks, or all.",
			func(c Call) int {
				return c.answer(c.world().RemoveEffect(handle[def.EffectHandle](c), c.count(1, 1, 0)))
			}),
	)
}

func describeGrantHandle() *Object {
	return describeHandle[def.GrantHandle]("grant", "GrantHandle", "One grant of an ability or an ability set.",
		Function("revoke(): boolean",
			"Takes back exactly what was granted, in reverse, and cancels its casts.",
			func(c Call) int {
				return c.answer(c.world().Revoke(handle[def.GrantHandle](c)))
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
