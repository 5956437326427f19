package api

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
	lua "github.com/yuin/gopher-lua"
)

// worldLoot lists the world's members for loot tables.
func worldLoot() []*Member {
	return []*Member{
		Function("roll(table: string, options?: LootOptions): { item: string, count: integer, options: ItemOptions? }[]",
			"Rolls a loot table: a drop for each pick. One with a level or a rarity has `options`, for `give`.",
			func(c Call) int {
				drops, err := c.world().RollWith(c.lootArguments())
				c.check(err)
				c.charge(1 + 2*len(drops))
				return c.Return(value.List(drops, c.dropValue))
			}),
		Function("odds(table: string, options?: LootOptions): table<string, Odds>",
			"Each item's odds in one roll, by its ID.",
			func(c Call) int {
				table, looter, err := c.world().LootFor(c.lootArguments())
				c.check(err)
				odds, err := table.Outcomes(looter)
				c.check(err)
				c.charge(spawnCost + changeCost*len(odds))
				return c.Return(c.oddsByItem(odds))
			}),
	}
}

// lootArguments reads a table's name and its options, and charges for their tags and weights.
func (c Call) lootArguments() (table string, options def.LootOptions) {
	options = kinds.DecodeLootOptions(c.options(2, kinds.LootOptions))
	table = c.definition(1)
	c.charge(len(options.Tags) + changeCost*len(options.Weights))
	return table, options
}

func (c Call) dropValue(d loot.Drop) lua.LValue {
	drop := c.record("item", d.Item, "count", d.Count)
	if d.Level == 0 && d.Rarity == "" {
		return drop
	}
	c.charge(2)
	options := value.NewTable(0, 2)
	if d.Level != 0 {
		options.RawSetString("level", lua.LNumber(d.Level))
	}
	if d.Rarity != "" {
		options.RawSetString("rarity", lua.LString(d.Rarity))
	}
	drop.RawSetString("options", options)
	return drop
}

// oddsByItem returns each item's odds, which hold those of its rarities.
func (c Call) oddsByItem(odds map[loot.Outcome]loot.Odds) *lua.LTable {
	all := value.NewTable(0, len(odds))
	var item, rarities *lua.LTable
	for _, outcome := range slices.SortedFunc(maps.Keys(odds), loot.Outcome.Compare) {
		figures := c.oddsValue(odds[outcome])
		if outcome.Rarity == "" {
			item = figures
			rarities = nil
			all.RawSetString(outcome.Item, item)
			continue
		}
		if rarities == nil {
			rarities = value.NewTable(0, 1)
			item.RawSetString("rarities", rarities)
		}
		rarities.RawSetString(outcome.Rarity, figures)
	}
	return all
}

func (c Call) oddsValue(o loot.Odds) *lua.LTable {
	figures := c.record("chance", o.Chance, "mean", o.Mean)
	if o.Margin > 0 {
		figures.RawSetString("estimate", lua.LTrue)
		figures.RawSetString("error", lua.LNumber(o.Margin))
	}
	return figures
}
