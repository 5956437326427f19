-- Health is its base, and what lasting effects add to that. A base stops at zero, so damage that goes
-- on into what they add is kept as a wound, which counts as a base below zero would.
local health = {}

local last_channel = 1000 -- so that these two come after any other modifier

define.effect("wound", {
  duration = "infinite",
  stacking = { limit = 1 },
  modifiers = { { attribute = "Health", add = { value = "change" }, channel = last_channel } },
})

define.effect("lifeless", {
  duration = "infinite",
  requires = { remove = { none = { "State.Dead" } } },
  modifiers = { { attribute = "Health", override = 0, channel = last_channel } },
})

---@param entity lyrebird.Entity
---@return number depth
local function wound_of(entity)
  if entity:stacks("wound") > 0 then
    for _, modifier in ipairs(entity:explain("Health").modifiers) do
      if modifier.effect == "combat:wound" then
        return -modifier.value
      end
    end
  end
  return 0
end

---@param entity lyrebird.Entity
---@param depth number
local function set_wound(entity, depth)
  if depth > 0 then
    entity:apply("wound", { values = { change = -depth } })
    return
  end
  for _, handle in ipairs(entity:effects()) do
    if handle.effect == "combat:wound" then
      handle:remove()
    end
  end
end

---@param entity lyrebird.Entity
---@param amount number
---@return number lost
function health.take(entity, amount)
  local base = entity:base("Health")
  entity:set_base("Health", base - amount)
  if amount <= base or not entity.exists then
    return math.min(amount, base)
  end
  local added = entity:get("Health")
  if added > 0 then
    set_wound(entity, wound_of(entity) + amount - base)
  end
  return math.min(amount, base + added)
end

---Spends a base that has been healed on closing the wound, which would otherwise outlast the bonus.
---@param entity lyrebird.Entity
function health.close_wound(entity)
  local depth = wound_of(entity)
  if depth > 0 then
    local base = entity:base("Health")
    set_wound(entity, depth - base)
    entity:set_base("Health", base - depth)
  end
end

---Makes a body show no Health, and leaves it no wound in case it is revived.
---@param body lyrebird.Entity
function health.settle_death(body)
  if body:get("Health") > 0 or wound_of(body) > 0 then
    body:apply("lifeless")
    set_wound(body, 0)
  end
end

return health
