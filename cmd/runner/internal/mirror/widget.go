package mirror

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// widget is a part of a player's display, and the entity that it shows.
type widget struct {
	def.Widget
	key string
	of  def.Entity
}

// widgets returns those of a player's pawn, and then its own.
func (m *Mirror) widgets(player def.Entity) (list []widget) {
	own, _ := m.world.Info(player) // one that is gone has none
	for _, h := range [...]def.Entity{own.Pawn, player} {
		info, _ := m.world.Info(h)
		for _, w := range info.Widgets {
			// The key outlasts a reload, so that a choice on its way cannot hit another widget.
			key := w.Type + " " + cmp.Or(w.Event, w.Ability, w.Input, w.Attribute, w.Label)
			for slices.ContainsFunc(list, func(other widget) bool { return other.key == key }) {
				key += "+"
			}
			list = append(list, widget{w, key, h})
		}
	}
	return list
}

func (m *Mirror) describeWidgets(player def.Entity) (list jsonl.List) {
	for _, w := range m.widgets(player) {
		fields := present("key", w.key, "type", w.Type, "label", w.Label, "color", w.Color, "slot", w.Slot)
		switch w.Type {
		case "bar", "label":
			fields = append(fields, present("value", m.attribute(w.of, w.Attribute), "max", m.attribute(w.of, w.Max))...)
		case "cooldown":
			fields = append(fields, m.cooldown(player, w)...)
		case "crosshair":
			fields = append(fields, m.target(player, w)...)
		default:
			fields = append(fields, "choosable", w.Event != "", "entries", describeEntries(m.entries(w)))
		}
		list = append(list, fields)
	}
	return list
}

func (m *Mirror) attribute(h def.Entity, name string) any {
	if name == "" {
		return nil
	}
	if current, _, err := m.world.Attribute(h, name); err == nil {
		return current
	}
	return nil
}

// Choose returns the command for a player's choice, if its display offers that choice now.
func (m *Mirror) Choose(player def.Entity, widgetKey, entryKey string) (runtime.Command, error) {
	widgets := m.widgets(player)
	i := slices.IndexFunc(widgets, func(w widget) bool { return w.key == widgetKey && w.Event != "" })
	if i < 0 {
		return runtime.Command{}, fmt.Errorf("you have no widget %q to choose from; use the key of one that is choosable", widgetKey)
	}
	for _, e := range m.entries(widgets[i]) {
		if e.key == entryKey {
			return runtime.Command{Kind: runtime.Send, Entity: widgets[i].of, Name: widgets[i].Event, Payload: plain.Of(e.field, e.value)}, nil
		}
	}
	return runtime.Command{}, fmt.Errorf("%s has no entry %q; use the key of one that it lists", widgetKey, entryKey)
}
