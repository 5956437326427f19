package link

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

func linkAbility(p place, d *def.Ability) *ability.Rules {
	// The passive abilities of a feature that is reloaded start again, even if they are the same.
	mayKeep := p.reuse && p.previous.Epochs[p.Feature] == p.next.Epochs[p.Feature]
	source := func(r *ability.Rules) (def.Origin, *def.Ability) { return r.At, r.Def }
	return linkOrKeep(p, &p.Abilities, d, mayKeep, place.ability, source)
}

// ability checks an ability, and returns new rules for it.
func (p place) ability(d *def.Ability) *ability.Rules {
	r := &ability.Rules{
		Def:           d,
		At:            p.Origin,
		Tags:          p.tagSet(p.in("tags").tags(d.Tags)),
		GrantsTags:    p.in("grants_tags").tags(d.GrantsTags),
		CooldownTags:  p.in("cooldown_tags").tags(d.CooldownTags),
		CooldownClock: p.in("cooldown_clock").optionalTag(d.CooldownClock),
		Requires:      p.in("requires").query(d.Requires),
		InterruptedBy: p.in("interrupted_by").query(d.InterruptedBy),
		Blocks:        p.in("blocks").query(d.Blocks),
		Cancels:       p.in("cancels").query(d.Cancels),
		Camera:        findOptional(p.in("camera"), &p.CameraModes, d.Camera),
		Cost:          p.in("cost").costs(d.Cost),
	}
	if d.Cooldown != nil {
		r.Cooldown = new(p.in("cooldown").magnitude(d.Cooldown))
		p.in("cooldown").atLeast(r.Cooldown.Number, 0)
	} else if d.Charges > 1 {
		p.in("charges").warn("charges do nothing without a cooldown", "give the ability a cooldown")
	}
	p.in("charges").atLeast(float64(d.Charges), 0)
	r.Triggers = p.in("trigger").triggers(d.Triggers)
	return r
}

func (p place) costs(list []def.Cost) (costs []ability.Cost) {
	for i, d := range list {
		at := p.in(d.Attribute)
		cost := ability.Cost{Attribute: at.attribute(d.Attribute), Amount: at.magnitude(d.Amount)}
		at.atLeast(cost.Amount.Number, 0)
		if slices.ContainsFunc(list[:i], func(earlier def.Cost) bool { return earlier.Attribute == d.Attribute }) {
			at.fail("the attribute is in the cost twice", "add the amounts up")
		}
		costs = append(costs, cost)
	}
	return costs
}

// triggers links an ability's triggers. A single one is written without a list, so its path has no index.
func (p place) triggers(list []def.Trigger) (triggers []ability.Trigger) {
	for i, d := range list {
		at := p
		if len(list) > 1 {
			at = p.entry(i)
		}
		at.finite(d.Priority)
		triggers = append(triggers, ability.Trigger{On: d.On, Tag: at.tag(d.Tag), Priority: d.Priority})
	}
	return triggers
}
