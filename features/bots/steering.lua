-- Kept for mods that require "@bots/steering". In new code use `entity:move_to`, or `world:path` for the corners.
--
-- Finds a way round boxes by feeling ahead. That is enough for a map of separate boxes, but not a maze.
local steering = {}

local look_ahead = 250
local turn_step = 20
local knee = vec3(0, 0, 50) -- just above what a pawn can step onto
local half_width = 30 -- just inside the pawn, since a ray that starts in a box does not hit it
local through_pawns = { only = { none = "Pawn" } }

---@param position lyrebird.vec3
---@param direction lyrebird.vec3 Level, and 1 long.
---@param range number
---@return boolean
local function is_clear(position, direction, range)
  local middle, shoulder = position + knee, direction:rotated(90) * half_width
  return not world:trace(middle + shoulder, direction, range, through_pawns)
    and not world:trace(middle - shoulder, direction, range, through_pawns)
end

---Turns away from a blocked direction, always to the same side: taking whichever side is nearer
---would dither in front of a wide box.
---@param position lyrebird.vec3
---@param wanted lyrebird.vec3 Level, and 1 long.
---@param distance number How far there is to go. Boxes beyond that are not in the way.
---@param side integer 1 for right, -1 for left.
---@return lyrebird.vec3 direction
---@return boolean detour Whether it had to turn.
function steering.around_boxes(position, wanted, distance, side)
  for turn = 0, 360 - turn_step, turn_step do
    local direction = wanted:rotated(turn * side)
    if is_clear(position, direction, math.min(distance, look_ahead)) then
      return direction, turn > 0
    end
  end
  return wanted, true
end

return steering
