define.tags({ "Shield", "GameplayCue.Shield.Up", "GameplayCue.Shield.Absorb" })

define.effect("shield", {
  name = "Shield",
  icon = "🛡️",
  description = "Absorbs damage.",
  duration = 8,
  tags = { "Shield" },
  requires = { remove = "State.Dead" },
  cues = { "GameplayCue.Shield.Up" },
  -- Each application keeps what is left of it in its own data, so nothing has to be cleaned up.
  on_apply = function(ctx)
    ctx.handle.data.left = ctx.values.amount or 25
  end,
})

---Takes a hit off the victim's shields, oldest first.
---@param victim lyrebird.Entity
---@param hit { amount: number }
local function absorb(victim, hit)
  local before = hit.amount
  for _, shield in ipairs(victim:effects({ tags = "Shield" })) do
    -- The end of one shield may set off a script that ends the next.
    if hit.amount > 0 and shield.active then
      local left = shield.data.left or 0
      shield.data.left = math.max(0, left - hit.amount)
      hit.amount = math.max(0, hit.amount - left)
      if shield.data.left == 0 then
        shield:remove()
      end
    end
  end
  if hit.amount < before and victim.exists then
    victim:cue("GameplayCue.Shield.Absorb", { magnitude = before - hit.amount })
  end
end

return {
  version = "1.0.0",
  description = "A shield that absorbs damage until it is used up.",
  depends = { combat = "^1.0" },
  actions = {
    -- Last, so that a parry or armour spares the shield too.
    action.on_event("Event.Damage.Incoming", absorb, { to = "Combatant", priority = -100 }),
    action.define_cues({
      ["GameplayCue.Shield.Up"] = { look = { color = "#8fd3ff", shape = "sphere", opacity = 0.25 } },
      ["GameplayCue.Shield.Absorb"] = { look = { color = "#8fd3ff", burst = 8, duration = 0.3 } },
    }),
  },
}
