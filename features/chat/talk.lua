-- What has been said, and who may say more.
local tuning = require("tuning")

-- `rested_at` has, by player, the time at which it may say a whole burst again.
local state = define.state({ lines = {}, said = 0, rested_at = {} })

-- Lua's %s knows only ASCII. These are the no-break, zero-width and ideographic spaces, in UTF-8.
local other_spaces = { "\194\160", "\226\128\139", "\227\128\128" }

local talk = {}

---@return { number: integer, name: string, text: string }[] lines The recent ones, oldest first.
function talk.lines()
  local recent = {}
  for _, line in ipairs(state.lines) do
    if world.time - line.time < tuning.shown_for then
      table.insert(recent, line)
    end
  end
  return recent
end

---@param text string
---@return string trimmed Empty if there was nothing to read.
local function trim(text)
  for _, space in ipairs(other_spaces) do
    text = text:gsub(space, " ")
  end
  return text:match("^%s*(.-)%s*$")
end

---Each line puts the player's rest off by one pause, and it may be a burst of pauses behind.
---@param player lyrebird.Entity
---@return boolean allowed
local function take_turn(player)
  local behind = math.max(0, (state.rested_at[player] or 0) - world.time)
  if behind > (tuning.burst - 1) * tuning.pause then
    return false
  end
  state.rested_at[player] = world.time + behind + tuning.pause
  return true
end

---@param player lyrebird.Entity
---@param input { value: string }
function talk.on_say(player, input)
  local text = trim(input.value)
  if text == "" then
    return
  end
  if not take_turn(player) then
    player:tell("Not sent: you are talking too fast")
    return
  end

  state.said = state.said + 1
  -- The name is copied, since a line outlasts a player who leaves.
  table.insert(state.lines, { number = state.said, name = player.name, text = text, time = world.time })
  while #state.lines > tuning.kept do
    table.remove(state.lines, 1)
  end
end

---@param player lyrebird.Entity
function talk.forget(player)
  state.rested_at[player] = nil
end

return talk
