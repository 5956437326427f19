define.tags({ "GameplayCue.Pickup.Taken" })

-- A sound belongs to a cue, and taking a pickup sends none by itself.
---@param taker lyrebird.Entity
local function chime(taker)
  taker:cue("GameplayCue.Pickup.Taken")
end

return {
  version = "1.0.0",
  description = "A chime for each pickup that a hero takes.",
  depends = { hero = "^1.0" },
  actions = {
    action.on_event("Pickup.Taken", chime, { to = "Hero" }),
    action.define_cues({
      ["GameplayCue.Pickup.Taken"] = { look = { sound = data.asset("pickup.wav"), volume = 0.5 } },
    }),
  },
}
