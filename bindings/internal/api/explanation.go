package api

import (
	"fmt"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	lua "github.com/yuin/gopher-lua"
)

// printable makes tostring of a table give its text field.
var printable = value.Protected("explanation", map[string]lua.LGFunction{"__tostring": func(L *lua.LState) int {
	L.Push(L.CheckTable(1).RawGetString("text"))
	return 1
}})

// explanation returns the table that entity:explain gives, which also has its contents as text.
func (c Call) explanation(name string, x def.Explanation) lua.LValue {
	number := sandbox.FormatNumber
	text := fmt.Sprintf("%s = %s\n  base %s", name, number(x.Current), number(x.Base))
	modifiers := value.List(x.Modifiers, func(m def.Contribution) lua.LValue {
		details, _ := c.world().EffectDetails(m.Handle)
		text += "\n  " + modifierText(m, details.Item)
		var changes []string
		for _, change := range details.Adjustments {
			changes = append(changes, change.String())
			text += "\n    " + change.String()
		}
		return c.record(
			"effect", m.Effect, "source", m.Source, "operation", m.Operation.String(), "value", m.Value,
			"stacks", m.Stacks, "channel", m.Channel, "ignored", m.Ignored,
			"file", m.At.File, "line", m.At.Line, "applied_at", m.AppliedAt.String(),
			"changes", value.Strings(changes),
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

// modifierText returns the line of a modifier, whose effect may have come of an item.
func modifierText(m def.Contribution, of def.ItemHandle) string {
	text := fmt.Sprintf("%v %s", m.Operation, sandbox.FormatNumber(m.Value))
	if m.Stacks > 1 {
		text += fmt.Sprintf(" × %d stacks", m.Stacks)
	}
	if m.Channel != 0 {
		text += fmt.Sprintf(" in channel %d", m.Channel)
	}
	if of.Item != "" && m.At.Feature == "lyrebird" {
		text += " from a stat that was given to " + of.Item
	} else {
		text += fmt.Sprintf(" from %s (%v), applied by %v (%v)", m.Effect, m.At, m.Source, m.AppliedAt)
	}
	if m.Ignored != "" {
		text += ": " + m.Ignored
	}
	return text
}
