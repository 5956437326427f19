local looting = require("looting")

define.tags({
  "LootWindow", -- the spawn tag that makes a pawn or a structure a container
  "Event.LootWindow.Fill",
  "Event.LootWindow.Take",
  "Event.LootWindow.TakeAll",
  "Event.LootWindow.Close",
})

return {
  version = "1.0.0",
  description = "Chests and other containers open as a screen, to take from.",
  runtime = ">=0.1", -- so that `define.screen` is the built-in one, whatever kinds other mods have
  depends = { interaction = "^1.0", screen_kit = "^1.0" },
  actions = {
    -- The loot component rolls before any listener hears its event. With one of ours, we can first say where to.
    action.add_components({ to = "LootWindow", components = { ["lyrebird:loot"] = { on = "Event.LootWindow.Fill" } } }),
    -- First, so that the container's own listeners find the loot rolled, as they would without this feature.
    action.on_event("Event.Interact", looting.open, { to = "LootWindow", priority = 100 }),
    action.on_event("Event.LootWindow.Take", looting.take_one, { to = "Player" }),
    action.on_event("Event.LootWindow.TakeAll", looting.take_all, { to = "Player" }),
    action.on_event("Event.LootWindow.Close", looting.close, { to = "Player" }),
  },
}
