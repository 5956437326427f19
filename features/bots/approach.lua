-- How a bot gets to an enemy or to the goal of an errand.
local approach = {}

local through_pawns = { only = { none = "Pawn" } }

---What is near may still be behind a wall or on another floor, and a long walk away.
---@param pawn lyrebird.Entity
---@param goal lyrebird.Entity
---@return boolean
function approach.sees(pawn, goal)
  local eye = pawn.eye
  local offset = goal.eye - eye
  local distance = offset:length()
  local hit = distance > 0 and world:trace(eye, offset, distance, through_pawns)
  return not hit or hit.entity == goal
end

---Follows the goal, or goes as near as it can. The order may be repeated at no cost.
---@param pawn lyrebird.Entity The experience chooses it, so it may be one that cannot walk.
---@param goal lyrebird.Entity
---@param face boolean Whether to turn the way that it walks.
function approach.walk(pawn, goal, face)
  if pawn:component("lyrebird:movement") then
    pawn:move_to(goal, { face = face, partial = true })
  end
end

return approach
