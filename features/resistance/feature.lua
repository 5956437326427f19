define.tags({ "Status" })

define.attributes("grit", { Resistance = { base = 0, min = -1, max = 1 } })

---@param target lyrebird.Entity
---@param spec lyrebird.EffectSpec
local function resist(target, spec)
  if spec.duration then
    spec.duration = spec.duration * (1 - target:get("Resistance"))
  end
end

return {
  version = "1.0.0",
  description = "Resistance shortens every status.",
  depends = { combat = "^1.0" },
  actions = {
    action.grant_abilities({ to = "Combatant", attributes = { "grit" } }),
    action.on_effect("Status", { applying = resist }, { to = "Combatant" }),
  },
}
