require("draught")
require("maud")
require("@recipe_book/sheet").define_recipes(data.csv("recipes.csv"))

-- She stands in a corner, out of the way of the fighting. A game with another map can place her itself.
define.patch("map", "hunt:glade", {
  { path = "entities", append = { pawn = "hunt_camp:maud", name = "Maud", position = vec3(1350, 1350, 0), yaw = 225 } },
})

return {
  version = "1.0.0",
  description = "The hunt's trader and recipes.",
  depends = { gear = "^1.0", recipe_book = "^1.0", supplies = "^1.0", trading_post = "^1.0", weapons = "^1.0" },
  optional = { "hunt" },
}
