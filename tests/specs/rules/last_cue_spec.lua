define.tags({ "GameplayCue.Rot", "Cured" })
define.attributes("vitals", { Hp = 5 })
define.pawn("victim", { attributes = { "vitals" } })
define.effect("rot", {
  duration = 9,
  period = 1,
  cues = { "GameplayCue.Rot" },
  requires = { ongoing = { none = { "Cured" } } },
  stacking = { limit = 3, execute_on_stack = true },
  modifiers = { { attribute = "Hp", add = -5 } },
})

local on_hurt

local function phases()
  local list = {}
  for i, cue in ipairs(world:events("cue")) do
    list[i] = cue.phase
  end
  return list
end

for ending, finish in pairs({
  ["destroys its target"] = function(victim)
    victim:destroy()
  end,
  ["removes its effect"] = function(victim)
    victim:effects()[1]:remove()
  end,
  ["inhibits its effect"] = function(victim)
    victim:add_tag("Cured")
  end,
}) do
  describe("an execution that " .. ending .. " sends its cue before the removal", function()
    it("on its period", function()
      on_hurt = finish
      world:spawn("victim"):apply("rot")
      world:advance(3)
      assert.same({ "active", "execute", "removed" }, phases())
    end)

    it("on a new stack", function()
      on_hurt = finish
      local victim = world:spawn("victim")
      victim:apply("rot")
      victim:apply("rot")
      assert.same({ "active", "execute", "removed" }, phases())
    end)
  end)
end

return {
  actions = {
    action.on_attribute("Hp", function(victim)
      on_hurt(victim)
    end),
  },
}
