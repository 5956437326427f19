-- Chests are for people first. The bots go only for one that has been left to them, after a wave.
define.tags({ "Chest.Spare" })

local chests = {}

---Leaves one more chest to the bots, but never the last: whoever comes late still finds one.
function chests.spare_one()
  local kept = world:find({ all = "Chest.Closed", none = "Chest.Spare" })
  if #kept > 1 then
    kept[1]:add_tag("Chest.Spare")
  end
end

---An errand's goal has to lose its tag once it has been visited.
---@param chest lyrebird.Entity
---@param closed boolean
function chests.on_lid(chest, closed)
  if not closed then
    chest:remove_tag("Chest.Spare")
  end
end

return chests
