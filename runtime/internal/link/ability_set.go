package link

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
)

func linkAbilitySet(p place, d *def.AbilitySet) *ability.AbilitySet {
	return new(p.abilitySet(d.Attributes, d.Abilities, d.Effects))
}

// abilitySet links the lists of an ability set, or of an action that has the same ones.
func (p place) abilitySet(attributeSets []string, abilities []def.AbilityGrant, effects []def.EffectGrant) ability.AbilitySet {
	return ability.AbilitySet{
		Abilities:  p.in("abilities").abilityGrants(abilities),
		Attributes: p.in("attributes").attributeSets(attributeSets),
		Effects:    p.in("effects").effectGrants(effects),
	}
}

func (p place) abilityGrants(list []def.AbilityGrant) (grants []ability.GrantRules) {
	for i, d := range list {
		at := p.entry(i)
		grant := ability.GrantRules{Ability: find(at.in("ability"), &p.Abilities, d.Ability), Level: d.Level}
		at.in("level").finite(ability.Level(d.Level))
		if d.Input != "" {
			grant.Input = at.in("input").tag(d.Input)
		}
		grants = append(grants, grant)
	}
	return grants
}

func (p place) attributeSets(ids []string) (sets []*ability.SetSlot) {
	for i, id := range ids {
		sets = append(sets, find(p.entry(i), &p.AttributeSets, id))
	}
	return sets
}

func (p place) effectGrants(list []def.EffectGrant) (loans []ability.LoanRules) {
	for i, d := range list {
		at := p.entry(i)
		level := ability.Level(d.Level)
		at.in("level").finite(level)
		loans = append(loans, ability.LoanRules{Effect: find(at.in("effect"), &p.Effects, d.Effect), Level: level})
	}
	return loans
}
