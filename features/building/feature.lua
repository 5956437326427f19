local door = require("door")
local hotkeys = require("hotkeys")
local tuning = require("tuning")
require("pieces")
require("build")
require("demolish")

define.tags({ "GameplayCue.Building.Collapsed", "GameplayCue.Building.Placed" })

---@param tag string
---@return fun(piece: lyrebird.Entity) listener
local function cue(tag)
  return function(piece)
    piece:cue(tag)
  end
end

---@param piece lyrebird.Entity
local function spill(piece)
  piece:drop_all()
end

---@param piece lyrebird.Entity
local function break_apart(piece)
  piece:cue("GameplayCue.Building.Collapsed")
  spill(piece)
  piece:destroy()
end

local actions = {
  action.grant_abilities({
    to = "Hero",
    abilities = {
      "build",
      { ability = "confirm", input = "InputTag.Build.Confirm" },
      { ability = "cancel", input = "InputTag.Build.Cancel" },
      { ability = "demolish", input = "InputTag.Demolish" },
    },
  }),
  action.bind_input({
    to = "Hero",
    keys = {
      MouseLeft = "confirm_piece",
      Escape = "cancel_piece",
      X = "demolish",
      Q = "rotate_up",
      E = "rotate_down",
      WheelUp = "notch_up",
      WheelDown = "notch_down",
    },
    tags = {
      confirm_piece = "InputTag.Build.Confirm",
      cancel_piece = "InputTag.Build.Cancel",
      demolish = "InputTag.Demolish",
      rotate_up = "Input.Rotate.Up",
      rotate_down = "Input.Rotate.Down",
      notch_up = "Input.Notch.Up",
      notch_down = "Input.Notch.Down",
    },
  }),
  action.add_widgets({
    to = "Hero",
    widgets = {
      { type = "build_menu", label = "Build", event = "Event.Build" },
      { type = "inventory", label = "Materials" },
      {
        type = "crosshair",
        label = "Demolish",
        ability = "demolish",
        range = tuning.demolition_range,
        color = "#b98cff",
      },
    },
  }),
  action.add_widgets({
    to = "Structure",
    widgets = { { type = "bar", attribute = "Health", max = "MaxHealth", color = "#e0b341", overhead = true } },
  }),
  action.define_cues({
    ["GameplayCue.Building.Placed"] = { look = { color = "#efdfbd", burst = 14, sound = data.asset("placed.wav") } },
    ["GameplayCue.Building.Collapsed"] = {
      look = { color = "#a9824f", burst = 36, ring = 220, duration = 0.8, sound = data.asset("collapsed.wav") },
    },
  }),
  -- Health without the tag Combatant: a piece can be hurt, but is nobody's enemy.
  action.grant_abilities({ to = "Structure", attributes = { "combat:vitals" } }),
  action.on_event("Event.Death", break_apart, { to = "Structure" }),
  action.on_event("Structure.Placed", cue("GameplayCue.Building.Placed"), { to = "Structure" }),
  action.on_event("Structure.Collapsed", cue("GameplayCue.Building.Collapsed"), { to = "Structure" }),
  -- Late, so that a container's own listener may do something else with what it holds.
  action.on_event("Structure.Collapsed", spill, { to = "Structure", priority = -100 }),
  action.on_event("Event.Interact", door.on_interact, { to = "Door" }),
  action.on_tag("State.Open", door.swing, { to = "Door" }),
}

for number, name in ipairs({ "foundation", "wall", "doorway", "floor", "roof", "stairs", "lamp" }) do
  hotkeys.add(actions, tostring(number), "building:" .. name)
end

return {
  version = "1.0.0",
  description = "Heroes build houses of wood, piece by piece.",
  depends = { combat = "^1.0", hero = "^1.0", interaction = "^1.0" },
  actions = actions,
}
