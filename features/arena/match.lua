-- The rules: what a death counts for, and when the match is won.
local result = require("result")
local scores = require("scores")

local match = {}

---@param victim lyrebird.Entity
---@param death { source: lyrebird.Entity }
function match.on_death(victim, death)
  -- A hosted game goes on after its end, but the result stands.
  if world.finished then
    return
  end

  local loser = victim.player
  if loser then
    scores.add_death(loser)
  end

  -- Damage that takes time can outlast the pawn that dealt it.
  local winner = death.source.exists and death.source.player
  if not winner or winner == loser then
    world:announce(victim.name .. " dies")
    return
  end

  scores.add_kill(winner)
  world:announce(winner.name .. " defeats " .. victim.name)

  local limit = world.args.kill_limit
  if limit > 0 and scores.of(winner).kills >= limit then
    world:announce(winner.name .. " wins")
    result.declare(winner)
    world:finish()
  end
end

return match
