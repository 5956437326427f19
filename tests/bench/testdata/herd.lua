-- A herd of any size. Each beast has attributes, a periodic effect, a component that ticks, and a cast in mid-wait.
define.attributes("beast", { Vigour = 100, Hunger = 0 })
define.effect("hunger", { duration = "infinite", period = 1, modifiers = { { attribute = "Hunger", add = 1 } } })

define.component("diary", {
  fields = { days = 0 },
  every = 1,
  on_tick = function(self)
    self.days = self.days + 1
  end,
})

define.ability("graze", {
  policy = "passive",
  activate = function(ctx)
    local meals = { count = 0 }
    while true do
      wait(1 + math.random())
      meals.count = meals.count + ctx.owner:get("Hunger")
    end
  end,
})

define.ability_set("beast", { abilities = { "graze" }, effects = { "hunger" } })
define.pawn("beast", { attributes = { "beast" }, ability_sets = { "beast" }, components = { "diary" } })
define.experience("herd", { args = { size = 1000 } })

return {
  actions = {
    action.run(function()
      for i = 1, world.args.size do
        world:spawn("beast", { position = vec3(i % 100, math.floor(i / 100), 0) * 500 })
      end
    end),
  },
}
