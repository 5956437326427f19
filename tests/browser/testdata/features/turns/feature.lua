-- A spell and a curse that count turns, and handlers that change both.
define.tags({ "Turn", "InputTag.Hex" })
define.effect("curse", { name = "Curse", icon = "💀", clock = "Turn", duration = 6, tags = { "Status" } })
define.ability("hex", {
  name = "Evil Eye",
  icon = "👁",
  description = "Curses its own caster.",
  cost = { Stamina = 40 },
  cooldown = 3,
  cooldown_clock = "Turn",
  activate = function(ctx)
    ctx.owner:apply("curse").data.doom = 7
  end,
})

return {
  depends = { hero = "*", resistance = "*", shield = "*", statuses = "*" },
  actions = {
    action.grant_abilities({ to = "Hero", abilities = { "hex" } }),
    action.add_widgets({ to = "Hero", widgets = { { type = "cooldown", ability = "hex" } } }),
    action.on_ability({}, {
      price = function(_, spec)
        spec.cost.Stamina = spec.cost.Stamina and spec.cost.Stamina / 2
      end,
    }),
  },
}
