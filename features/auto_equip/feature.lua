-- For what is looted, bought or crafted. screen_kit declares it too, so neither feature needs the other.
define.tags({ "Event.Item.Received" })

---Only items of one slot are compared, so the scales need not agree.
---@param item lyrebird.Item
---@return number worth A weapon's damage in a second, or else the sum of the stats.
local function worth(item)
  local stats = item.stats
  if stats.power and stats.delay then
    return stats.power / stats.delay
  end
  local sum = 0
  for _, value in pairs(stats) do
    sum = sum + value
  end
  return sum
end

---@param hero lyrebird.Entity
---@param item lyrebird.Item
---@return boolean
local function is_upgrade(hero, item)
  for _, worn in ipairs(hero:equipment()) do
    if worn.slot == item.slot then
      return worth(item) > worth(worn)
    end
  end
  return true
end

---@param hero lyrebird.Entity
---@param taken { item: lyrebird.Item? }
local function consider(hero, taken)
  local item = taken.item
  if item and item.slot and is_upgrade(hero, item) then
    hero:equip(item)
  end
end

return {
  version = "1.0.0",
  description = "Heroes put on what they pick up, if it beats what they wear.",
  depends = { hero = "^1.0" },
  actions = {
    action.on_event("Pickup.Taken", consider, { to = "Hero" }),
    action.on_event("Event.Item.Received", consider, { to = "Hero" }),
  },
}
