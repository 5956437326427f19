-- The table that the scoreboard and the result both show.
local scores = require("scores")

local standings = {}

---@class arena.Standing
---@field name string
---@field kills integer
---@field deaths integer
---@field joined integer Settles ties, so that rows do not swap from one render to the next.

---@param a arena.Standing
---@param b arena.Standing
---@return boolean
local function is_ahead(a, b)
  if a.kills ~= b.kills then
    return a.kills > b.kills
  end
  if a.deaths ~= b.deaths then
    return a.deaths < b.deaths
  end
  return a.joined < b.joined
end

---@return table[] rows For each player, best first: place, name, kills and deaths.
function standings.rows()
  local ranked = {}
  for joined, player in ipairs(world:players()) do
    local score = scores.of(player)
    ranked[joined] = { name = player.name, kills = score.kills, deaths = score.deaths, joined = joined }
  end
  table.sort(ranked, is_ahead)

  local rows = {}
  for place, standing in ipairs(ranked) do
    rows[place] = { place, standing.name, standing.kills, standing.deaths }
  end
  return rows
end

---The page marks the viewer's own row, by its name.
---@param rows table[]
---@return lyrebird.ScreenNode
function standings.table(rows)
  return { type = "table", columns = { "#", "Player", "Kills", "Deaths" }, rows = rows }
end

return standings
