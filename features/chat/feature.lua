local talk = require("talk")
local tuning = require("tuning")

define.tags({ "Event.Chat.Say" })

---@param line { number: integer, name: string, text: string }
---@return lyrebird.ScreenNode
local function line_node(line)
  -- Text is never markup, so what a player types needs no escaping.
  return { type = "text", key = line.number, text = line.name .. ": " .. line.text }
end

define.screen("chat", {
  slot = "bottom_left",
  -- It never reads its player, so one render serves everyone.
  render = function()
    local log = { type = "scroll", key = "log" }
    for _, line in ipairs(talk.lines()) do
      table.insert(log, line_node(line))
    end
    return {
      type = "column",
      #log > 0 and log,
      {
        type = "input",
        key = "say",
        text = "Chat",
        hotkey = "Enter",
        max_length = tuning.longest,
        event = "Event.Chat.Say",
      },
    }
  end,
})

return {
  version = "1.0.0",
  description = "Players talk to each other.",
  runtime = ">=0.1", -- so that `define.screen` is the built-in one, whatever kinds other mods have
  actions = {
    action.show_screens({ screens = { "chat" } }),
    action.on_event("Event.Chat.Say", talk.on_say, { to = "Player" }),
    action.on_destroy(talk.forget, { to = "Player" }),
  },
}
