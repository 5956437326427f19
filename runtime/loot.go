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

// findLoot finds a table, and what it needs to know of a looter that may be zero.
func (w *World) findLoot(table string, looter def.Entity, luck float64) (*loot.Table, loot.Looter, error) {
	t, err := w.LootTable(table)
	var bag *item.Bag
	if err == nil && looter != 0 {
		bag, err = w.findBag(looter)
	}
	return t, w.items.Looter(bag, luck), err
}

// Roll rolls a loot table, with a random stream of its own, for a looter that may be zero. It gives nothing to anyone.
func (w *World) Roll(table string, looter def.Entity, luck float64) ([]loot.Drop, error) {
	t, who, unknown := w.findLoot(table, looter, luck)
	if err := cmp.Or(w.changeable(), unknown); err != nil {
		return nil, err
	}
	return w.items.Roll(nil, t, who)
}

// Odds computes the odds of each item in one Roll.
func (w *World) Odds(table string, looter def.Entity, luck float64) (map[string]loot.Odds, error) {
	t, who, err := w.findLoot(table, looter, luck)
	if err != nil {
		return nil, err
	}
	return t.Odds(who)
}
