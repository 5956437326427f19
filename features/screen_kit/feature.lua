local visits = require("visits")

-- The features that give these their meaning declare them too, so none needs another.
define.tags({ "Bot", "Event.Item.Received" })

return {
  version = "1.0.0",
  description = "What chests, shops and crafting share: screens that close at a distance, and paying with items.",
  depends = { combat = "^1.0" },
  exports = { visit = visits.visit, leave = visits.leave },
  actions = { action.run(visits.watch) },
}
