-- A drink that is only bought or crafted. It lacks the tag Item.Consumable, by which goblins would drop it.
local percent, seconds = 30, 20

define.effect("swiftness", {
  name = "Swift",
  icon = "💨",
  description = ("Runs %d%% faster."):format(percent),
  duration = seconds,
  modifiers = { { attribute = "Speed", percent = percent } },
  stacking = { limit = 1, refresh_duration = "add" }, -- so that a second one is not wasted
  requires = { remove = "State.Dead" },
})

define.item("swift_draught", {
  name = "Swift Draught",
  description = ("Run %d%% faster for %d seconds. Drink it from the backpack."):format(percent, seconds),
  max_stack = 10,
  fragments = { consumable = "swiftness", icon = "🧪" },
})
