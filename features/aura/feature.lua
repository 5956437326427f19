local pulse = 0.25 -- seconds between two looks around
local linger = 0.5 -- seconds that the effect stays on one who has left

define.effect("mending", {
  name = "Mending",
  icon = "💚",
  description = "Restores Health every second.",
  duration = linger,
  period = 1,
  modifiers = { { attribute = "Health", add = { curve = { { 1, 2 }, { 5, 10 } } } } },
})

---@param bearer lyrebird.Entity
---@param radius number
---@return lyrebird.Entity[] allies The living ones, and the bearer.
local function allies_near(bearer, radius)
  local hostile, allies = {}, {}
  for _, enemy in ipairs(assert(world:feature("combat")).enemies_near(bearer, radius)) do
    hostile[enemy] = true
  end
  for _, other in ipairs(world:near(bearer.position, radius, { all = "Combatant", none = "State.Dead" })) do
    if not hostile[other] then
      table.insert(allies, other)
    end
  end
  return allies
end

---@param held lyrebird.EffectHandle
---@param level number That of one aura that reaches it.
local function renew(held, level)
  -- Applying it again would restart its period, which would then never come.
  held:set_remaining(math.max(linger, held.remaining))
  -- The strongest aura counts, until it has not been felt for a while.
  if level >= held.level or world.time > (held.data.strongest_until or 0) then
    held.data.strongest_until = world.time + linger
    if level ~= held.level then
      held:set_level(level)
    end
  end
end

---@param ctx lyrebird.Execution
local function radiate(ctx)
  local effect = ctx.values.effect or "mending"
  for _, ally in ipairs(allies_near(ctx.target, ctx.values.radius or 600)) do
    if ally.exists then
      local held = ally:effects({ effect = effect })[1]
        or ally:apply(effect, { source = ctx.target, level = ctx.level, duration = linger })
      if held and held.active then
        renew(held, ctx.level)
      end
    end
  end
end

define.effect("aura", {
  duration = "infinite",
  period = pulse,
  execute_on_apply = true,
  execute = radiate,
  requires = { ongoing = { none = "State.Dead" } },
})

return {
  version = "1.0.0",
  description = "An aura that keeps an effect on the allies nearby.",
  depends = { combat = "^1.0" },
}
