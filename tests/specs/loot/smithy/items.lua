define.item("sword", {
  fragments = {
    equippable = { slot = "hand" },
    stats = {
      Power = { 1, 1000 },
      rarities = { { name = "Rare", affixes = 1 } },
      affixes = { { name = "Flaming", effects = "flames" } },
    },
    notes = {},
  },
})
define.item("ring", { fragments = { equippable = { slot = { "left", "right" }, ability_sets = "hardy" } } })
define.item("arrow", { max_stack = 10 })
