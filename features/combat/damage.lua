-- Every hit takes one road: an effect adds to the meta attribute Damage, listeners may change the
-- amount, and what is left comes off Health.
local tuning = require("tuning")

---@param victim lyrebird.Entity
---@param ctx? lyrebird.Execution Left out, nobody but the victim is to blame.
local function die_if_spent(victim, ctx)
  if victim.exists and victim:get("Health") <= 0 and not victim:has_tag("State.Dead") then
    local player, source = victim.player, ctx and ctx.source or victim
    victim:apply("knockout", { source = source })
    -- A listener to the tag may have cleared the body away already.
    if player and player.exists then
      player:apply("respawn_delay")
    end
    if victim.exists then
      victim:send("Event.Death", { source = source, effect = ctx and ctx.effect })
    end
  end
end

---@param victim lyrebird.Entity
---@return number left The base, or more if a lasting effect adds to it.
local function health_left(victim)
  return math.max(victim:base("Health"), victim:get("Health"))
end

---@param hit { amount: number, critical: boolean }
---@return string tag
local function cue_for(hit)
  if hit.critical then
    return "GameplayCue.Combat.Hit.Critical"
  end
  return hit.amount >= tuning.heavy_hit and "GameplayCue.Combat.Hit.Heavy" or "GameplayCue.Combat.Hit.Light"
end

---@param victim lyrebird.Entity
---@param amount number
---@param ctx lyrebird.Execution
local function land(victim, amount, ctx)
  if amount <= 0 or victim:matches({ any = { "State.Dead", "State.Invulnerable" } }) then
    return
  end

  local hit = victim:send("Event.Damage.Incoming", {
    amount = amount,
    critical = ctx:has_tag("Damage.Critical"),
    over_time = ctx:has_tag("Damage.OverTime"),
    source = ctx.source,
    effect = ctx.effect,
    tags = ctx.tags,
  })
  -- Listeners are other people's code: they may have blocked the hit, or killed or destroyed the victim.
  if hit.amount <= 0 or not victim.exists or victim:has_tag("State.Dead") then
    return
  end

  local impact = ctx.payload or {}
  victim:cue(cue_for(hit), {
    source = ctx.source,
    magnitude = hit.amount,
    location = impact.location,
    normal = impact.normal,
  })
  local blow = hit.amount
  hit.amount = math.min(blow, health_left(victim))
  victim:set_base("Health", victim:base("Health") - blow)
  if victim.exists then
    victim:send("Event.Damage.Taken", hit)
  end
  die_if_spent(victim, ctx)
end

define.attributes("vitals", {
  MaxHealth = { base = tuning.max_health, min = 1 },
  Health = {
    base = tuning.max_health,
    min = 0,
    max = "MaxHealth",
    overdraw = true, -- so that damage goes on into what a lasting effect adds
    -- An effect that drains Health directly skips the listeners, but it still kills.
    on_execute = function(entity, _, ctx)
      die_if_spent(entity, ctx)
    end,
    on_empty = die_if_spent, -- of any other cause: a bonus that ends, a curse, a cost, set_base
  },
  Damage = { meta = true, on_execute = land },
})

define.effect("damage", { modifiers = { { attribute = "Damage", add = { value = "amount" } } } })

define.effect("knockout", { duration = "infinite", grants_tags = { "State.Dead" } })

local damage = {}

---Hurts a combatant, and leaves anything else alone.
---@param target lyrebird.Entity
---@param amount number
---@param source? lyrebird.Entity Who gets the credit. Left out, the target.
---@return number lost The Health that the target lost.
function damage.deal(target, amount, source)
  if not target.exists or not target:has_attribute("Damage") then
    return 0
  end
  local before, left = target:base("Health"), health_left(target)
  target:apply("damage", { source = source, values = { amount = amount } })
  return target.exists and before - target:base("Health") or left
end

return damage
