package link

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// widgets checks some widgets, and returns them as they are.
func (p place) widgets(list []def.Widget) []def.Widget {
	for i := range list {
		p.entry(i).widget(&list[i])
	}
	return list
}

// widget checks the names that a widget uses, and reports the first field that does not suit its type.
func (p place) widget(w *def.Widget) {
	findOptional(p.in("attribute"), &p.Attributes, w.Attribute)
	findOptional(p.in("max"), &p.Attributes, w.Max)
	findOptional(p.in("ability"), &p.Abilities, w.Ability)
	if w.Event != "" {
		p.in("event").tag(w.Event)
	}
	if w.Input != "" {
		p.in("input").tag(w.Input)
	}

	showsAbility := w.Type == "cooldown" || w.Type == "crosshair"
	switch {
	case w.Event != "" && !slices.Contains([]string{"quick_bar", "inventory", "build_menu"}, w.Type):
		p.in("event").fail("a "+w.Type+" has no entries to choose", "leave the event out")
	case w.Overhead && w.Type != "bar":
		p.in("overhead").fail("only a bar can be shown overhead", "leave it out")
	case w.Input != "" && !showsAbility:
		p.in("input").fail("only a cooldown or a crosshair widget follows an input", "leave it out")
	case w.Input != "" && w.Ability != "":
		p.in("input").fail("a widget follows an ability or an input, not both", "leave one of them out")
	case w.Range != 0 && w.Type != "crosshair":
		p.in("range").fail("only a crosshair widget has a range", "leave it out")
	case w.Type == "bar" && w.Attribute == "":
		p.fail("a bar needs an attribute", `add one, as in attribute = "Health"`)
	case w.Type == "cooldown" && w.Ability == "" && w.Input == "":
		p.fail("a cooldown slot needs an ability", `add one, as in ability = "dash", or an input tag`)
	case w.Type == "crosshair" && w.Ability == "" && w.Input == "":
		p.fail("a crosshair widget needs an ability", `add one, as in ability = "demolish", or an input tag`)
	case w.Type == "crosshair" && !(w.Range > 0):
		p.fail("a crosshair widget needs a range", "add one, as in range = 400")
	}
}
