package mirror

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// Loot lists the loot tables, and the odds of one unless its ID is empty.
func (m *Mirror) Loot(table string, luck float64) (protocol.LootOdds, error) {
	result := protocol.LootOdds{Tables: m.lootTables}
	if table == "" {
		return result, nil
	}
	odds, err := m.world.Odds(table, 0, luck)
	if err != nil {
		return result, err
	}
	likeliestFirst := slices.SortedFunc(maps.Keys(odds), func(a, b string) int {
		return cmp.Or(cmp.Compare(odds[b].Chance, odds[a].Chance), strings.Compare(a, b))
	})
	items := protocol.Each(likeliestFirst, func(id string) protocol.ItemOdds {
		return describeOdds(id, m.itemName(id), odds[id])
	})
	result.Items = &items
	return result, nil
}

// EarlierOdds lists, by item, the odds that a table had before. An item that the world no longer defines has no name.
func (m *Mirror) EarlierOdds(odds map[string]loot.Odds) []protocol.ItemOdds {
	return protocol.Each(slices.Sorted(maps.Keys(odds)), func(id string) protocol.ItemOdds {
		return describeOdds(id, m.givenItemName(id), odds[id])
	})
}

func describeOdds(id, name string, odds loot.Odds) protocol.ItemOdds {
	return protocol.ItemOdds{ID: id, Name: name, Chance: odds.Chance, Mean: odds.Mean, Error: odds.Margin}
}
