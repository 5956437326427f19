-- A mod of which the specs make other versions, by replacing items.lua.
define.tags({ "Burning" })
define.attributes("body", { Power = 10, Armor = 0, MaxHealth = 100, Health = { base = 100, max = "MaxHealth" } })
define.pawn("hero", { attributes = "body" })
define.pawn("pocket", { attributes = "body", components = { ["lyrebird:inventory"] = { capacity = 2 } } })
define.effect("flames", { duration = "infinite", grants_tags = "Burning" })
define.effect("hardy", { duration = "infinite", modifiers = { { attribute = "MaxHealth", add = 50 } } })
define.ability_set("hardy", { effects = "hardy" })
define.fragment("notes", {
  on_create = function(self)
    self.made = world.tick
  end,
})
define.pickup("stand", { respawn = 1 })
require("items")

return {}
