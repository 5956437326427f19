-- Talking to a trader. The topic is in the screen's props, so each player is at a place of its own.
local kinds = require("kinds")
local reach = require("@screen_kit/reach")

local dialogue = {}

---@param trader lyrebird.Entity
---@param topic? string The ID of the last question, or nil at the greeting.
---@return string words What the trader says.
---@return lyrebird.ScreenNode[] replies
local function turn(trader, topic)
  local words = assert(trader:component("stall")).greeting
  local replies = {}
  for _, other in ipairs(kinds.of("trade_topic", trader)) do
    if other.id == topic then
      words = other.answer
    elseif other.after == topic then
      local payload = { host = trader, topic = other.id }
      table.insert(
        replies,
        { key = other.id, text = other.question, event = "Event.TradingPost.Ask", payload = payload }
      )
    end
  end

  local here = { host = trader }
  if topic then
    table.insert(replies, { key = "back", text = "Something else.", event = "Event.TradingPost.Ask", payload = here })
  end
  table.insert(replies, { key = "shop", text = "Let us trade.", event = "Event.TradingPost.Browse", payload = here })
  table.insert(replies, { key = "leave", text = "Farewell.", event = "Event.TradingPost.Leave" })
  return words, replies
end

local screen = define.screen("dialogue", {
  ---@param player lyrebird.Entity
  ---@param props { host: lyrebird.Entity, topic: string? }
  render = function(player, props)
    local trader = props.host
    if not reach.hero_at(player, trader) then
      return false
    end

    local words, replies = turn(trader, props.topic)
    local page = {
      type = "column",
      title = trader.name,
      { type = "text", key = "words", text = words },
    }
    for number, reply in ipairs(replies) do
      reply.type = "button"
      reply.hotkey = number <= 9 and tostring(number)
      table.insert(page, reply)
    end
    return page
  end,
})

---@param trader lyrebird.Entity
---@param interaction { source: lyrebird.Entity }
function dialogue.greet(trader, interaction)
  local person = reach.person(interaction.source)
  if person then
    world:feature("screen_kit").visit(person, screen, { host = trader })
  end
end

---@param player lyrebird.Entity
---@param click { host: lyrebird.Entity, topic: string? }
function dialogue.ask(player, click)
  world:feature("screen_kit").visit(player, screen, { host = click.host, topic = click.topic })
end

---@param player lyrebird.Entity
function dialogue.leave(player)
  world:feature("screen_kit").leave(player)
end

return dialogue
