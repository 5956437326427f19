package kinds

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Actions lists the functions of the global action, in the order of the reference.
var Actions = []*Action{
	newAction("grant_abilities", "Grants attribute sets, abilities, effects and ability sets.", grantAbilities),
	newAction("add_components", "Adds components. Two adders share one instance, and later overrides win.", addComponents),
	newAction("define_cues", "Handles cues, by tag.", defineCues),
	newAction("bind_input", "Adds key and tag bindings.", bindInput),
	newAction("add_widgets", "Adds bars, cooldown slots, labels and menus to a client's display.", addWidgets),
	newAction("show_screens", "Keeps screens open for players, who cannot close them.", showScreens),
	newAction("conceal", "Keeps tags, attributes or items of entities from every client but their owner's.", conceal),
	newAction("on_event", "Listens to events with a tag, or one below it.", onEvent).leading(2),
	newAction("on_tag", "Listens to entities gaining and losing a tag.", onTag).leading(2),
	newAction("on_attribute", "Listens to changes of an attribute's current value.", onAttribute).leading(2),
	newAction("on_effect", "Hears of effects whose tags or granted tags match, and may change or refuse them.", onEffect).leading(2),
	newAction("on_ability", "Hears of abilities whose tags match, and may change their prices.", onAbility).leading(2),
	newAction("on_spawn", "Hears of each new entity, once it has all its gifts.", onSpawn).leading(1),
	newAction("on_destroy", "Hears of each entity that is being destroyed, before it loses anything.", onDestroy).leading(1),
	newAction("on_join", "Hears of each new player, once it has its pawn, and again if it is found to be behind.", onJoin).leading(1),
	newAction("on_leave", "Hears once of the end of each player's stay, while it still has its pawn.", onLeave).leading(1),
	newAction("custom", "Calls `apply` for each entity, and `undo` when the feature stops or reloads.", customAction),
	newAction("run", "Runs a task from activation until it returns or the feature stops.", runAction).leading(1),
}

// Action is a kind of action.
type Action struct {
	schema.ActionFunction
	decode func(*schema.Node) def.Action
}

// actionPointer is a *T that is an action.
type actionPointer[T any] interface {
	*T
	def.Action
}

// newAction returns a kind of action. It gives the body's type its title, so the body needs none.
func newAction[T any, P actionPointer[T]](name, doc string, body Decoder[T]) *Action {
	t := body.titled(schema.ActionPrefix + name).Type
	return &Action{
		ActionFunction: schema.ActionFunction{Name: name, Type: t, Doc: doc},
		decode:         func(n *schema.Node) def.Action { return P(new(body.Decode(n))) },
	}
}

// leading makes the first few fields arguments of their own.
func (a *Action) leading(count int) *Action {
	a.Leading = a.Type.FieldNames()[:count]
	return a
}

// actions is a list of what the action functions returned.
var actions = list(decoder(&schema.Type{Shape: schema.Action}, decodeAction))

func decodeAction(n *schema.Node) def.Action {
	i := slices.IndexFunc(Actions, func(a *Action) bool { return a.Type.Title == n.Type.Title })
	return Actions[i].decode(n)
}

func toPawns(target **tag.Requirement) entry {
	return field("to", AllOf, target, "A requirement on spawn tags. Left out, every pawn.")
}

func toEntities(target **tag.Requirement) entry {
	return field("to", AllOf, target, "A requirement on spawn tags. Left out, every entity.")
}

func priority(target *float64) entry {
	return field("priority", number, target, "The highest goes first.").or(0.0)
}

var grantAbilities = record("", func(a *def.GrantAbilities) []entry {
	return slices.Concat(
		[]entry{toPawns(&a.To)},
		grantEntries(&a.Attributes, &a.Abilities, &a.Effects),
		[]entry{field("ability_sets", list(nameOf("ability_set")), &a.AbilitySets, "")},
	)
})

var addComponents = record("", func(a *def.AddComponents) []entry {
	return []entry{
		toPawns(&a.To),
		field("components", componentUses, &a.Components, "Components, each with the fields to override.").required(),
	}
})

var defineCues = convert(cueHandlers, func(all []def.CueHandler) def.DefineCues { return def.DefineCues{Handlers: all} })

var bindInput = record("", func(a *def.BindInput) []entry {
	return append([]entry{toPawns(&a.To)}, bindingEntries(&a.Bindings)...)
})

var addWidgets = record("", func(a *def.AddWidgets) []entry {
	return []entry{
		toPawns(&a.To),
		field("widgets", list(widget), &a.Widgets, "").required(),
	}
})

var conceal = record("", func(a *def.Conceal) []entry {
	return []entry{
		field("to", AllOf, &a.To, "A requirement on spawn tags. Left out, every entity, but for the items of pickups."),
		field("tags", list(tagName), &a.Tags, "With those below them, and the effects and abilities that have or grant one."),
		field("attributes", list(attributeName), &a.Attributes, ""),
		field("items", boolean, &a.Items, "What it holds and wears, and its `item`, `loot` and `pickup` events.").or(false),
	}
})

var onEvent = record("", func(a *def.OnEvent) []entry {
	handler := callback("fun(entity: lyrebird.Entity, payload: table, tag: string)", Script.OnEvent)
	return []entry{
		field("tag", tagName, &a.Tag, "").required(),
		field("handler", handler, &a.Handle, "").required(),
		toEntities(&a.To),
		priority(&a.Priority),
	}
})

var onTag = record("", func(a *def.OnTag) []entry {
	handler := callback("fun(entity: lyrebird.Entity, present: boolean)", Script.OnTag)
	return []entry{
		field("tag", tagName, &a.Tag, "").required(),
		field("handler", handler, &a.Handle, "").required(),
		toEntities(&a.To),
	}
})

var onAttribute = record("", func(a *def.OnAttribute) []entry {
	handler := callback("fun(entity: lyrebird.Entity, value: number, old: number)", Script.OnAttribute)
	return []entry{
		field("attribute", attributeName, &a.Attribute, "").required(),
		field("handler", handler, &a.Handle, "").required(),
		toEntities(&a.To),
	}
})

var customAction = record("", func(a *def.Custom) []entry {
	return []entry{
		toPawns(&a.To),
		field("apply", entityCallback, &a.Apply, ""),
		field("undo", entityCallback, &a.Undo, ""),
	}
})

var runAction = record("", func(a *def.Run) []entry {
	return []entry{field("task", task, &a.Body, "").required()}
})
