package mirror

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// Loot lists the loot tables, and the odds of one unless its ID is empty.
func (m *Mirror) Loot(table string, luck float64) (jsonl.Object, error) {
	result := jsonl.Object{"tables", jsonl.Each(m.lootTables, func(id string) any { return id })}
	if table == "" {
		return result, nil
	}
	odds, err := m.world.Odds(table, 0, luck)
	items := slices.SortedFunc(maps.Keys(odds), func(a, b string) int {
		return cmp.Or(cmp.Compare(odds[b].Chance, odds[a].Chance), strings.Compare(a, b))
	})
	return append(result, "items", jsonl.Each(items, func(id string) jsonl.Object {
		return describeOdds(id, m.itemName(id), odds[id])
	})), err
}

// EarlierOdds lists, by item, the odds that a table had before. An item that the world no longer defines has no name.
func (m *Mirror) EarlierOdds(odds map[string]loot.Odds) jsonl.List {
	return jsonl.Each(slices.Sorted(maps.Keys(odds)), func(id string) jsonl.Object {
		return describeOdds(id, cmp.Or(m.items[id], &def.Item{}).Name, odds[id])
	})
}

func describeOdds(id, name string, odds loot.Odds) jsonl.Object {
	return jsonl.Object{"id", id, "name", name, "chance", odds.Chance, "mean", odds.Mean, "error", odds.Margin}
}
