package kinds

import (
	"cmp"

	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

var lootKind = newKind("loot", "A loot table.",
	lootTable, func(f *def.Feature) *[]*def.Loot { return &f.Loot })

var lootTable = record("Loot", func(l *def.Loot) []entry {
	return []entry{
		field("pools", list(lootPool), &l.Pools, "Each rolls by itself. The fields of a single pool may stand in place of this."),
		field("max_drops", count, &l.MaxDrops, "A roll ends once it has so many drops, those of inner tables included."),
	}
}).with(func(t *schema.Type) { t.Wraps = "pools" })

var lootPool = record("LootPool", func(p *def.LootPool) []entry {
	return []entry{
		field("rolls", wholeRange, &p.Rolls, "").runtimeDefault(1.0),
		field("bonus_rolls", number, &p.BonusRolls, "Times luck, rounded down.").or(0.0),
		field("unique", boolean, &p.Unique, "No entry comes up twice.").or(false),
		field("when", AllOf, &p.When, "Must hold on the looter."),
		field("entries", list(lootEntry), &p.Entries, "").required(),
	}
}).with(inAnyOrder)

var lootEntry = record("LootEntry", func(e *def.LootEntry) []entry {
	return []entry{
		field("item", nameOf("item"), &e.Item, "").exclusive(),
		field("table", nameOf("loot"), &e.Table, "Rolled `count` times.").exclusive(),
		field("any_item", AllOf, &e.AnyItem, "One of the items with these tags, by their `drop_weight`.").exclusive(),
		option("nothing", boolean, "").exclusive(),
		field("count", wholeRange, &e.Count, "").runtimeDefault(1.0),
		field("bonus_count", number, &e.BonusCount, "Times luck, rounded down, and added to the count.").or(0.0),
		field("level", positive, &e.Level, "Of what it drops. It passes down through inner tables."),
		field("rarities", mapOf(text, notNegative), &e.Rarities,
			"Weights by name, in place of the items' own; those left out are zero. They pass down too."),
		field("when", AllOf, &e.When, "Must hold on the looter."),
		field("weight", number, &e.Weight, "Its share of each pick.").or(1.0),
		field("quality", number, &e.Quality, "What one point of luck adds to the weight, or to the chance.").or(0.0),
		field("chance", pointer(number), &e.Chance, "From 0 to 1. It rolls on its own, and so must the pool's other entries."),
		field("smooth", boolean, &e.Smooth, "Evens out the gaps between successes.").or(false),
		field("pity", pointer(pity), &e.Pity, "Raises the chance after bad luck."),
	}
}).with(inAnyOrder).then(finishLootEntry)

func finishLootEntry(e *def.LootEntry, n *schema.Node) {
	e.Key = n.Text(schema.EntryKey)
	if n.Get("nothing") != nil {
		e.Key = cmp.Or(e.Key, "nothing")
	}
	// The default weight is not for an entry that rolls by its chance.
	if e.Chance != nil && n.Get("weight") == nil {
		e.Weight = 0
	}
}

// inAnyOrder marks a record whose place in its list means nothing.
func inAnyOrder(t *schema.Type) {
	t.AnyOrder = func(*schema.Node) bool { return true }
}

var pity = record("Pity", func(p *loot.Pity) []entry {
	return []entry{
		field("after", whole, &p.After, "Tries before the chance starts to rise.").or(0.0),
		field("step", number, &p.Step, "What each further try adds.").or(0.0),
		field("guarantee", count, &p.Guarantee, "The try that is certain."),
	}
})

var wholeRange = convert(spanOf("WholeRange", countOrZero), func(s span[int]) *loot.Range {
	return &loot.Range{Min: s.Min, Max: s.Max}
})

// LootOptions says for whom a loot table is rolled, and how.
var LootOptions = lootOptions.Type

// DecodeLootOptions decodes a node of [LootOptions], which may be nil.
func DecodeLootOptions(n *schema.Node) def.LootOptions { return lootOptions.Decode(n) }

var lootOptions = record("LootOptions", func(o *def.LootOptions) []entry {
	return []entry{
		field("luck", number, &o.Luck, "").or(0.0),
		field("looter", entity, &o.Looter, "Has the tags for `when`, and keeps the pity counters."),
		field("level", positive, &o.Level, "Of the drops to which no entry gives one."),
		field("tags", tags, &o.Tags, "Stand in for the looter's."),
		field("weights", mapOf(text, notNegative), &o.Weights, "Other weights for entries, as the loot component has."),
	}
}).then(func(o *def.LootOptions, n *schema.Node) {
	// An empty list hides the looter's tags.
	if o.Tags == nil && n.Get("tags") != nil {
		o.Tags = []string{}
	}
})
