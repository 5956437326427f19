-- What version1.json names.
define.tags({ "Turn" })
define.attributes("body", { Health = 100, Power = 1 })
define.pawn("hero", { attributes = { "body" } })
define.fragment("wear", { fields = { left = 10 } })
define.item("coin", { max_stack = 99 })
define.item("ring", {
  fragments = {
    equippable = { slot = { "left", "right" } },
    stats = { Power = { min = 1, max = 9 }, rarities = { { name = "Rare" } }, affixes = { { name = "Keen" } } },
    wear = {},
  },
})
define.ability("dash", { cooldown = 4, charges = 2 })
define.effect("daze", { duration = 3, clock = "Turn" })
define.effect("burn", {
  duration = 5,
  period = { value = "every" },
  stacking = {},
  modifiers = { { attribute = "Health", add = { attribute = "Power", coefficient = -1, snapshot = true } } },
})

return { version = "1.0.0", exports = { sample = data.json("version1.json") } }
