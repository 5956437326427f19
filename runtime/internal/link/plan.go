package link

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Plan is all that the active features give the entities that were spawned alike.
type Plan struct {
	ability.Profile
	// Pawn is nil for the game and for players.
	Pawn *Pawn
	Kind string
	Sets []*ability.SetSlot
	// Gifts are in the order of giving.
	Gifts []*Gift
	// Keys maps each key, in lower case, to its input tags.
	Keys     map[string][]tag.ID
	Bindings []def.Binding
	Widgets  []def.Widget
	// Faults holds the clashes between its attribute sets.
	Faults def.Faults
	// Bulky is set if the fields of one of its components are: see [IsBulky].
	Bulky bool

	extra    []string
	byKey    map[giftKey]*Gift
	subjects map[any]bool
}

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

func (p *Plan) has(g *Gift) bool { return g.place < len(p.Gifts) && p.Gifts[g.place] == g }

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
	pawn = cmp.Or(table.Slot(pawn.Def.ID).Staged, pawn)
	return c.Plan(pawn, pawn.Kind, old.extra)
}

// Plan returns the plan for a pawn, or for another kind of entity, with some more spawn tags.
func (c *Content) Plan(pawn *Pawn, kind string, extra []string) *Plan {
	key := planKey{pawn, kind, strings.Join(extra, " ")}
	if plan := c.plans[key]; plan != nil {
		return plan
	}
	plan := &Plan{Pawn: pawn, Kind: kind, extra: slices.Clone(extra), byKey: map[giftKey]*Gift{}, subjects: map[any]bool{}}
	c.plans[key] = plan
	if len(extra) > 0 {
		c.tagged = append(c.tagged, plan)
	}

	var givers []*giver
	var ids []tag.ID
	if pawn != nil {
		plan.Base, plan.Relationships = pawn.Def.Base, pawn.relationships
		givers, ids = []*giver{&pawn.giver}, slices.Clone(pawn.tags)
	}
	for _, name := range append([]string{kind}, extra...) {
		if id, err := c.Tags.Find(name); err == nil {
			ids = append(ids, id)
		}
	}
	for _, id := range ids {
		if !plan.SpawnTags.HasExact(id) {
			plan.SpawnTags.Add(c.Tags.Registry, id)
		}
	}
	for _, g := range c.givers {
		if g.to.Matches(&plan.SpawnTags) {
			givers = append(givers, g)
		}
	}

	var bound []bindings
	for _, g := range givers {
		for _, set := range g.sets {
			plan.addSet(set)
		}
		for _, gift := range g.gifts {
			plan.addGift(gift)
		}
		bound, plan.Widgets = append(bound, g.bindings...), append(plan.Widgets, g.widgets...)
	}
	plan.Bulky = slices.ContainsFunc(plan.Gifts, func(g *Gift) bool { return IsBulky(g.Fields) })
	plan.joinBindings(bound, c.Tags.Registry)
	return plan
}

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
	gift.place = len(p.Gifts)
	p.Gifts = append(p.Gifts, &gift)
	p.byKey[gift.key], p.subjects[gift.subject()] = &gift, true
}

// joinBindings follows each key through its input actions to their tags.
func (p *Plan) joinBindings(all []bindings, tags *tag.Registry) {
	p.Keys = map[string][]tag.ID{}
	for _, from := range all {
		for _, key := range slices.Sorted(maps.Keys(from.keys)) {
			action, folded := from.keys[key], strings.ToLower(key)
			for _, to := range all {
				if id := to.tags[action]; id != 0 && !slices.Contains(p.Keys[folded], id) {
					p.Keys[folded] = append(p.Keys[folded], id)
					p.Bindings = append(p.Bindings, def.Binding{Key: key, Action: action, Tag: tags.Name(id)})
				}
			}
		}
	}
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
