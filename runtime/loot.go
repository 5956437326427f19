package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// LootTable returns a loot table as it is linked now.
func (w *World) LootTable(id string) (*loot.Table, error) {
	slot, err := w.tables.Loot.Find(id)
	if err != nil {
		return nil, err
	}
	return slot.Current, nil
}

// findLoot finds a table, with any other weights, and what it needs to know of the looter.
func (w *World) findLoot(table string, options def.LootOptions) (*loot.Table, loot.Looter, error) {
	t, err := w.LootTable(table)
	var bag *item.Bag
	if err == nil && options.Looter != 0 {
		bag, err = w.findBag(options.Looter)
	}
	if err == nil && len(options.Weights) > 0 {
		t, err = w.items.WithWeights(t, options.Weights)
	}
	who := w.items.Looter(bag, options.Luck)
	who.Level = options.Level
	if err == nil && options.Tags != nil {
		who.Tags, err = w.items.TagSet(options.Tags)
	}
	return t, who, err
}

// LootFor returns a table and a looter as RollWith would roll them, to ask for their odds or their outline. The looter has
// no counters. Its tags may be an entity's own, so they must not be changed.
func (w *World) LootFor(table string, options def.LootOptions) (*loot.Table, loot.Looter, error) {
	t, who, err := w.findLoot(table, options)
	if err != nil {
		return nil, loot.Looter{}, err
	}
	who.Counters = nil
	return t, who, nil
}

// Roll rolls a loot table, with a random stream of its own, for a looter that may be zero. It gives nothing to anyone.
func (w *World) Roll(table string, looter def.Entity, luck float64) ([]loot.Drop, error) {
	return w.RollWith(table, def.LootOptions{Looter: looter, Luck: luck})
}

// RollWith is Roll with all the options. A drop's Level and Rarity are for [def.ItemOptions].
func (w *World) RollWith(table string, options def.LootOptions) ([]loot.Drop, error) {
	t, who, unknown := w.findLoot(table, options)
	if err := cmp.Or(w.changeable(), unknown); err != nil {
		return nil, err
	}
	return w.items.Roll(nil, t, who)
}

// Odds computes the odds of each item in one Roll. For those of RollWith, see [World.LootFor].
func (w *World) Odds(table string, looter def.Entity, luck float64) (map[string]loot.Odds, error) {
	t, who, err := w.LootFor(table, def.LootOptions{Looter: looter, Luck: luck})
	if err != nil {
		return nil, err
	}
	return t.Odds(who)
}
