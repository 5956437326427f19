package link

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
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

// actions is what some actions come to, in their order.
type actions struct {
	Listeners ability.Listeners
	Cues      map[tag.ID][]*cue.Handler
	Runs      []*Run
	givers    []*giver
}

func (a *actions) add(more *actions) {
	join(&a.Listeners.Events, more.Listeners.Events)
	join(&a.Listeners.Tags, more.Listeners.Tags)
	join(&a.Listeners.Attributes, more.Listeners.Attributes)
	join(&a.Cues, more.Cues)
	a.Runs, a.givers = append(a.Runs, more.Runs...), append(a.givers, more.givers...)
}

func join[K comparable, V any](into *map[K][]V, more map[K][]V) {
	for key, values := range more {
		enlist(into, key, values...)
	}
}

func enlist[K comparable, V any](lists *map[K][]V, key K, values ...V) {
	if *lists == nil {
		*lists = map[K][]V{}
	}
	(*lists)[key] = append((*lists)[key], values...)
}

// linkActions links the actions of a feature, and checks those of its action sets.
func (l *linker) linkActions(f *def.Feature) {
	l.at(f.ID, "feature", f.ID).in("actions").linkAll(f.Actions, &l.unit.actions)
	for _, d := range f.ActionSets {
		l.at(f.ID, l.actionSets.Kind, d.ID).linkAll(d.Actions, &actions{})
	}
}

func (p place) linkAll(list []def.Action, into *actions) {
	runs, customs := 0, 0
	for i, action := range list {
		at := p.entry(i)
		g := &giver{at: at.Origin}
		var to *tag.Requirement
		switch a := action.(type) {
		case *def.GrantAbilities:
			to = a.To
			g.addBundle(at, at.bundle(a.Attributes, a.Abilities, a.Effects))
			g.addAbilitySets(at.in("ability_sets"), a.AbilitySets)
		case *def.AddComponents:
			to = a.To
			g.addComponents(at.in("components"), a.Components)
		case *def.BindInput:
			to, g.bindings = a.To, []bindings{at.bindings(a.Bindings)}
		case *def.AddWidgets:
			to, g.widgets = a.To, at.in("widgets").widgets(a.Widgets)
		case *def.Custom:
			customs++
			key := giftKey{kind: "custom", id: p.Kind + " " + p.ID, feature: p.Feature, nth: customs, epoch: p.next.Epochs[p.Feature]}
			to, g.gifts = a.To, []Gift{{At: at.Origin, Custom: a, key: key}}
		case *def.Run:
			runs++
			into.Runs = append(into.Runs, &Run{Key: RunKey{p.Kind, p.ID, runs}, At: at.Origin, Body: a.Body})
			continue
		case *def.DefineCues:
			at.cues(a, into)
			continue
		default:
			at.listener(action, &into.Listeners)
			continue
		}
		g.to = at.in("to").query(cmp.Or(to, &tag.Requirement{Tag: PawnTag}))
		into.givers = append(into.givers, p.earlierIfEqual(g))
	}
}

func (p place) listener(action def.Action, into *ability.Listeners) {
	l := &ability.Listener{At: p.Origin}
	switch a := action.(type) {
	case *def.OnEvent:
		p.in("priority").finite(a.Priority)
		l.To, l.Priority, l.OnEvent = p.in("to").query(a.To), a.Priority, a.Handle
		enlist(&into.Events, p.in("tag").tag(a.Tag), l)
	case *def.OnTag:
		l.To, l.OnTag = p.in("to").query(a.To), a.Handle
		enlist(&into.Tags, p.in("tag").tag(a.Tag), l)
	case *def.OnAttribute:
		l.To, l.OnAttribute = p.in("to").query(a.To), a.Handle
		enlist(&into.Attributes, p.in("attribute").attribute(a.Attribute), l)
	}
	if l.OnEvent == nil && l.OnTag == nil && l.OnAttribute == nil {
		p.fail("the action has no function to call", "give it one")
	}
}

func (p place) cues(a *def.DefineCues, into *actions) {
	for i := range a.Handlers {
		d := &a.Handlers[i]
		at := p.in(d.Tag)
		h := &cue.Handler{Def: d, At: at.Origin}
		for j, effect := range d.Camera {
			h.Effects = append(h.Effects, at.in("camera").entry(j).cameraEffect(effect))
		}
		enlist(&into.Cues, at.cueTag(d.Tag), h)
	}
}

func (p place) cameraEffect(d def.CameraEffect) camera.Effect {
	p.in("duration").atLeast(d.Duration, 0)
	p.in("radius").atLeast(d.Radius, 0)
	p.in("intensity").within(ability.Level(d.Intensity), -motion.Farthest, motion.Farthest)
	p.in("amount").within(d.Amount, -motion.Farthest, motion.Farthest)
	if slices.Contains(camera.BuiltIn(), d.Type) {
		return camera.Effect{Def: d}
	}
	slot := p.CameraEffects.Slot(d.Type)
	if read(p, slot) == nil {
		known := p.CameraEffects.IDs((*camera.TypeSlot).IsStaged)
		p.in("type").fault(names.Unknown(p.CameraEffects.Kind, d.Type, append(known, camera.BuiltIn()...)))
	}
	return camera.Effect{Def: d, Custom: slot}
}

// linkExperience links the actions of an experience and of those it is based on, the furthest first.
func (l *linker) linkExperience(id string) {
	lineage, fault := Lineage(l.next.Features, id)
	if fault != nil {
		l.faults = append(l.faults, fault)
		return
	}
	var sets []string
	for _, d := range lineage {
		at := l.at(OwnerOf(l.next.Features, d.ID), "experience", d.ID)
		l.next.Experience = d.Inherit(l.next.Experience)
		optional(at.in("pawn"), &l.Pawns, d.Pawn)
		if slot := optional(at.in("map"), &l.maps, d.Map); slot != nil {
			l.next.Map = slot.Staged
		}
		at.in("tick_rate").within(float64(d.TickRate), 0, FastestRate)
		at.in("max_players").atLeast(float64(d.MaxPlayers), 0)
		at.in("actions").linkAll(d.Actions, &l.unit.actions)
		for i, set := range d.ActionSets {
			if find(at.in("action_sets").entry(i), &l.actionSets, set).Staged != nil && !slices.Contains(sets, set) {
				sets = append(sets, set)
			}
		}
	}
	for _, set := range sets {
		l.at(OwnerOf(l.next.Features, set), l.actionSets.Kind, set).linkAll(l.actionSets.Slot(set).Staged.Actions, &l.unit.actions)
	}
}

// FastestRate is the most ticks a second.
const FastestRate = 10_000
