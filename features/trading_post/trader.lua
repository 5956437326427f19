-- The pawn that a game's traders are based on, and their money.
local trader = {}

-- It has no tags, so no loot table's `any_item` and no bid picks it.
trader.coin = define.item("coin", {
  name = "Coin",
  description = "Traders take these.",
  max_stack = 9999,
  fragments = { icon = "💰" },
})

-- `sold` counts sales by ware, and not what is left, so that a change of `stock` shows at once.
define.component("stall", { fields = { greeting = "What can I do for you?", sold = {} } })

local cloak, skin = "#7a4fa3", "#e8b98f"

define.pawn("trader", {
  tags = { "TradingPost" },
  components = { stall = {} },
  look = {
    color = cloak,
    parts = {
      { shape = "cone", size = vec3(80, 80, 150), offset = vec3(0, 0, 75) },
      { shape = "sphere", size = 42, offset = vec3(0, 0, 150), color = skin },
      { shape = "cone", size = vec3(74, 74, 30), offset = vec3(0, 0, 180) },
      { size = vec3(36, 56, 70), offset = vec3(-34, 0, 100), color = "#94602e" }, -- the pack
      { shape = "gem", size = 30, offset = vec3(0, 0, 235), color = "#e6bb4a", glow = 1, spin = 90 },
    },
  },
})

return trader
