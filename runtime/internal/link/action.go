package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Run is a linked action that runs a task.
type Run struct {
	Key  RunKey
	At   def.Origin
	Body def.Body
}

// RunKey is the same for the same action across reloads and saves: the Nth run action of a definition.
type RunKey struct {
	Kind, ID string
	Nth      int
}

// actions is what some linked actions come to, in their order.
type actions struct {
	Listeners ability.Listeners
	Cues      map[tag.ID][]*cue.Handler
	Runs      []*Run
	givers    []*giver
}

// add puts more actions after these.
func (a *actions) add(more *actions) {
	appendAll(&a.Listeners.Events, more.Listeners.Events)
	appendAll(&a.Listeners.Tags, more.Listeners.Tags)
	appendAll(&a.Listeners.Attributes, more.Listeners.Attributes)
	a.Listeners.Spawns = append(a.Listeners.Spawns, more.Listeners.Spawns...)
	a.Listeners.Destructions = append(a.Listeners.Destructions, more.Listeners.Destructions...)
	a.Listeners.Joins = append(a.Listeners.Joins, more.Listeners.Joins...)
	a.Listeners.Leaves = append(a.Listeners.Leaves, more.Listeners.Leaves...)
	addHandlers(&a.Listeners, more.Listeners.Effects, more.Listeners.Abilities)
	appendAll(&a.Cues, more.Cues)
	a.Runs = append(a.Runs, more.Runs...)
	a.givers = append(a.givers, more.givers...)
}

// appendAll is appendAt for each key of another map.
func appendAll[K comparable, V any](lists *map[K][]V, more map[K][]V) {
	for key, values := range more {
		appendAt(lists, key, values...)
	}
}

// appendAt adds to the list of a key, and makes the map if it is nil.
func appendAt[K comparable, V any](lists *map[K][]V, key K, values ...V) {
	if *lists == nil {
		*lists = map[K][]V{}
	}
	(*lists)[key] = append((*lists)[key], values...)
}

// linkActionSet stages the definition itself. Its actions are linked as part of the experience that uses it.
func linkActionSet(_ place, d *def.ActionSet) *def.ActionSet { return d }

// linkActions links the actions of a feature, and checks those of its action sets.
func (l *linker) linkActions(f *def.Feature) {
	l.at(f.ID, "feature", f.ID).in("actions").actions(f.Actions, &l.unit.actions)
	for _, d := range f.ActionSets {
		l.at(f.ID, l.actionSets.Kind, d.ID).actions(d.Actions, &actions{})
	}
}

// actions links a list of actions. Run and custom actions have no IDs, so each is known by its number among those
// of its type in the list.
func (p place) actions(list []def.Action, into *actions) {
	runs, customs := 0, 0
	for i, action := range list {
		at := p.entry(i)
		g := giver{at: at.Origin}
		switch a := action.(type) {
		case *def.GrantAbilities:
			g.addAbilitySet(at, at.abilitySet(a.Attributes, a.Abilities, a.Effects))
			g.addNamedAbilitySets(at.in("ability_sets"), a.AbilitySets)
			at.addGiver(g, a.To, into)
		case *def.AddComponents:
			g.addComponents(at.in("components"), a.Components)
			at.addGiver(g, a.To, into)
		case *def.BindInput:
			g.bindings = []bindings{at.bindings(a.Bindings)}
			at.addGiver(g, a.To, into)
		case *def.AddWidgets:
			g.widgets = at.in("widgets").widgets(a.Widgets)
			at.addGiver(g, a.To, into)
		case *def.ShowScreens:
			at.showScreens(a, into)
		case *def.Conceal:
			at.conceal(a, into)
		case *def.Custom:
			customs++
			g.addCustom(at, a, customs)
			at.addGiver(g, a.To, into)
		case *def.Run:
			runs++
			key := RunKey{Kind: p.Kind, ID: p.ID, Nth: runs}
			into.Runs = append(into.Runs, &Run{Key: key, At: at.Origin, Body: a.Body})
		case *def.DefineCues:
			at.cues(a, into)
		case *def.OnEffect:
			addHandlers(&into.Listeners, []*ability.EffectHandlers{at.effectHandlers(a)}, nil)
		case *def.OnAbility:
			addHandlers(&into.Listeners, nil, []*ability.Handlers{at.abilityHandlers(a)})
		default:
			at.listener(action, &into.Listeners)
		}
	}
}

// addGiver adds what an action gives to the entities that meet a requirement, or to every pawn if that is nil.
func (p place) addGiver(g giver, to *tag.Requirement, into *actions) {
	if to == nil {
		to = &tag.Requirement{Tag: PawnTag}
	}
	g.to = p.in("to").query(to)
	into.givers = append(into.givers, p.earlierIfEqual(&g))
}

func (p place) cues(a *def.DefineCues, into *actions) {
	for i := range a.Handlers {
		d := &a.Handlers[i]
		at := p.in(d.Tag)
		h := &cue.Handler{Def: d, At: at.Origin}
		for j, effect := range d.Camera {
			h.Effects = append(h.Effects, at.in("camera").entry(j).cameraEffect(effect))
		}
		appendAt(&into.Cues, at.cueTag(d.Tag), h)
	}
}
