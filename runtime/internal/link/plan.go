package link

import (
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/internal/screen"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Plan is all that the active features give the entities that were spawned alike.
type Plan struct {
	_ struct{} `snapshot:"fixed"`

	ability.Profile
	// Pawn is nil for the game, for players and for pickups.
	Pawn *Pawn
	// Kind is the built-in tag of its entities, such as [PawnTag].
	Kind string
	Sets []*ability.SetSlot
	// Gifts are in the order of giving.
	Gifts []*Gift
	// Keys maps each key, in lower case, to its input tags.
	Keys     map[string][]tag.ID
	Bindings []def.Binding
	Widgets  []def.Widget
	// Screens are kept open for its entities, or for their players.
	Screens []*screen.Slot
	// Conceals is what other clients are not told of its entities.
	Conceals Concealment
	// Faults holds the clashes between its attribute sets.
	Faults def.Faults
	// Bulky is set if [IsBulky] holds for the fields of one of its components.
	Bulky bool

	// extra holds the tags that its entities were spawned with, beyond their pawn's.
	extra []string
	byKey map[giftKey]*Gift
	// subjects holds the subject of each gift.
	subjects map[any]bool
}

// planKey is the same for entities that were spawned alike. Extra holds their extra tags, joined by spaces.
type planKey struct {
	pawn        *Pawn
	kind, extra string
}

// Successor returns this plan's version of a gift from an earlier plan, or nil.
func (p *Plan) Successor(g *Gift) *Gift {
	if p.has(g) {
		return g
	}
	return p.byKey[g.key]
}

func (p *Plan) has(g *Gift) bool { return g.index < len(p.Gifts) && p.Gifts[g.index] == g }

// Gives reports whether this plan gives the same ability, effect or component, from whichever giver.
func (p *Plan) Gives(g *Gift) bool { return p.subjects[g.subject()] }

// Replan returns the plan for the entities of a plan from earlier content. If their pawn is no longer
// defined, they keep what is left of it.
func (c *Content) Replan(t *Tables, old *Plan) *Plan {
	pawn := old.Pawn
	if pawn == nil {
		return c.Plan(nil, old.Kind, old.extra)
	}
	table := &t.Pawns
	if old.Kind == StructureTag {
		table = &t.Bodies
	}
	if staged := table.Slot(pawn.Def.ID).Staged; staged != nil {
		pawn = staged
	}
	return c.Plan(pawn, pawn.Kind, old.extra)
}

// Plan returns the plan for a pawn, or for another kind of entity, with some more spawn tags. Each is made once.
func (c *Content) Plan(pawn *Pawn, kind string, extra []string) *Plan {
	key := planKey{pawn: pawn, kind: kind, extra: strings.Join(extra, " ")}
	if plan := c.plans[key]; plan != nil {
		return plan
	}
	plan := c.newPlan(pawn, kind, extra)
	c.plans[key] = plan
	if len(extra) > 0 {
		c.taggedPlans = append(c.taggedPlans, plan)
	}
	return plan
}

// newPlan puts together what a pawn, which may be nil, gives, and then what each action that reaches it does.
func (c *Content) newPlan(pawn *Pawn, kind string, extra []string) *Plan {
	plan := &Plan{
		Pawn:     pawn,
		Kind:     kind,
		extra:    slices.Clone(extra),
		byKey:    map[giftKey]*Gift{},
		subjects: map[any]bool{},
	}
	plan.addSpawnTags(c.Tags)

	var givers []*giver
	if pawn != nil {
		plan.Base = pawn.Def.Base
		plan.Relationships = pawn.relationships
		givers = append(givers, &pawn.giver)
	}
	for _, g := range c.givers {
		if g.to.Matches(&plan.SpawnTags) {
			givers = append(givers, g)
		}
	}

	var allBindings []bindings
	for _, g := range givers {
		for _, set := range g.sets {
			plan.addSet(set)
		}
		for _, gift := range g.gifts {
			plan.addGift(gift)
		}
		allBindings = append(allBindings, g.bindings...)
		plan.Widgets = append(plan.Widgets, g.widgets...)
		plan.Screens = append(plan.Screens, g.screens...)
		plan.Conceals.add(g.conceals, kind)
	}
	plan.Bulky = slices.ContainsFunc(plan.Gifts, func(g *Gift) bool { return IsBulky(g.Fields) })
	plan.bindKeys(allBindings, c.Tags.Registry)
	plan.bindKeylessActions(allBindings, c.Tags.Registry)
	return plan
}

// addSpawnTags adds, once each, the pawn's tags, that of the kind, and the extra ones that are declared.
func (p *Plan) addSpawnTags(tags *names.Tags) {
	var ids []tag.ID
	if p.Pawn != nil {
		ids = slices.Clone(p.Pawn.tags)
	}
	for _, name := range append([]string{p.Kind}, p.extra...) {
		if id, err := tags.Find(name); err == nil {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		if !p.SpawnTags.HasExact(id) {
			p.SpawnTags.Add(tags.Registry, id)
		}
	}
}

// addSet adds an attribute set once. One that clashes with an earlier set is left out, with a fault.
func (p *Plan) addSet(set givenSet) {
	if set.slot.Staged == nil || slices.Contains(p.Sets, set.slot) {
		return
	}
	for _, held := range p.Sets {
		if f := ability.Clash(held.Staged, set.slot.Staged); f != nil {
			f.Origin = set.at
			p.Faults = append(p.Faults, f)
			return
		}
	}
	p.Sets = append(p.Sets, set.slot)
}

// addGift adds a copy of a gift, unless what it gives is no longer defined. Those who add one component share its gift.
func (p *Plan) addGift(gift Gift) {
	if gift.subject() == nil {
		return
	}
	if gift.Component != nil {
		if shared := p.byKey[gift.key]; shared != nil {
			shared.Fields = shared.Fields.With(gift.overrides)
			return
		}
		gift.Fields = gift.Component.Staged.Def.Fields.With(gift.overrides)
	}
	for p.byKey[gift.key] != nil {
		gift.key.nth++
	}
	gift.index = len(p.Gifts)
	p.Gifts = append(p.Gifts, &gift)
	p.byKey[gift.key] = &gift
	p.subjects[gift.subject()] = true
}

// bindKeys follows each key through its input action to that action's tags, in any of the sets of bindings.
func (p *Plan) bindKeys(all []bindings, tags *tag.Registry) {
	p.Keys = map[string][]tag.ID{}
	for _, from := range all {
		for _, key := range slices.Sorted(maps.Keys(from.keys)) {
			action := from.keys[key]
			folded := strings.ToLower(key)
			for _, to := range all {
				if id := to.tags[action]; id != 0 && !slices.Contains(p.Keys[folded], id) {
					p.Keys[folded] = append(p.Keys[folded], id)
					p.Bindings = append(p.Bindings, def.Binding{Key: key, Action: action, Tag: tags.Name(id)})
				}
			}
		}
	}
}

// bindKeylessActions adds a binding for each way from an input action to a tag that bindKeys did not add.
func (p *Plan) bindKeylessActions(all []bindings, tags *tag.Registry) {
	for _, to := range all {
		for _, action := range slices.Sorted(maps.Keys(to.tags)) {
			name := tags.Name(to.tags[action])
			if !slices.ContainsFunc(p.Bindings, func(b def.Binding) bool { return b.Action == action && b.Tag == name }) {
				p.Bindings = append(p.Bindings, def.Binding{Action: action, Tag: name})
			}
		}
	}
}

// PlanCount returns how many plans have been made.
func (c *Content) PlanCount() int { return len(c.plans) }
