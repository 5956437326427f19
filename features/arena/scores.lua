local state = require("state")

local scores = {}

---@param player lyrebird.Entity
---@return { kills: integer, deaths: integer }
function scores.of(player)
  return { kills = state.kills[player] or 0, deaths = state.deaths[player] or 0 }
end

---@param player lyrebird.Entity
function scores.add_kill(player)
  state.kills[player] = scores.of(player).kills + 1
  world:record("kills." .. player.name, 1)
end

---@param player lyrebird.Entity
function scores.add_death(player)
  state.deaths[player] = scores.of(player).deaths + 1
  world:record("deaths", 1)
end

return scores
