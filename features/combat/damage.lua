-- Every hit takes one road: an effect adds to the meta attribute Damage, listeners may change the
-- amount, and what is left comes off Health.
local health = require("health")
local tuning = require("tuning")

---@param victim lyrebird.Entity
---@param ctx? lyrebird.Execution Left out, nobody but the victim is to blame.
local function die(victim, ctx)
  if victim:has_tag("State.Dead") then
    return
  end
  local player, source = victim.player, ctx and ctx.source or victim
  victim:apply("knockout", { source = source })
  -- A listener to the tag may have cleared the body away already.
  if player and player.exists then
    player:apply("respawn_delay")
  end
  if victim.exists then
    health.settle_death(victim)
  end
  if victim.exists then
    victim:send("Event.Death", { source = source, effect = ctx and ctx.effect })
  end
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
  hit.amount = health.take(victim, hit.amount)
  if victim.exists then
    victim:send("Event.Damage.Taken", hit)
  end
  if victim.exists and victim:get("Health") <= 0 then
    die(victim, ctx)
  end
end

---An effect on Health itself skips the listeners. A drain cannot reach what lasting effects add, so it
---kills once the base is gone.
---@param entity lyrebird.Entity
---@param change number
---@param ctx lyrebird.Execution
local function on_heal_or_drain(entity, change, ctx)
  if entity:get("Health") <= 0 or change <= 0 and entity:base("Health") <= 0 then
    die(entity, ctx)
  else
    health.close_wound(entity)
  end
end

define.attributes("vitals", {
  MaxHealth = { base = tuning.max_health, min = 1 },
  Health = {
    base = tuning.max_health,
    min = 0,
    max = "MaxHealth",
    on_execute = on_heal_or_drain,
    on_empty = die, -- of any other cause: a bonus that ends, a curse, a cost, set_base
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
  local base, shown = target:base("Health"), target:get("Health")
  target:apply("damage", { source = source, values = { amount = amount } })
  if not target.exists then
    return math.max(base, shown)
  elseif target:base("Health") > 0 then
    return base - target:base("Health")
  end
  return math.max(base, shown - target:get("Health"))
end

return damage
