package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var widget = record("Widget", func(w *def.Widget) []entry {
	widgetType := words("bar", "cooldown", "label", "quick_bar", "inventory", "build_menu", "effects", "crosshair")
	return []entry{
		field("type", widgetType, &w.Type, "").required(),
		field("label", text, &w.Label, ""),
		field("attribute", attributeName, &w.Attribute, "What a bar or label shows."),
		field("max", attributeName, &w.Max, "What fills a bar."),
		field("ability", nameOf("ability"), &w.Ability,
			"What a cooldown slot shows. A crosshair widget marks its target while this could start."),
		field("input", tagName, &w.Input, "In place of `ability`: whichever ability this input tag starts now."),
		field("range", positive, &w.Range, "How far from the eye a crosshair widget looks."),
		field("slot", text, &w.Slot, "The part of the screen, such as `top_left`, `right` or `bottom`."),
		field("color", text, &w.Color, "A CSS colour."),
		field("overhead", boolean, &w.Overhead, "Also show this bar above the entity, to everyone.").or(false),
		field("event", tagName, &w.Event,
			"Sent to the entity when an entry is chosen, with `slot`, `item` or `structure` in the payload."),
	}
})
