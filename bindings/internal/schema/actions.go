package schema

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
)

// ActionKind is one of the action functions.
type ActionKind struct {
	Name string
	// Type is that of its node. Its Title is the name with a prefix.
	Type *Type
	// Leading are the fields that come as arguments of their own, before the table of the rest.
	Leading []string
	Doc     string
}

const actionPrefix = "action."

// Signature returns the function's signature, for the editor's types.
func (k ActionKind) Signature() string {
	var params []string
	for _, name := range k.Leading {
		params = append(params, name+": "+k.Type.Field(name).Type.LuaType())
	}
	if len(params) == 0 {
		params = append(params, "action: "+k.Type.LuaType())
	} else if len(params) < len(k.Type.Fields) {
		params = append(params, "options?: "+k.Type.LuaType())
	}
	return k.Name + "(" + strings.Join(params, ", ") + "): Action"
}

// Action reads the arguments of an action function, counted from 1.
func (r *Reader) Action(k ActionKind, arg func(int) lua.LValue, at sandbox.Position) *Node {
	if len(k.Leading) == 0 {
		return r.Read(k.Type, arg(1), at)
	}
	n := &Node{Type: k.Type, At: at}
	for i, name := range k.Leading {
		r.add(n, name, k.Type.Field(name).Type, arg(i+1), at)
	}
	complete := len(n.Children) == len(k.Leading)
	if options := arg(len(k.Leading) + 1); options != lua.LNil {
		n.Children = append(n.Children, r.Read(record("", k.Type.Fields[len(k.Leading):]...), options, at).Items()...)
	}
	if !complete {
		return nil
	}
	return n
}

// ActionName returns which action a node is.
func (n *Node) ActionName() string { return strings.TrimPrefix(n.Type.Title, actionPrefix) }

func action(name, doc string, leading int, fields ...Field) ActionKind {
	t := record(actionPrefix+name, fields...)
	return ActionKind{name, t, t.FieldNames()[:leading], doc}
}

var (
	to         = field("to", All, "A requirement on spawn tags. Left out, every pawn.")
	listenerTo = field("to", All, "A requirement on spawn tags. Left out, every entity.")
)

// CameraEffectType names a built-in type of camera effect, or a feature's own.
var CameraEffectType = &Type{Kind: Name, Of: "camera_effect", Words: []string{"shake", "zoom", "push"}}

var cueCallback = callback("fun(entity: lyrebird.Entity, params: lyrebird.CueParams)")

var cueHandler = record("CueHandler",
	field("on_execute", cueCallback, "For executions and `entity:cue`."),
	field("on_active", cueCallback, "When a lasting effect begins."),
	field("on_removed", cueCallback, "When it ends."),
	field("override", boolean, "False lets the cue climb on to its parent's handlers.").or(true),
	field("camera", list(record("CameraEffect",
		field("type", CameraEffectType, "`shake`, `zoom`, `push` or a type of your own.").required(),
		field("intensity", number, "").or(20.0),
		field("duration", positive, "").or(0.2),
		field("amount", number, "What a zoom adds to the field of view.").or(0.0),
		field("radius", positive, "Reach every camera this near, fading with distance."),
		field("direction", words("hit_normal", "source", "none"), "").or("hit_normal"),
	).short("type")), "Started when the cue executes or becomes active."),
	look,
)

var widget = record("Widget",
	field("type", words("bar", "cooldown", "label", "quick_bar", "inventory", "build_menu", "effects", "crosshair"), "").required(),
	field("label", text, ""),
	field("attribute", attribute, "What a bar or label shows."),
	field("max", attribute, "What fills a bar."),
	field("ability", name("ability"), "What a cooldown slot shows. A crosshair widget marks its target while this could start."),
	field("input", tagName, "In place of `ability`: whichever ability this input tag starts now."),
	field("range", positive, "How far from the eye a crosshair widget looks."),
	field("slot", text, "The part of the screen, such as `top_left`, `right` or `bottom`."),
	field("color", text, "A CSS colour."),
	field("overhead", boolean, "Also show this bar above the entity, to everyone.").or(false),
	field("event", tagName, "Sent to the entity when an entry is chosen, with `slot`, `item` or `structure` in the payload."),
)

// Actions lists the action functions.
var Actions = []ActionKind{
	action("grant_abilities", "Grants attribute sets, abilities, effects and ability sets.", 0,
		slices.Concat([]Field{to}, grantFields, []Field{field("ability_sets", list(name("ability_set")), "")})...),
	action("add_components", "Adds components. Two adders share one instance, and later overrides win.", 0,
		to, field("components", components, "Components, each with the fields to override.").required()),
	{"define_cues", &Type{Kind: Map, Title: actionPrefix + "define_cues", Key: tagName, Item: cueHandler}, nil, "Handles cues, by tag."},
	action("bind_input", "Adds key and tag bindings.", 0, append([]Field{to}, bindingFields...)...),
	action("add_widgets", "Adds bars, cooldown slots, labels and menus to a client's display.", 0, to, field("widgets", list(widget), "").required()),
	action("on_event", "Listens to events with a tag, or one below it.", 2,
		field("tag", tagName, "").required(),
		field("handler", callback("fun(entity: lyrebird.Entity, payload: table, tag: string)"), "").required(),
		listenerTo, field("priority", number, "The highest goes first.").or(0.0)),
	action("on_tag", "Listens to entities gaining and losing a tag.", 2,
		field("tag", tagName, "").required(),
		field("handler", callback("fun(entity: lyrebird.Entity, present: boolean)"), "").required(), listenerTo),
	action("on_attribute", "Listens to changes of an attribute's current value.", 2,
		field("attribute", attribute, "").required(),
		field("handler", callback("fun(entity: lyrebird.Entity, value: number, old: number)"), "").required(), listenerTo),
	action("custom", "Calls `apply` for each entity, and `undo` when the feature stops or reloads.", 0,
		to, field("apply", callback("fun(entity: lyrebird.Entity)"), ""), field("undo", callback("fun(entity: lyrebird.Entity)"), "")),
	action("run", "Runs a task from activation until it returns or the feature stops.", 1, field("task", task, "").required()),
}
