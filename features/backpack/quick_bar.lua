-- Keeps the quick bar in step with what a hero picks up and holds.
local quick_bar = {}

---@param weapons (lyrebird.Item|false)[] What is in each slot.
---@param weapon lyrebird.Item|false False for an empty slot.
---@return integer? slot The first that holds it.
local function slot_of(weapons, weapon)
  for slot, held in ipairs(weapons) do
    if held == weapon then
      return slot
    end
  end
  return nil
end

---@param hero lyrebird.Entity
---@param taken { item: lyrebird.Item? }
function quick_bar.on_pickup(hero, taken)
  local weapon = taken.item
  if not weapon or weapon.slot ~= "hand" then
    return
  end
  local weapons = hero:quick_bar()
  local empty = slot_of(weapons, false)
  if empty and not slot_of(weapons, weapon) then
    hero:set_quick_slot(empty, weapon)
  end
end

---The weapon in the hand is always on the bar, and selected. On a full bar it takes the place of the last one held.
---@param hero lyrebird.Entity
---@param worn { item: lyrebird.Item }
function quick_bar.on_equipped(hero, worn)
  local weapon = worn.item
  local weapons, selected = hero:quick_bar()
  if not weapon.exists or not weapon.equipped or weapon.slot ~= "hand" or #weapons == 0 then
    return
  end
  local slot = slot_of(weapons, weapon) or slot_of(weapons, false) or math.min(selected or #weapons, #weapons)
  hero:set_quick_slot(slot, weapon)
  hero:select_quick_slot(slot)
end

return quick_bar
