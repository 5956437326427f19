-- An heir may come before its base.
define.ability("blink", { based_on = "leap", charges = 2 })
define.ability("leap", { based_on = "elder:dash", cost = { Stamina = 10 } })
define.ability("pulse", { based_on = "elder:beat" })
define.effect("mark", { duration = 1, grants_tags = { "State.Fast" } })
define.effect("rush", { based_on = "elder:boost" })

local state = define.state({ runs = 0 })
require("changes")

return {
  depends = { "elder" },
  exports = {
    runs = function()
      return state.runs
    end,
  },
  actions = { action.run(function()
    state.runs = state.runs + 1
  end) },
}
