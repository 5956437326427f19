-- `runner loot monster` prints the odds that these weights give.
define.loot("monster", {
  entries = {
    { table = "weapon", weight = 20 },
    { any_item = "Item.Armor", weight = 20 },
    { any_item = "Item.Jewelry", weight = 10 },
    { any_item = "Item.Consumable", weight = 50, level = 1 }, -- items stack only within a level
  },
})

-- The weapons of a class share its weight equally, however many rows the sheet has.
define.loot("weapon", {
  entries = {
    { any_item = "Item.Weapon.Sword", weight = 50 },
    { any_item = "Item.Weapon.Dagger", weight = 100 },
    { any_item = "Item.Weapon.TwoHandedSword", weight = 10 },
    { any_item = "Item.Weapon.Bow", weight = 45 },
  },
})

-- It names no item: the loot component gives it one.
define.pickup("drop", {
  requires = { all = "Hero", none = "State.Dead" },
  bob = { amplitude = 10, rate = 4 },
  lifetime = 30,
  -- An item's rarity replaces the colour.
  look = { shape = "gem", offset = vec3(0, 0, 40), color = "#8fe0b0", glow = 0.4 },
})
