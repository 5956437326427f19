local state = define.state({ stock = 2, broken = false, padding = 0 })
define.tags({ "Event.Buy", "Event.Wave" })
define.pawn("crate", {})
define.item("gem", { name = "Gem" })

define.screen("shop", {
  title = "Shop",
  render = function(player)
    if state.broken then
      return state.secret.path
    end
    return {
      type = "column",
      { type = "text", text = player.name },
      { type = "row", enabled = state.stock > 0, { type = "button", key = "buy", event = "Event.Buy", payload = { secret = 1 } } },
    }
  end,
})

define.screen("board", {
  slot = "top",
  render = function()
    return { type = "table", columns = { "Stock" }, rows = { { state.stock } } }
  end,
})

define.screen("heavy", {
  render = function(player)
    for _ = 1, state.padding do
      tostring(player.id)
    end
    return { type = "text", text = world.tick }
  end,
})

define.message("wave", { event = "Event.Wave", fields = { at = "entity", times = 1, extra = "any?" } })

define.experience("stall", { max_players = 64 })

return {
  exports = { state = function(name, value) state[name] = value end },
  actions = {
    action.on_event("Event.Buy", function(player)
      state.stock = state.stock - 1
      player:give("gem")
      world:announce("sold")
      player:tell("thanks")
      player:notify("receipt", { buyer = player })
    end),
    action.on_event("Event.Wave", function(player, wave)
      player:notify("waved", wave)
    end),
  },
}
