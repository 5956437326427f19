package kinds

import (
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// itemOptions lists the tables that the functions for items and pickups take.
var itemOptions = []*schema.Type{ItemOptions.Type, ThrowOptions, DropOptions.Type}

// ItemOptions is the table that says how new items are made.
var ItemOptions = record("ItemOptions", func(o *def.ItemOptions) []entry {
	// An empty list is not nil, since it means that no affix is rolled.
	affixes := convert(list(text), func(names []string) []string { return append([]string{}, names...) })
	return []entry{
		field("level", positive, &o.Level, "For its curves, and the `min_level` of its rarities and affixes.").runtimeDefault(1.0),
		field("rarity", text, &o.Rarity, "One of the item's."),
		field("affixes", affixes, &o.Affixes, "Some of the item's, by name. An empty list means none."),
		field("stats", mapOf(text, number), &o.Stats, "The values of some stats, with what affixes add to them."),
	}
})

// ThrowOptions is the table that entity:drop takes.
var ThrowOptions = table("ThrowOptions",
	option("count", count, "How many to drop. Left out, it is a whole stack."),
	option("pickup", nameOf("pickup"), "What they lie in. Left out, it is a plain one."),
)
