package api

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
	lua "github.com/yuin/gopher-lua"
)

// describeEffectHandle describes what entity:apply returns.
func describeEffectHandle() *Object {
	const doc = "One application of an effect. That of an instant effect is never active. " +
		"Once it has ended, its functions do nothing and return false; once its hooks and handlers are over too, it tells nothing."
	return describeHandle[def.EffectHandle]("effect", "EffectHandle", doc, slices.Concat(effectState(), effectDetails(), effectChanges())...)
}

func (c Call) effect() def.EffectHandle { return handle[def.EffectHandle](c) }

// effectProperty returns a maker of properties that get a part of what read tells. Ended is their value once it tells nothing.
func effectProperty[T any](
	read func(*runtime.World, def.EffectHandle) (T, bool),
) func(signature, doc string, ended lua.LValue, get func(Call, T) lua.LValue) *Member {
	return func(signature, doc string, ended lua.LValue, get func(Call, T) lua.LValue) *Member {
		return property(signature, doc, func(c Call) lua.LValue {
			if told, ok := read(c.world(), c.effect()); ok {
				return get(c, told)
			}
			return ended
		})
	}
}

// effectState lists the properties that can be read while an effect is active.
func effectState() []*Member {
	part := effectProperty((*runtime.World).Effect)
	return []*Member{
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
			"Seconds, or events of its `clock`, until it expires, or `math.huge`.",
			lua.LNumber(0),
			func(_ Call, e def.ActiveEffect) lua.LValue { return lua.LNumber(e.Remaining) }),
	}
}

// effectDetails lists the properties that can also be read in on_remove, and of an instant effect in `applied`.
func effectDetails() []*Member {
	part := effectProperty((*runtime.World).EffectDetails)
	return []*Member{
		part("effect: string?",
			"The effect's ID.",
			lua.LNil,
			func(_ Call, e def.EffectDetails) lua.LValue { return lua.LString(e.Effect) }),
		part("source: Entity?",
			"Its source.",
			lua.LNil,
			func(c Call, e def.EffectDetails) lua.LValue { return c.entityValue(e.Source) }),
		part("level: number?",
			"Its level.",
			lua.LNil,
			func(_ Call, e def.EffectDetails) lua.LValue { return lua.LNumber(e.Level) }),
		part("duration: number",
			"Its whole length from its last start, or `math.huge`. 0 once it has ended.",
			lua.LNumber(0),
			func(_ Call, e def.EffectDetails) lua.LValue { return lua.LNumber(e.Duration) }),
		part("tags: string[]?",
			"A copy of the effect's own tags.",
			lua.LNil,
			func(_ Call, e def.EffectDetails) lua.LValue { return value.Strings(e.Tags) }),
		part("values: table<string, any>?",
			"A copy of its caller values.",
			lua.LNil,
			func(c Call, e def.EffectDetails) lua.LValue {
				c.charge(e.Values.Size())
				return c.Host.Bridge.Fresh(cmp.Or(e.Values, &plain.Table{}))
			}),
		property("data: table",
			"A live table of plain data that belongs to this application. Nil once its `on_remove` is over.",
			func(c Call) lua.LValue { return c.Host.Bridge.Live(c.world().EffectData(c.effect()), "data") }),
	}
}

// effectChanges lists the functions that change an effect.
func effectChanges() []*Member {
	change := func(signature, doc string, do func(Call, *def.Origin) (bool, error)) *Member {
		return Function(signature, doc, func(c Call) int {
			c.charge(changeCost)
			return c.answer(do(c, c.origin(c.L)))
		})
	}
	return []*Member{
		Function("remove(stacks?: integer): boolean",
			"Takes some stacks, or all.",
			func(c Call) int {
				return c.answer(c.world().RemoveEffect(c.effect(), c.count(1, 1, 0)))
			}),
		change("set_remaining(seconds: number): boolean",
			"Moves the end, and leaves the period's rhythm alone. Zero or less expires it at once.",
			func(c Call, by *def.Origin) (bool, error) {
				return c.world().SetEffectRemaining(c.effect(), c.number(1), by)
			}),
		change("set_stacks(stacks: integer): boolean",
			"Sets the stacks, up to the limit. Zero removes it. Nothing executes, and no clock restarts.",
			func(c Call, by *def.Origin) (bool, error) {
				if !c.given(1) {
					c.Reject(1, "a whole number of 0 or more")
				}
				return c.world().SetEffectStacks(c.effect(), c.count(1, 0, 0), by)
			}),
		change("set_level(level: number): boolean",
			"Sets the level, and works the modifiers out again.",
			func(c Call, by *def.Origin) (bool, error) {
				return c.world().SetEffectLevel(c.effect(), c.number(1), by)
			}),
		change("set_value(name: string, value: number): boolean",
			"Sets a caller value, and works the modifiers out again.",
			func(c Call, by *def.Origin) (bool, error) {
				return c.world().SetEffectValue(c.effect(), c.Text(1), c.number(2), by)
			}),
	}
}
