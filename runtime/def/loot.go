package def

import (
	"github.com/lyrebird/lyrebird/runtime/loot"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Loot is a loot table. Package loot says how it rolls.
type Loot struct {
	ID    string
	Pools []LootPool
	// MaxDrops, unless zero, ends a roll once it has given so many drops, those of inner tables included.
	MaxDrops int
}

// LootPool is a [loot.Pool] that names what it refers to.
type LootPool struct {
	Rolls      *loot.Range
	BonusRolls float64
	Unique     bool
	When       *tag.Requirement
	Entries    []LootEntry
}

// LootEntry is a [loot.Entry] that names what it refers to. With no Item, Table or AnyItem it gives nothing.
type LootEntry struct {
	Key         string
	Item, Table string
	// AnyItem picks among the items of all active features whose tags match.
	AnyItem *tag.Requirement
	Count   *loot.Range
	When    *tag.Requirement

	Weight, Quality float64
	Chance          *float64
	Smooth          bool
	Pity            *loot.Pity

	BonusCount, Level float64
	Rarities          map[string]float64
}

// LootOptions says for whom a loot table is rolled, and how.
type LootOptions struct {
	// Looter, unless zero, has the tags that conditions test, and keeps the pity counters.
	Looter Entity
	Luck   float64
	// Level, unless zero, is that of the drops to which no entry gives one.
	Level float64
	// Tags, unless nil, stand in for the looter's.
	Tags []string
	// Weights has other weights for some entries, by their keys. An item or an inner table may go by its bare name.
	Weights map[string]float64
}
