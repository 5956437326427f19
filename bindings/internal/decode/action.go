package decode

import (
	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Actions decodes a list of actions.
func Actions(list *node) []def.Action { return each(list, action) }

func action(n *node) def.Action {
	to, handler := n.Get("to").Requirement(), n.Get("handler")
	switch n.ActionName() {
	case "grant_abilities":
		set := abilitySet("", n)
		return &def.GrantAbilities{
			To: to, Attributes: set.Attributes, Abilities: set.Abilities, Effects: set.Effects, AbilitySets: n.Get("ability_sets").Texts(),
		}
	case "add_components":
		return &def.AddComponents{To: to, Components: n.Get("components").ComponentUses()}
	case "define_cues":
		return &def.DefineCues{Handlers: each(n, cueHandler)}
	case "bind_input":
		return &def.BindInput{To: to, Bindings: bindings(n)}
	case "add_widgets":
		return &def.AddWidgets{To: to, Widgets: each(n.Get("widgets"), widget)}
	case "on_event":
		return &def.OnEvent{To: to, Tag: n.Text("tag"), Priority: n.Number("priority"), Handle: adapt(handler, (*api.Script).OnEvent)}
	case "on_tag":
		return &def.OnTag{To: to, Tag: n.Text("tag"), Handle: adapt(handler, (*api.Script).OnTag)}
	case "on_attribute":
		return &def.OnAttribute{To: to, Attribute: n.Text("attribute"), Handle: adapt(handler, (*api.Script).OnAttribute)}
	case "custom":
		return &def.Custom{To: to, Apply: adapt(n.Get("apply"), (*api.Script).OnEntity), Undo: adapt(n.Get("undo"), (*api.Script).OnEntity)}
	case "run":
		return &def.Run{Body: adapt(n.Get("task"), (*api.Script).Body)}
	}
	panic("decode: the schema has an action that is not decoded: " + n.ActionName())
}

func cueHandler(n *node) def.CueHandler {
	return def.CueHandler{
		Tag: n.Label(), Climb: n.IsFalse("override"), Look: look(n), OnExecute: adapt(n.Get("on_execute"), (*api.Script).OnCue),
		OnActive: adapt(n.Get("on_active"), (*api.Script).OnCue), OnRemoved: adapt(n.Get("on_removed"), (*api.Script).OnCue),
		Camera: each(n.Get("camera"), func(c *node) def.CameraEffect {
			return def.CameraEffect{
				Type: c.Text("type"), Intensity: c.Optional("intensity"), Duration: c.Number("duration"), Amount: c.Number("amount"),
				Radius: c.Number("radius"), Direction: def.CameraDirection(c.Choice("direction")),
			}
		}),
	}
}

func widget(n *node) def.Widget {
	return def.Widget{
		Type: n.Text("type"), Label: n.Text("label"), Attribute: n.Text("attribute"), Max: n.Text("max"), Ability: n.Text("ability"),
		Slot: n.Text("slot"), Color: n.Text("color"), Overhead: n.Is("overhead"), Event: n.Text("event"),
		Input: n.Text("input"), Range: n.Number("range"),
	}
}
