package link

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

func (p place) ability(d *def.Ability) *ability.Rules {
	r := &ability.Rules{
		Def: d, At: p.Origin, Tags: p.tagSet(p.in("tags").tags(d.Tags)),
		GrantsTags: p.in("grants_tags").tags(d.GrantsTags), CooldownTags: p.in("cooldown_tags").tags(d.CooldownTags),
		Requires: p.in("requires").query(d.Requires), InterruptedBy: p.in("interrupted_by").query(d.InterruptedBy),
		Blocks: p.in("blocks").query(d.Blocks), Cancels: p.in("cancels").query(d.Cancels),
		Camera: optional(p.in("camera"), &p.CameraModes, d.Camera),
	}
	for i, cost := range d.Cost {
		at := p.in("cost").in(cost.Attribute)
		price := ability.Cost{Attribute: at.attribute(cost.Attribute), Amount: at.magnitude(cost.Amount)}
		at.atLeast(price.Amount.Number, 0)
		if slices.ContainsFunc(d.Cost[:i], func(c def.Cost) bool { return c.Attribute == cost.Attribute }) {
			at.fail("the attribute is in the cost twice", "add the amounts up")
		}
		r.Cost = append(r.Cost, price)
	}
	if d.Cooldown != nil {
		r.Cooldown = new(p.in("cooldown").magnitude(d.Cooldown))
		p.in("cooldown").atLeast(r.Cooldown.Number, 0)
	} else if d.Charges > 1 {
		p.in("charges").warn("charges do nothing without a cooldown", "give the ability a cooldown")
	}
	p.in("charges").atLeast(float64(d.Charges), 0)
	for i, t := range d.Triggers {
		at := p.in("trigger")
		if len(d.Triggers) > 1 {
			at = at.entry(i)
		}
		at.finite(t.Priority)
		r.Triggers = append(r.Triggers, ability.Trigger{On: t.On, Tag: at.tag(t.Tag), Priority: t.Priority})
	}
	return r
}

func (p place) grants(list []def.AbilityGrant) (rules []ability.GrantRules) {
	for i, g := range list {
		at := p.entry(i)
		r := ability.GrantRules{Ability: find(at.in("ability"), &p.Abilities, g.Ability), Level: g.Level}
		at.in("level").finite(ability.Level(g.Level))
		if g.Input != "" {
			r.Input = at.in("input").tag(g.Input)
		}
		rules = append(rules, r)
	}
	return rules
}

func (p place) bundle(sets []string, abilities []def.AbilityGrant, effects []def.EffectGrant) ability.AbilitySet {
	b := ability.AbilitySet{Abilities: p.in("abilities").grants(abilities)}
	for i, id := range sets {
		b.Attributes = append(b.Attributes, find(p.in("attributes").entry(i), &p.AttributeSets, id))
	}
	for i, g := range effects {
		at := p.in("effects").entry(i)
		at.in("level").finite(ability.Level(g.Level))
		b.Effects = append(b.Effects, ability.LoanRules{Effect: find(at.in("effect"), &p.Effects, g.Effect), Level: ability.Level(g.Level)})
	}
	return b
}

func (p place) relationships(d *def.Relationships) (rows []ability.Relationship) {
	for i, row := range d.Rows {
		at := p.entry(i)
		rows = append(rows, ability.Relationship{
			Ability: at.in("ability").tag(row.Ability), Blocks: at.in("blocks").query(row.Blocks),
			Cancels: at.in("cancels").query(row.Cancels), Requires: at.in("requires").query(row.Requires),
		})
	}
	return rows
}
