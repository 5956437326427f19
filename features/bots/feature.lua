local tuning = require("tuning")

define.tags({ "Bot" }) -- held by the player, not by its pawn

require("brain")
require("tactics")

-- In `state`, because a file-level counter would start again after a reload and repeat the names.
local state = define.state({ joined = 0 })

---Joins one more bot.
---@return lyrebird.Entity? player
---@return string? reason `full`
local function add()
  local number = state.joined + 1
  local player, reason = world:join(tuning.names[number] or ("Bot " .. number))
  if not player then
    return nil, reason
  end
  state.joined = number
  player:add_tag("Bot")
  player:grant("brain")
  return player
end

---Joins bots until there are `count`, or the world is full. Calling it again adds none, so it is
---safe in a task that a reload restarts.
---@param count integer
---@return integer bots How many there are now.
local function fill(count)
  local bots = #world:find("Bot")
  while bots < count and add() do
    bots = bots + 1
  end
  return bots
end

return {
  version = "1.0.0",
  description = "Players that fight by themselves, through the same commands as people.",
  depends = { combat = "^1.0", hero = "^1.0" },
  exports = { add = add, fill = fill },
}
