-- A hero's gear as plain data: the part of `entity:export()` that is about items.
local gear = {}

---@class hero_bank.Gear
---@field items? { item: string, count: integer }[]
---@field selected_quick_slot? integer

---@param hero lyrebird.Entity
---@return hero_bank.Gear
function gear.of(hero)
  if hero:has_tag("State.Dead") then
    return { items = {} } -- or leaving before the respawn would save what the fall has cost
  end
  local all = hero:export()
  return { items = all.items or {}, selected_quick_slot = all.selected_quick_slot }
end

---@param a any
---@param b any
---@return boolean
function gear.same(a, b)
  if type(a) ~= "table" or type(b) ~= "table" then
    return a == b
  end
  for key, value in pairs(a) do
    if not gear.same(value, b[key]) then
      return false
    end
  end
  for key in pairs(b) do
    if a[key] == nil then
      return false
    end
  end
  return true
end

---Replaces a hero's items. Adding to them would double its starting items in every match.
---@param hero lyrebird.Entity
---@param banked hero_bank.Gear
function gear.replace(hero, banked)
  hero:take_all()
  assert(hero:import(banked))
end

return gear
