-- Keyed by player, because pawns come and go.
local state = define.state({ kills = {}, deaths = {} })

local scores = {}

---@param player lyrebird.Entity
---@return { kills: integer, deaths: integer }
function scores.of(player)
  return { kills = state.kills[player] or 0, deaths = state.deaths[player] or 0 }
end

---@param victim lyrebird.Entity
---@param death { source: lyrebird.Entity }
function scores.on_death(victim, death)
  -- A hosted game goes on after its end, but the result stands.
  if world.finished then
    return
  end

  local loser = victim.player
  if loser then
    state.deaths[loser] = scores.of(loser).deaths + 1
    world:record("deaths", 1)
  end

  -- Damage that takes time can outlast the pawn that dealt it.
  local winner = death.source.exists and death.source.player
  if not winner or winner == loser then
    world:announce(victim.name .. " dies")
    return
  end

  local kills = scores.of(winner).kills + 1
  state.kills[winner] = kills
  world:record("kills." .. winner.name, 1)
  world:announce(winner.name .. " defeats " .. victim.name)

  local limit = world.args.kill_limit
  if limit > 0 and kills >= limit then
    world:announce(winner.name .. " wins")
    world:finish()
  end
end

return scores
