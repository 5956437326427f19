define.item("bone", { fragments = { stats = { rarities = { { name = "Old" }, { name = "Rare" } } } } })
define.loot("wolf", { max_drops = 2, rolls = 5, entries = { { item = "bone", rarities = { Rare = 1 } } } })
define.loot("pup", { rolls = 5, entries = { { item = "bone" } } })
define.pawn("wolf", { components = { ["lyrebird:loot"] = { table = "wolf", level = 3 } } })

return { version = "1.0.0" }
