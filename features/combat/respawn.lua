local tuning = require("tuning")

-- The deadline is an effect and not a `wait(3)`: a reload restarts the passive below, and would
-- forget a wait, but an effect keeps its clock.
define.effect("respawn_delay", {
  name = "Respawning", -- with a name, the player's `effects` widget counts it down
  icon = "💀",
  description = "Comes back when the time is up.",
  duration = tuning.respawn_delay,
  grants_tags = { "State.Respawning" },
})

-- By player: what it died as, since the body may be gone by the time it comes back.
local state = define.state({ died_as = {} })

define.ability("respawn", {
  policy = "passive",
  activate = function(ctx)
    local player = ctx.owner
    while true do
      wait.tag("State.Respawning") -- returns at once when a reload finds the player dead
      if player.pawn then
        state.died_as[player] = player.pawn.definition
      end
      wait.tag_removed("State.Respawning")

      local definition = state.died_as[player]
      state.died_as[player] = nil
      -- The player may have been given a living pawn meanwhile.
      if not player.pawn or player.pawn:has_tag("State.Dead") then
        player:spawn(definition)
      end
    end
  end,
})
