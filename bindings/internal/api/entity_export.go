package api

import "github.com/lyrebird/lyrebird/runtime/plain"

// entityExports lists the members that carry what an entity has to another, in any world.
func entityExports() []*Member {
	return []*Member{
		Function("export(): table",
			"A copy of its bases, items, quick bar, cooldowns and timed effects, as plain data. An entity or a handle inside is an error.",
			func(c Call) int {
				data, err := c.world().Export(c.self())
				c.check(err)
				c.charge(spawnCost + countValues(data))
				return c.Return(c.Host.Bridge.Fresh(data))
			}),
		Function("import(data: table): true?, string?",
			"Sets its bases from an export, and adds the rest, all or nothing. The refusal is `full` or `destroyed`.",
			func(c Call) int {
				if !c.given(1) {
					c.Reject(1, "what entity:export returned")
				}
				data := c.payload(1)
				for _, list := range []string{"items", "effects"} {
					entries, _ := data.Field(list).(*plain.Table)
					c.charge(changeCost * entries.Len())
				}
				return c.accepted(c.world().Import(c.self(), data, c.origin(c.L)))
			}),
	}
}
