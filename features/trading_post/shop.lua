-- The shop's screen. The server renders it again for each click, and sends a button's event only if that is there and
-- enabled. So distance, price and stock are checked here, once, and a listener can trust its payload.
local coin = require("trader").coin
local kinds = require("kinds")
local labels = require("@screen_kit/labels")
local reach = require("@screen_kit/reach")
local trade = require("trade")

local gold = "#e6bb4a"

---@param hero lyrebird.Entity
---@param trader lyrebird.Entity
---@param items table<string, screen_kit.Label>
---@return lyrebird.ScreenNode
local function wares_list(hero, trader, items)
  local list = { type = "scroll", key = "wares" }
  for _, ware in ipairs(kinds.of("trade_ware", trader)) do
    local label = items[ware.item]
    local left = trade.left(trader, ware)
    local stock = left == 0 and "Sold out" or left and left .. " left" or ""
    table.insert(list, {
      type = "row",
      { type = "text", text = label.name, icon = label.icon, tooltip = label.description },
      { type = "text", text = stock, style = "muted" },
      {
        type = "button",
        key = ware.id,
        text = "Buy for " .. ware.price,
        enabled = left ~= 0 and hero:count(coin) >= ware.price,
        event = "Event.TradingPost.Buy",
        payload = { host = trader, ware = ware },
      },
    })
  end
  return list
end

---@param hero lyrebird.Entity
---@param trader lyrebird.Entity
---@param items table<string, screen_kit.Label>
---@return lyrebird.ScreenNode
local function offers_list(hero, trader, items)
  local bids = kinds.of("trade_bid", trader)
  local list = { type = "scroll", key = "offers" }
  for _, stack in ipairs(hero:items()) do
    local price = trade.offer(bids, stack)
    if price > 0 then
      local affixes = table.concat(stack.affixes, ", ")
      table.insert(list, {
        type = "row",
        { type = "text", text = stack.name, icon = items[stack.id].icon, tooltip = affixes ~= "" and affixes },
        { type = "text", text = stack.rarity or ("×" .. stack.count), style = "muted" },
        {
          type = "button",
          key = "sell " .. stack.key,
          text = "Sell for " .. price,
          event = "Event.TradingPost.Sell",
          payload = { host = trader, stack = stack, price = price },
        },
      })
    end
  end
  if #list == 0 then
    return { type = "text", text = "Nothing that you can spare is wanted here.", style = "muted" }
  end
  return list
end

local screen = define.screen("shop", {
  title = "Shop",
  ---@param player lyrebird.Entity
  ---@param props { host: lyrebird.Entity, warning: string? }
  render = function(player, props)
    local trader = props.host
    local hero = reach.hero_at(player, trader)
    if not hero then
      return false
    end

    local items = labels.of_items()
    local purse = ("%s × %d"):format(items[coin].name, hero:count(coin))
    return {
      type = "column",
      { type = "text", key = "purse", text = purse, icon = items[coin].icon, color = gold },
      { type = "text", text = trader.name .. " sells", style = "title" },
      wares_list(hero, trader, items),
      { type = "text", text = trader.name .. " buys", style = "title" },
      offers_list(hero, trader, items),
      labels.warning(props.warning),
      {
        type = "row",
        {
          type = "button",
          key = "talk",
          text = "Talk",
          hotkey = "T",
          event = "Event.TradingPost.Ask",
          payload = { host = trader },
        },
        { type = "button", key = "leave", text = "Leave", hotkey = "E", event = "Event.TradingPost.Leave" },
      },
    }
  end,
})

local shop = {}

---@param player lyrebird.Entity
---@param trader lyrebird.Entity
---@param warning? string
local function show(player, trader, warning)
  world:feature("screen_kit").visit(player, screen, { host = trader, warning = warning })
end

---@param player lyrebird.Entity
---@param click { host: lyrebird.Entity }
function shop.browse(player, click)
  show(player, click.host)
end

---@param player lyrebird.Entity
---@param click { host: lyrebird.Entity, ware: trading_post.Ware }
function shop.buy(player, click)
  local bought = trade.buy(assert(player.pawn), click.host, click.ware)
  show(player, click.host, not bought and "Your bag is full, so you have paid nothing." or nil)
end

---@param player lyrebird.Entity
---@param click { host: lyrebird.Entity, stack: lyrebird.Item, price: integer }
function shop.sell(player, click)
  local sold = trade.sell(assert(player.pawn), click.stack, click.price)
  show(player, click.host, not sold and "Your bag is full: there is no room for the money." or nil)
end

return shop
