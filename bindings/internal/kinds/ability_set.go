package kinds

import "github.com/lyrebird/lyrebird/runtime/def"

var abilitySetKind = newKind("ability_set", "Attributes, abilities and effects that are granted and taken back together.",
	abilitySet, func(f *def.Feature) *[]*def.AbilitySet { return &f.AbilitySets })

var abilitySet = record("AbilitySet", func(s *def.AbilitySet) []entry {
	return grantEntries(&s.Attributes, &s.Abilities, &s.Effects)
})

// grantEntries returns what an ability set has in common with action.grant_abilities.
func grantEntries(attributes *[]string, abilities *[]def.AbilityGrant, effects *[]def.EffectGrant) []entry {
	return []entry{
		field("attributes", list(nameOf("attributes")), attributes, "Attribute sets."),
		field("abilities", list(abilityGrant), abilities, ""),
		field("effects", list(effectGrant), effects, ""),
	}
}

var abilityGrant = record("AbilityGrant", func(g *def.AbilityGrant) []entry {
	return []entry{
		field("ability", nameOf("ability"), &g.Ability, "A bare name stands for this.").required().short(),
		field("level", pointer(number), &g.Level, "").runtimeDefault(1.0),
		field("input", tagName, &g.Input, "The input tag that starts it."),
	}
})

var effectGrant = record("EffectGrant", func(g *def.EffectGrant) []entry {
	return []entry{
		field("effect", nameOf("effect"), &g.Effect, "A bare name stands for this.").required().short(),
		field("level", pointer(number), &g.Level, "").runtimeDefault(1.0),
	}
})
