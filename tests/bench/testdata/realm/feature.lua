-- What all the mods of the loading benchmarks share.
define.tags({ "Creature" })

define.attributes("traits", {
  Might = 10,
  Wits = 10,
  Luck = 1,
  MaxVigour = 100,
  Vigour = {
    base = 100,
    min = 0,
    max = "MaxVigour",
    on_execute = function(beast)
      if beast:get("Vigour") == 0 then
        beast:destroy()
      end
    end,
  },
})
define.effect("rested", { duration = "infinite", modifiers = { { attribute = "Might", add = 1 } } })
define.ability("shove", {
  cooldown = 1,
  activate = function()
    wait(0.2)
  end,
})

define.experience("realm")

return {
  version = "1.0.0",
  depends = { combat = "^1.0" },
  actions = {
    action.grant_abilities({
      to = "Creature",
      attributes = { "traits" },
      abilities = { "shove" },
      effects = { "rested" },
    }),
  },
}
