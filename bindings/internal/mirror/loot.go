package mirror

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/loot"
)

// LootTables lists the IDs of the loot tables.
func (m *Mirror) LootTables() []string { return m.lootTables }

// Loot lists the loot tables, with the odds and the rules of one.
func (m *Mirror) Loot(table *loot.Table, looter loot.Looter) (protocol.LootOdds, error) {
	result := protocol.LootOdds{Tables: m.lootTables}
	odds, err := table.Outcomes(looter)
	if err != nil {
		return result, err
	}
	items := describeOdds(odds, m.itemName)
	slices.SortStableFunc(items, func(a, b protocol.ItemOdds) int { return cmp.Compare(b.Chance, a.Chance) })
	result.Items = &items
	result.Rules = appendLootRules(nil, table, map[*loot.Table]bool{})
	return result, nil
}

// EarlierOdds lists, by item, the odds that a table had before. An item that the world no longer defines has no name.
func (m *Mirror) EarlierOdds(odds map[loot.Outcome]loot.Odds) []protocol.ItemOdds {
	return describeOdds(odds, m.givenItemName)
}

// describeOdds lists items by ID, each with its rarities.
func describeOdds(odds map[loot.Outcome]loot.Odds, nameOf func(id string) string) []protocol.ItemOdds {
	items := []protocol.ItemOdds{}
	for _, outcome := range slices.SortedFunc(maps.Keys(odds), loot.Outcome.Compare) {
		o := odds[outcome]
		if outcome.Rarity == "" {
			id := outcome.Item
			items = append(items, protocol.ItemOdds{ID: id, Name: nameOf(id), Chance: o.Chance, Mean: o.Mean, Error: o.Margin})
			continue
		}
		item := &items[len(items)-1]
		item.Rarities = append(item.Rarities, protocol.RarityOdds{Name: outcome.Rarity, Chance: o.Chance, Mean: o.Mean, Error: o.Margin})
	}
	return items
}

// appendLootRules adds the rules of a table, and of the inner tables that have not been visited.
func appendLootRules(rules []protocol.LootRule, table *loot.Table, visited map[*loot.Table]bool) []protocol.LootRule {
	visited[table] = true
	if table.MaxDrops() > 0 {
		rules = append(rules, protocol.LootRule{Table: table.ID(), MaxDrops: table.MaxDrops()})
	}
	for _, pool := range table.Outline(loot.Looter{}) {
		for _, leaf := range pool.Leaves {
			rule := describeLootEntry(table, leaf.Entry)
			if rule.Level != 0 || rule.BonusChance != 0 || rule.BonusCount != 0 || rule.Rarities != nil {
				rules = append(rules, rule)
			}
			if leaf.Table != nil && !visited[leaf.Table] {
				rules = appendLootRules(rules, leaf.Table, visited)
			}
		}
	}
	return rules
}

func describeLootEntry(table *loot.Table, e loot.Entry) protocol.LootRule {
	rule := protocol.LootRule{Table: table.ID(), Entry: cmp.Or(e.Key, "any item"), Level: e.Level, BonusCount: e.BonusCount}
	if e.Chance != nil {
		rule.BonusChance = e.Quality
	}
	for _, name := range slices.Sorted(maps.Keys(e.Rarities)) {
		rule.Rarities = append(rule.Rarities, protocol.Named[float64]{Name: name, Value: e.Rarities[name]})
	}
	return rule
}
