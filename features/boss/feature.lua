local rage = require("rage")
local tuning = require("tuning")

define.tags({ "Boss", "Team.Monsters" })

require("mind")
require("moves")

define.attributes("stride", { Speed = { base = tuning.speed, min = 0 } })

define.effect("immobile", {
  duration = "infinite",
  modifiers = { { attribute = "Speed", override = 0 } },
  requires = { ongoing = { any = { "State.Dead", "State.Helpless" } } },
})

-- The laser is missing here because the effect `rage` grants it.
define.ability_set(
  "moves",
  { attributes = { "stride" }, abilities = { "mind", "roar", "slam" }, effects = { "immobile" } }
)

define.pawn("golem", {
  tags = { "Armoured", "Boss", "Combatant", "Team.Monsters" },
  base = { MaxHealth = tuning.health, Health = tuning.health },
  ability_sets = { "moves" },
  components = { "lyrebird:movement" },
  size = vec3(180, 180, 320),
  eye = 140, -- low enough for a level laser to hit a hero
  look = require("look"),
})

return {
  version = "1.0.0",
  description = "A golem that slams, roars and, once enraged, fires a laser.",
  depends = { armour = "^1.0", combat = "^1.0", statuses = "^1.0" },
  actions = {
    action.on_event("Event.Damage.Taken", rage.on_hurt, { to = "Boss" }),
    action.define_cues({
      ["GameplayCue.Combat.Boss.Slam"] = { look = { color = "#ffb46b", ring = tuning.slam.radius, burst = 36 } },
      ["GameplayCue.Combat.Boss.Roar"] = { look = { color = "#ffe98a", ring = tuning.roar.radius, duration = 0.8 } },
      ["GameplayCue.Combat.Boss.Laser"] = { look = { color = "#ff4630", beam = 34, flash = 90, duration = 0.3 } },
      ["GameplayCue.Combat.Boss.PhaseTransition"] = {
        look = { color = "#ff4630", icon = "💢", ring = 260, burst = 24 },
      },
    }),
  },
}
