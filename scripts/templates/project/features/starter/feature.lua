-- An experience is a game mode: a map, a pawn for each player, and the features that are on.
define.experience("starter", {
  title = "Starter",
  description = "A hero, two bots and your own features.",
  default = true,
  features = { "camera_effects", "jump", "second_wind" }, -- `runner list` shows all that you could add
  pawn = "hero:hero",
  map = "arena:courtyard",
  args = { bots = 2 }, -- try `runner play starter --arg bots=0`
  actions = {
    action.run(function()
      world:feature("bots").fill(world.args.bots)
    end),
    -- Metrics are what `runner sweep` gives statistics of, over many games.
    action.on_event("Event.Damage.Taken", function(_, hit)
      world:record("damage", hit.amount)
    end),
    action.on_event("Event.Death", function()
      world:record("deaths", 1)
    end),
  },
})

return {
  version = "0.1.0",
  description = "This project's experience.",
  depends = { arena = "^1.0", bots = "^1.0", combat = "^1.0", hero = "^1.0" },
}
