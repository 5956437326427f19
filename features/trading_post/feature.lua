local dialogue = require("dialogue")
local shop = require("shop")

define.tags({
  "TradingPost", -- the spawn tag of traders
  "Event.TradingPost.Ask",
  "Event.TradingPost.Browse",
  "Event.TradingPost.Buy",
  "Event.TradingPost.Sell",
  "Event.TradingPost.Leave",
})

return {
  version = "1.0.0",
  description = "Traders, who talk, sell and buy.",
  runtime = ">=0.1", -- so that `define.screen` is the built-in one, whatever kinds other mods have
  depends = { interaction = "^1.0", screen_kit = "^1.0" },
  actions = {
    action.on_event("Event.Interact", dialogue.greet, { to = "TradingPost" }),
    action.on_event("Event.TradingPost.Ask", dialogue.ask, { to = "Player" }),
    action.on_event("Event.TradingPost.Leave", dialogue.leave, { to = "Player" }),
    action.on_event("Event.TradingPost.Browse", shop.browse, { to = "Player" }),
    action.on_event("Event.TradingPost.Buy", shop.buy, { to = "Player" }),
    action.on_event("Event.TradingPost.Sell", shop.sell, { to = "Player" }),
  },
}
