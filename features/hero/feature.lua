local tuning = require("tuning")

define.tags({
  "Hero", -- the spawn tag at which this feature, and those that extend it, aim their actions
  "InputTag.Move.Forward",
  "InputTag.Move.Back",
  "InputTag.Move.Left",
  "InputTag.Move.Right",
})

require("attack")
require("dash")

define.attributes("athletics", {
  Speed = { base = tuning.speed, min = 0 },
  MaxStamina = tuning.stamina.max,
  Stamina = { base = tuning.stamina.max, min = 0, max = "MaxStamina" },
})

local recovery_period = 0.5
define.effect("recovery", {
  duration = "infinite",
  period = recovery_period,
  modifiers = { { attribute = "Stamina", add = tuning.stamina.per_second * recovery_period } },
  requires = { ongoing = { none = "State.Dead" } },
})

-- Always applied, but inhibited until its requirement holds, so no script has to watch these tags.
define.effect("immobile", {
  duration = "infinite",
  modifiers = { { attribute = "Speed", override = 0 } },
  requires = { ongoing = { any = { "State.Dead", "State.Helpless" } } },
})

define.ability_set("basics", {
  attributes = { "athletics" },
  abilities = {
    { ability = "attack", input = "InputTag.Attack" },
    { ability = "dash", input = "InputTag.Dash" },
  },
  effects = { "recovery", "immobile" },
})

define.input("controls", {
  keys = { W = "forward", S = "back", A = "left", D = "right", LeftShift = "dash", MouseLeft = "attack" },
  tags = {
    forward = "InputTag.Move.Forward",
    back = "InputTag.Move.Back",
    left = "InputTag.Move.Left",
    right = "InputTag.Move.Right",
    dash = "InputTag.Dash",
    attack = "InputTag.Attack",
  },
})

define.camera_mode("shoulder", { fov = 80, offset = tuning.camera_offset })

define.pawn("hero", {
  tags = { "Hero", "Combatant" },
  ability_sets = { "basics" },
  input = { "controls" },
  camera = "shoulder",
  components = { "lyrebird:movement" },
  look = require("look"),
})

return {
  version = "1.0.0",
  description = "A pawn that runs, dashes and attacks.",
  depends = { combat = "^1.0" },
  actions = {
    action.add_widgets({
      to = "Hero",
      widgets = {
        { type = "bar", label = "Stamina", attribute = "Stamina", max = "MaxStamina", color = "#e0b341" },
        { type = "cooldown", label = "Attack", input = "InputTag.Attack" }, -- a weapon may replace the ability
        { type = "cooldown", label = "Dash", ability = "dash" },
      },
    }),
    action.define_cues({
      ["GameplayCue.Combat.Player.Dash"] = { look = { color = "#bfe3ff", ring = 130, burst = 8, duration = 0.4 } },
    }),
  },
}
