-- The loading benchmarks copy this, with a number for each 000, and that of another copy for "earlier".
require("moves")

define.tags({
  "Creature.Mod000",
  "Ability.Mod000",
  "State.Mod000",
  "Event.Mod000",
  "InputTag.Mod000",
  "GameplayCue.Mod000",
})
local state = define.state({ roused = 0 })

define.attributes("fury", { MaxFury000 = 50, Fury000 = { base = 50, min = 0, max = "MaxFury000" }, Spite000 = 0 })
define.component("lair", { fields = { range = 500 } })
define.item("hide", { name = "Hide", max_stack = 20 })
define.item(
  "tusk",
  { name = "Tusk", fragments = { equippable = { slot = "hand" }, stats = { Might = { 1, 3 }, bulk = 2 } } }
)
define.item("fang", { name = "Fang", fragments = { consumable = { effect = "frenzy" } } })
define.loot("remains", { entries = { { item = "hide", weight = 3 }, { item = "fang", weight = 1 } } })
define.pickup("scrap", { item = "hide" })

define.pawn("beast", {
  tags = { "Creature.Mod000" },
  attributes = { "fury" },
  components = { lair = { range = 800 } },
  look = { shape = "sphere", color = "#a0522d" },
})

return {
  version = "1.0.0",
  description = "A beast, with its moves and its loot.",
  depends = { combat = "^1.0", realm = "^1.0", earlier = ">=1.0, <2" },
  extends = { "realm:realm" },
  actions = {
    action.grant_abilities({
      to = "Creature.Mod000",
      abilities = { { ability = "strike", input = "InputTag.Mod000" }, "temper" },
      effects = { "regrowth", "frenzy" },
    }),
    action.bind_input({ to = "Creature.Mod000", keys = { F = "strike" }, tags = { strike = "InputTag.Mod000" } }),
    action.add_widgets({
      to = "Creature.Mod000",
      widgets = { { type = "cooldown", label = "Strike", ability = "strike" } },
    }),
    action.on_event("Event.Mod000", function()
      state.roused = state.roused + 1
    end, { to = "Creature" }),
    action.define_cues({ ["GameplayCue.Mod000"] = { look = { color = "#ff8a2b", burst = 10 } } }),
  },
}
