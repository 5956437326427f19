local aiming = {}

---@param attacker lyrebird.Entity
---@param enemy lyrebird.Entity
---@param arc number
---@return boolean exposed Whether the enemy is inside the arc, with no wall between.
local function is_exposed(attacker, enemy, arc)
  local offset = enemy.eye - attacker.eye
  if offset:length() == 0 then
    return true
  end
  local turn = (offset:angles() - attacker.yaw + 180) % 360 - 180
  return math.abs(turn) <= arc / 2
    and not world:trace(attacker.eye, offset, offset:length(), { only = { none = "Pawn" } })
end

---@param attacker lyrebird.Entity
---@param reach number
---@param arc number In degrees, half of it to each side of the aim.
---@return lyrebird.Entity? victim The enemy under the crosshair, or else the nearest in front with no wall between.
function aiming.victim(attacker, reach, arc)
  local enemies = world:feature("combat").enemies_near(attacker, reach)
  -- The camera is to one side, so what is under the crosshair may be outside a narrow arc.
  local hit = #enemies > 0 and attacker:crosshair(reach)
  for _, enemy in ipairs(enemies) do
    if hit and hit.entity == enemy then
      return enemy
    end
  end
  for _, enemy in ipairs(enemies) do
    if is_exposed(attacker, enemy, arc) then
      return enemy
    end
  end
  return nil
end

return aiming
