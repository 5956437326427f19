-- What drops is of the level of its wave. The rarities and affixes in the weapons' rolls.lua say what a level brings.
local spoils = {}

---Gives a level to the loot of every living monster, and of every chest that is still shut.
---@param level integer
function spoils.set_level(level)
  for _, holder in ipairs(world:find({ any = { "Monster", "Chest.Closed" } })) do
    local loot = holder:component("lyrebird:loot")
    if loot then
      loot.level = level
    end
  end
end

return spoils
