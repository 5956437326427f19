package api

import (
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/kinds"
	"github.com/lyrebird/lyrebird/bindings/internal/schema"
	"github.com/lyrebird/lyrebird/bindings/internal/value"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/loot"
	lua "github.com/yuin/gopher-lua"
)

// worldLoot lists the world's members for loot tables.
func worldLoot() []*Member {
	lootArguments := func(c Call) (table string, looter def.Entity, luck float64) {
		options := c.options(2, kinds.LootOptions)
		return c.definition(1), schema.As[def.Entity](options.Get("looter")), options.Number("luck")
	}
	return []*Member{
		Function("roll(table: string, options?: LootOptions): { item: string, count: integer }[]",
			"Rolls a loot table: a drop for each pick.",
			func(c Call) int {
				drops, err := c.world().Roll(lootArguments(c))
				c.check(err)
				c.charge(1 + 2*len(drops))
				return c.Return(value.List(drops, func(d loot.Drop) lua.LValue { return c.record("item", d.Item, "count", d.Count) }))
			}),
		Function("odds(table: string, options?: LootOptions): table<string, Odds>",
			"Each item's odds in one roll, by its ID.",
			func(c Call) int {
				odds, err := c.world().Odds(lootArguments(c))
				c.check(err)
				c.charge(spawnCost + changeCost*len(odds))
				all := value.NewTable(0, len(odds))
				for _, id := range slices.Sorted(maps.Keys(odds)) {
					o := odds[id]
					entry := c.record("chance", o.Chance, "mean", o.Mean)
					if o.Margin > 0 {
						entry.RawSetString("estimate", lua.LTrue)
						entry.RawSetString("error", lua.LNumber(o.Margin))
					}
					all.RawSetString(id, entry)
				}
				return c.Return(all)
			}),
	}
}
