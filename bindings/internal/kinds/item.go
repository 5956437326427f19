package kinds

import (
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

var itemKind = newKind("item", "Something that an inventory can hold.",
	item, func(f *def.Feature) *[]*def.Item { return &f.Items })

var item = record("ItemDefinition", func(i *def.Item) []entry {
	fragments := group("fragments", "Fragments", "What it does: the built-in fragments, and features' own by name.",
		field("equippable", pointer(equippable), &i.Equippable, "It can be worn."),
		field("stats", pointer(stats), &i.Stats,
			"Each stat is a number, a curve or `{ min, max }`. Those named after attributes are added while it is worn."),
		field("consumable", pointer(consumable), &i.Consumable, "It can be used up."),
		icon(&i.Icon),
	)
	fragments.Type.Open = dataTable.Type
	fragments.Type.OpenIsDefinition = true

	return []entry{
		displayName(&i.Name),
		description(&i.Description),
		field("tags", tags, &i.Tags, "For `any_item` to match."),
		field("max_stack", count, &i.MaxStack, "").runtimeDefault(1.0),
		field("drop_weight", pointer(notNegative), &i.DropWeight, "Its share in an `any_item` pick.").runtimeDefault(1.0),
		fragments,
	}
}).then(storeOwnFragments)

// storeOwnFragments decodes the fragments whose types are features' own.
func storeOwnFragments(i *def.Item, n *schema.Node) {
	fragments := n.Get("fragments")
	for _, use := range fragments.Items() {
		id := use.Label()
		if fragments.Type.Field(id) == nil && id != schema.EntryKey {
			i.Fragments = append(i.Fragments, def.FragmentUse{Fragment: id, Fields: dataTable.Decode(use)})
		}
	}
}

var equippable = record("Equippable", func(e *def.Equippable) []entry {
	several := list(text)
	slots := &schema.Type{Shape: schema.Union, Choices: []*schema.Type{text.Type, several.Type}, Expects: "a string, or a list of them"}
	storeSlots := func(e *def.Equippable, n *schema.Node) {
		e.Slot = text.Decode(n)
		e.Slots = several.Decode(n)
	}
	return []entry{
		custom("slot", slots, e, storeSlots, "Holds one item at a time. Of a list, it takes any one. Left out, any number can be worn."),
		field("ability_sets", list(nameOf("ability_set")), &e.AbilitySets, "Granted while it is worn."),
		look(&e.Look),
	}
})

var consumable = record("Consumable", func(c *def.Consumable) []entry {
	first := convert(nameOf("effect"), func(id string) []def.EffectGrant { return []def.EffectGrant{{Effect: id}} })
	more := list(effectGrant)
	appendMore := func(effects *[]def.EffectGrant, n *schema.Node) { *effects = append(*effects, more.Decode(n)...) }
	onUse := callback("fun(entity: lyrebird.Entity, item: lyrebird.Item)", Script.OnUse)
	return []entry{
		field("effect", first, &c.Effects, "Applied to the user, with the item's stats as its `values`.").short(),
		custom("effects", more.Type, &c.Effects, appendMore, "More of them."),
		field("on_use", onUse, &c.OnUse, "Runs after the effects."),
	}
})

// stats has a field for each stat, beside its two fixed ones.
var stats = record("Stats", func(s *def.Stats) []entry {
	return []entry{
		field("rarities", list(rarity), &s.Rarities, "One is picked by weight."),
		field("affixes", list(affix), &s.Affixes, "Picked by weight, as many as the rarity says."),
	}
}).with(func(t *schema.Type) {
	t.Open = statSpan.Type
}).then(func(s *def.Stats, n *schema.Node) {
	s.Ranges = statRanges(n)
})

var rarity = record("Rarity", func(r *def.Rarity) []entry {
	return []entry{
		field("name", text, &r.Name, "").required(),
		field("weight", notNegative, &r.Weight, "").or(1.0),
		field("affixes", countOrZero, &r.Affixes, "How many an instance of this rarity gets.").or(0.0),
		field("color", text, &r.Color, "A CSS colour."),
		minLevel(&r.MinLevel),
	}
})

var affix = record("Affix", func(a *def.Affix) []entry {
	return []entry{
		field("name", text, &a.Name, "").required(),
		field("weight", notNegative, &a.Weight, "").or(1.0),
		field("group", text, &a.Group, "An instance gets at most one affix of a group."),
		field("rarities", list(text), &a.Rarities, "The only rarities that can have it."),
		minLevel(&a.MinLevel),
		field("stats", decoder(mapOf(text, statSpan).Type, statRanges), &a.Ranges, "Added to the instance's stats."),
		field("effects", list(effectGrant), &a.Effects, "Applied while the item is worn, at its level unless they give one."),
	}
})

func minLevel(target *float64) entry {
	return field("min_level", number, target, "It is not rolled for an item of a lower level.").or(0.0)
}

// statEnd is one end of a stat's range: a number, unless it has a curve.
type statEnd struct {
	fixed float64
	curve *def.Curve
}

// statSpan is a number, a curve, or a range of which each end is either.
var statSpan = func() Decoder[span[statEnd]] {
	fixed := convert(number, func(x float64) statEnd { return statEnd{fixed: x} })
	curved := convert(curve, func(c def.Curve) statEnd { return statEnd{curve: &c} })
	end := union(fixed, curved).expecting("a finite number, or { curve }")
	both := record("Range", func(s *span[statEnd]) []entry {
		return []entry{
			field("min", end, &s.Min, "A number, or a curve over the item's level.").required(),
			field("max", end, &s.Max, "The same.").required(),
		}
	})
	both.Type.Positional = true
	alone := func(x statEnd) span[statEnd] { return span[statEnd]{Min: x, Max: x} }
	return union(convert(fixed, alone), convert(curved, alone), both).expecting("a finite number, or { min, max }")
}()

// statRanges decodes the stats of a table. They are sorted by name, so that what they roll does not depend on how they
// are written.
func statRanges(n *schema.Node) (ranges []def.StatRange) {
	for _, stat := range n.Items() {
		if n.Type.Field(stat.Label()) == nil {
			ends := statSpan.Decode(stat)
			ranges = append(ranges, def.StatRange{
				Name:     stat.Label(),
				Min:      ends.Min.fixed,
				Max:      ends.Max.fixed,
				MinCurve: ends.Min.curve,
				MaxCurve: ends.Max.curve,
			})
		}
	}
	slices.SortFunc(ranges, func(a, b def.StatRange) int { return strings.Compare(a.Name, b.Name) })
	return ranges
}
