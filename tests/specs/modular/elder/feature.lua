local tuning = require("tuning")
local state = define.state({ beats = 0 })

define.tags({ "Ability.Dash", "State.Marked", "State.Fast" })
define.attributes("vitals", { Stamina = 100, Speed = 600, Mana = 10 })
define.component("heart", { fields = { rate = 1, size = 1 } })
define.component("lungs", { fields = { air = 1 } })
define.fragment("worth", { fields = { gold = 0 } })

define.effect("mark", { duration = 1, grants_tags = { "State.Marked" } })
define.effect("regen", { duration = 5, period = 1, modifiers = { { attribute = "Mana", add = 1 } } })
define.effect("boost", {
  duration = 5,
  modifiers = { {
    attribute = "Speed",
    add = function()
      return tuning.boost
    end,
  } },
})
define.ability("dash", {
  tags = { "Ability.Dash" },
  cost = { Stamina = 25, Mana = 1 },
  cooldown = tuning.cooldown,
  activate = function(ctx)
    ctx.owner:apply("mark")
  end,
})
define.ability("beat", {
  policy = "passive",
  activate = function()
    world:run(function()
      while true do
        wait(1)
        state.beats = state.beats + tuning.step
      end
    end)
  end,
})
define.pawn("hero", {
  attributes = { "vitals" },
  base = { Stamina = 80, Speed = 500 },
  components = { heart = { rate = 2, size = 3 }, lungs = {} },
})
define.item("sword", { max_stack = 3, fragments = { equippable = { slot = "hand" }, worth = { gold = 5 } } })
define.pickup("gift", { item = "sword", radius = 20 })
define.structure("wall", { size = vec3(10, 20, 30), name = "Wall" })
define.camera_mode("near", { fov = 60, yaw = 5 })

define.kind("recipe", { fields = { makes = "pawn", seconds = 5, note = "string?", extra = "any?" } })
define.recipe("clone", { makes = "hero", seconds = 9, note = "slow", extra = 1 })

return { exports = {
  beats = function()
    return state.beats
  end,
} }
