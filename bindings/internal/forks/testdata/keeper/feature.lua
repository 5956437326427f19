-- What the zoo uses of another feature: exports with a local behind them, a kind, and a definition to patch.
local fed = 0

define.kind("animal", { fields = { legs = 4 } })
define.animal("goat", {})
define.attributes("care", { Health = 100, Food = 0 })
define.effect("meal", { modifiers = { { attribute = "Food", add = 1 } } })

return {
  exports = {
    feed = function(amount)
      fed = fed + amount
      return fed
    end,
    rules = { double = function(n) return 2 * n end },
  },
}
