package api

import (
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// entityEffects lists an entity's members for attributes and effects.
func entityEffects() []*Member {
	values := func(c Call) (current, base lua.LNumber) {
		now, before, err := c.world().Attribute(c.self(), c.Text(1))
		c.check(err)
		return lua.LNumber(now), lua.LNumber(before)
	}
	return []*Member{
		Function("get(attribute: string): number",
			"The current value.",
			func(c Call) int {
				current, _ := values(c)
				return c.Return(current)
			}),
		Function("base(attribute: string): number",
			"The value before lasting effects.",
			func(c Call) int {
				_, base := values(c)
				return c.Return(base)
			}),
		Function("set_base(attribute: string, value: number)",
			"Sets the base, within its bounds.",
			func(c Call) int {
				c.charge(changeCost)
				return c.done(c.world().SetBase(c.self(), c.Text(1), c.number(2)))
			}),
		Function("has_attribute(attribute: string): boolean",
			"Whether it has the attribute.",
			func(c Call) int {
				names, err := c.world().Attributes(c.self())
				c.check(err)
				return c.Return(lua.LBool(slices.Contains(names, c.Text(1))))
			}),
		Function("explain(attribute: string): Explanation",
			"The base and each modifier, with its effect, source and line. `print` it to read it.",
			func(c Call) int {
				name := c.Text(1)
				explained, err := c.world().Explain(c.self(), name)
				c.check(err)
				return c.Return(c.explanation(name, explained))
			}),
		Function("apply(effect: string, options?: ApplyOptions): EffectHandle?, string?",
			"Applies an effect. The refusal is `immune`, `requires`, `chance`, `overflow` or `destroyed`.",
			func(c Call) int {
				return c.applied(c.world().Apply(c.self(), c.definition(1), c.application(2)))
			}),
		Function("stacks(effect: string): integer",
			"The stacks of an effect, over all its instances.",
			func(c Call) int {
				stacks, err := c.world().Stacks(c.self(), c.definition(1))
				c.check(err)
				return c.Return(lua.LNumber(stacks))
			}),
		Function("remove_effects(requirement: Requirement): integer",
			"Removes the effects whose tags or granted tags match, as `removes` does. Returns how many.",
			func(c Call) int {
				c.charge(changeCost)
				removed, err := c.world().RemoveEffects(c.self(), c.query(c.read(1, kinds.AnyOf.Type)))
				c.check(err)
				return c.Return(lua.LNumber(removed))
			}),
		Function("effects(): EffectHandle[]",
			"Its lasting effects, oldest first.",
			func(c Call) int {
				list, err := c.world().Effects(c.self())
				c.check(err)
				c.charge(len(list))
				return c.Return(value.List(list, func(e def.ActiveEffect) lua.LValue { return c.Host.Bridge.Handle(e.Handle) }))
			}),
	}
}

// application reads the options with which an effect is applied, and charges for applying it.
func (c Call) application(i int) def.Application {
	c.charge(changeCost)
	n := c.options(i, kinds.ApplyOptions)
	return def.Application{
		Source:  schema.As[def.Entity](n.Get("source")),
		Level:   n.Optional("level"),
		By:      c.origin(c.L),
		Item:    schema.As[def.ItemHandle](n.Get("item")),
		Values:  schema.As[*plain.Table](n.Get("values")),
		Payload: schema.As[*plain.Table](n.Get("payload")),
	}
}

// applied raises an error, or returns an effect's handle, or nil and the reason for a refusal.
func (c Call) applied(h def.EffectHandle, refusal string, err error) int {
	c.check(err)
	if refusal != "" {
		return c.refuse(refusal)
	}
	return c.Return(c.Host.Bridge.Handle(h))
}

// printable makes tostring of a table give its text field.
var printable = value.Protected("explanation", map[string]lua.LGFunction{"__tostring": func(L *lua.LState) int {
	L.Push(L.CheckTable(1).RawGetString("text"))
	return 1
}})

// explanation returns the table that entity:explain gives, which also has its contents as text.
func (c Call) explanation(name string, x def.Explanation) lua.LValue {
	number := sandbox.FormatNumber
	text := fmt.Sprintf("%s = %s\n  base %s", name, number(x.Current), number(x.Base))
	for _, m := range x.Modifiers {
		text += "\n  " + modifierText(m)
	}
	modifiers := value.List(x.Modifiers, func(m def.Contribution) lua.LValue {
		return c.record(
			"effect", m.Effect, "source", m.Source, "operation", m.Operation.String(), "value", m.Value,
			"stacks", m.Stacks, "channel", m.Channel, "ignored", m.Ignored,
			"file", m.At.File, "line", m.At.Line, "applied_at", m.AppliedAt.String(),
		)
	})
	t := c.record("attribute", name, "base", x.Base, "current", x.Current, "modifiers", modifiers)

	addBound := func(name string, bound float64) {
		if geom.IsFinite(bound) {
			t.RawSetString(name, lua.LNumber(bound))
			text += fmt.Sprintf("\n  %s %s", name, number(bound))
		}
	}
	addBound("min", x.Min)
	addBound("max", x.Max)

	t.RawSetString("text", lua.LString(text))
	t.Metatable = printable
	return t
}

// modifierText returns one modifier's line of an explanation.
func modifierText(m def.Contribution) string {
	text := fmt.Sprintf("%v %s", m.Operation, sandbox.FormatNumber(m.Value))
	if m.Stacks > 1 {
		text += fmt.Sprintf(" × %d stacks", m.Stacks)
	}
	if m.Channel != 0 {
		text += fmt.Sprintf(" in channel %d", m.Channel)
	}
	text += fmt.Sprintf(" from %s (%v), applied by %v (%v)", m.Effect, m.At, m.Source, m.AppliedAt)
	if m.Ignored != "" {
		text += ": " + m.Ignored
	}
	return text
}
