package mirror

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// widget is a part of a player's display.
type widget struct {
	def.Widget
	// key comes from what it shows, and not from its place. So it outlasts a reload, and a choice that is on its way
	// cannot hit another widget.
	key string
	// entity is the one that it shows: the player or its pawn.
	entity def.Entity
	// keys are those that were last found for it, when its ability had these inputs.
	keys   *[]string
	inputs []string
}

// widgets returns those of a player's pawn, and then its own.
func (m *Mirror) widgets(player def.Entity) (list []widget) {
	own, _ := m.world.Info(player) // one that is gone has none
	for _, h := range [...]def.Entity{own.Pawn, player} {
		info, _ := m.world.Info(h)
		for _, w := range info.Widgets {
			key := w.Type + " " + cmp.Or(w.Event, w.Ability, w.Input, w.Attribute, w.Label)
			for slices.ContainsFunc(list, func(other widget) bool { return other.key == key }) {
				key += "+"
			}
			list = append(list, widget{Widget: w, key: key, entity: h})
		}
	}
	return list
}

// shownWidget is a widget as a client has it. Text is nil until then.
type shownWidget struct {
	widget
	described protocol.Widget
	text      *text
}

// appendWidgets adds all of a viewer's widgets if any has changed. Few do at a time, so the others keep their text.
func (v *Viewer) appendWidgets(parts []*text, feed *Feed) []*text {
	keys := keyFinder{world: feed.mirror.world, bindings: v.bindings}
	hasChanged := false
	for i := range v.widgets {
		w := &v.widgets[i]
		now := feed.mirror.describeWidget(&w.widget, feed, &keys)
		v.isRestless = v.isRestless || feed.mirror.isRestless(&now)
		if w.text != nil && showTheSame(&w.described, &now) {
			continue
		}
		w.described = now
		encoded := protocol.EncodeWidget(&w.described, i == 0, i == len(v.widgets)-1)
		if w.text == nil || !bytes.Equal(encoded, w.text.json) {
			w.text = &text{json: encoded}
			hasChanged = true
		}
	}
	if !hasChanged {
		return parts
	}
	for i := range v.widgets {
		parts = append(parts, v.widgets[i].text)
	}
	return parts
}

// describeWidget returns a widget with the fields of its type.
func (m *Mirror) describeWidget(w *widget, feed *Feed, keys *keyFinder) protocol.Widget {
	described := protocol.Widget{Key: w.key, Type: w.Type, Label: w.Label, Color: w.Color, Slot: w.Slot}
	switch w.Type {
	case "bar", "label":
		described.Value = m.attribute(w.entity, w.Attribute)
		described.Max = m.attribute(w.entity, w.Max)
	case "cooldown":
		m.fillCooldown(&described, w)
		described.Keys = keys.of(w)
	case "crosshair":
		m.fillCrosshair(&described, feed, w)
		described.Keys = keys.of(w)
	default:
		described.Choosable = new(w.Event != "")
		described.Entries = new(describeEntries(m.entries(*w)))
	}
	return described
}

// isRestless reports whether a widget may change while its entity does nothing, or only moves.
func (m *Mirror) isRestless(w *protocol.Widget) bool {
	if w.Type == "cooldown" {
		return *w.Charges < max(1, m.ability(*w.Ability).Charges)
	}
	return w.Type == "crosshair" || w.Entries != nil && len(*w.Entries) > 0
}

// showTheSame compares the fields that play changes, for two readings of one widget. Only encoding tells that of entries.
func showTheSame(a, b *protocol.Widget) bool {
	hasEntries := a.Entries != nil && len(*a.Entries)+len(*b.Entries) > 0
	sameNumbers := same(a.Value, b.Value) && same(a.Max, b.Max) && same(a.ReadyAt, b.ReadyAt) && same(a.Remaining, b.Remaining)
	sameAbility := same(a.Ability, b.Ability) && same(a.Charges, b.Charges) && same(a.Active, b.Active) && a.Entity == b.Entity
	return !hasEntries && sameNumbers && sameAbility && a.Keys == b.Keys
}

func same[T comparable](a, b *T) bool { return a == b || a != nil && b != nil && *a == *b }

// attribute returns the current value of an attribute, or nil if the entity has none of that name.
func (m *Mirror) attribute(h def.Entity, name string) *float64 {
	if name == "" {
		return nil
	}
	current, _, err := m.world.Attribute(h, name)
	if err != nil {
		return nil
	}
	return &current
}

// Choose returns the command for a player's choice, if its display offers that choice now.
func (m *Mirror) Choose(player def.Entity, widgetKey, entryKey string) (runtime.Command, error) {
	widgets := m.widgets(player)
	i := slices.IndexFunc(widgets, func(w widget) bool { return w.key == widgetKey && w.Event != "" })
	if i < 0 {
		return runtime.Command{}, fmt.Errorf("you have no widget %q to choose from; use the key of one that is choosable", widgetKey)
	}
	chosen := widgets[i]
	for _, e := range m.entries(chosen) {
		if e.Key == entryKey {
			payload := plain.Of(e.payloadKey, e.payloadValue)
			return runtime.Command{Kind: runtime.Send, Entity: chosen.entity, Name: chosen.Event, Payload: payload}, nil
		}
	}
	return runtime.Command{}, fmt.Errorf("%s has no entry %q; use the key of one that it lists", widgetKey, entryKey)
}
