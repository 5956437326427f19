-- What the bots know about this hunt. An ability that a bot lacks, or cannot start, is passed over.
define.tactic("drink", { ability = "supplies:use_health_potion", input = "InputTag.Restore.Health", chance = 0.5 })
define.tactic("recharge", { ability = "supplies:use_mana_crystal", input = "InputTag.Restore.Mana", chance = 0.5 })
define.tactic("shoot", { ability = "weapons:shoot", input = "InputTag.Attack", max_range = 900 })
define.tactic("spark", { ability = "spark:spark", input = "InputTag.Spark", max_range = 800, chance = 0.2 })

define.errand("collect", { seek = "Pickup", range = 700 })
define.errand("open", { seek = "Chest.Spare", range = 3000, input = "InputTag.Interact" })
