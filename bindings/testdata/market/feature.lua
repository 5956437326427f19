-- A small world for trading at random. Its tests give it other names.lua.
local names = require("names")

define.fragment("wear", { fields = { left = 10 } })
define.item(names.torch, { max_stack = 5, fragments = { wear = {} } })
for name, bonus in pairs({ [names.vest] = 20, [names.mail] = 50, plate = 80 }) do
  define.item(name, { fragments = { equippable = { slot = "body" }, stats = { MaxHealth = bonus } } })
end
define.item_redirects({ [names.old_vest] = names.vest })
define.pickup("heap", { partial = true })
define.component(names.diary, { fields = { days = 0 } })
define.attributes("fame", { [names.fame] = 0 })
define.structure("crate", { size = vec3(100, 100, 300), free_placement = true, cost = { ["building:wood"] = 10 } })
define.experience("market", { pawn = "hero:hero", max_players = 3 })

return {
  depends = { "building", "hero" },
  actions = {
    action.grant_abilities({ to = "Hero", attributes = { "fame" } }),
    action.add_components({
      to = "Hero",
      components = { [names.diary] = {}, ["lyrebird:inventory"] = { capacity = 4 } },
    }),
  },
}
