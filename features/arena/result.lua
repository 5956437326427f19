-- The win screen.
local standings = require("standings")
local state = require("state")

define.screen("result", {
  title = "The match is over",
  render = function()
    local final = state.result
    if not final then
      return false
    end
    return {
      type = "column",
      { type = "text", text = "🏆 " .. final.winner .. " wins", style = "title", color = "#e6bb4a" },
      standings.table(final.rows),
    }
  end,
})

local result = {}

---Shows a player the result, if there is one yet.
---@param player lyrebird.Entity
function result.show(player)
  if state.result and not player:has_tag("Bot") then
    player:hide("scoreboard")
    player:show("result")
  end
end

---Keeps the table as it is now, since players come and go after the end.
---@param winner lyrebird.Entity
function result.declare(winner)
  state.result = { winner = winner.name, rows = standings.rows() }
  for _, player in ipairs(world:players()) do
    result.show(player)
  end
end

return result
