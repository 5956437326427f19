-- The cases find a line by the name after its @.
local sums = require("sums")
local state = define.state({ casts = 0, rounds = 0 })
local tuning = { power = 7, list = { 3, 1, 2 } } -- @tuning

define.tags({ "State.Marked", "Event.Poke" })
define.attributes("vitals", { Vigour = { base = 100 }, Wound = { meta = true, on_execute = function(e, amount)
  e:set_base("Vigour", e:base("Vigour") - amount) -- @wound
end } })
define.pawn("dummy", { attributes = { "vitals" }, components = { ["lyrebird:inventory"] = {} } })
define.item("potion", { name = "Potion", max_stack = 5, tags = { "State.Marked" } })
define.effect("hurt", { modifiers = { { attribute = "Wound", add = 10 } } })
define.effect("glow", { duration = 30, grants_tags = { "State.Marked" } })
define.effect("drain", { duration = 1, period = 0.5, modifiers = { { attribute = "Vigour", add = -1 } } }) -- @drain

define.ability("zap", {
  activate = function(ctx)
    local owner = ctx.owner -- @zap
    local roll = math.random(1000) -- @roll
    state.casts = state.casts + 1 -- @count
    wait(0.5) -- @wait
    local total = sums.add(roll, tuning.power) -- @woken
    owner:apply("hurt") -- @hurt
    world:record("total", total) -- @record
  end, -- @zapped
})

local function mishap(what)
  local nothing
  return what .. nothing.field -- @mishap
end

define.experience("lab", {
  default = true,
  pawn = "dummy",
  args = { fail_at = -1 },
  actions = {
    action.run(function()
      local ada = world:spawn("dummy", { name = "Ada" }) -- @start
      local bob = world:spawn("dummy", { name = "Bob" })
      ada:grant("zap")
      bob:grant("zap")
      ada:give("potion", 2)
      local glow = ada:apply("glow") -- @glow
      wait(0.1) -- @ready
      for round = 1, 1000 do
        state.rounds = round -- @round
        ada:activate("zap") -- @ada
        wait(0.1)
        bob:activate("zap") -- @bob
        if round == world.args.fail_at then
          local label = "round " .. round -- @label
          mishap(label) -- @fail
        end
        if round == 3 then
          bob:add_tag("State.Marked") -- @mark
          bob:apply("drain")
        end
        print("round", round, tostring({}), glow.active) -- @print
        wait(0.9)
      end
    end),
    action.on_event("Event.Poke", function(e)
      world:record("poked", e.id) -- @poked
    end),
  },
})

return {
  version = "1.0.0",
  exports = { mishap = mishap, power = function() return tuning.power end, meddle = function() tuning.power = 0 end },
}
