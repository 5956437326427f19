-- At 100, abilities are ready twice as often. Unlike a percentage off, it can be added up without ever reaching zero.
define.attributes("tempo", { Haste = { base = 0, min = -90 } })

define.effect("haste", {
  name = "Haste",
  icon = "⚡",
  description = "Abilities are ready sooner.",
  duration = 6,
  modifiers = { { attribute = "Haste", add = { value = "amount", default = 50 } } },
  stacking = { limit = 1, refresh_duration = "longest" },
  requires = { remove = "State.Dead" },
})

---@param owner lyrebird.Entity
---@param spec lyrebird.AbilitySpec
local function hasten(owner, spec)
  spec.cooldown = spec.cooldown / (1 + owner:get("Haste") / 100)
end

return {
  version = "1.0.0",
  description = "Haste shortens the cooldown of every ability.",
  depends = { combat = "^1.0" },
  actions = {
    action.grant_abilities({ to = "Combatant", attributes = { "tempo" } }),
    action.on_ability({}, { price = hasten }, { to = "Combatant" }), -- {} matches those of every mod
  },
}
