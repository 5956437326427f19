-- Who may use a screen. These change nothing, so a `render` may call them.
local reach = {}

-- From feet to feet. It is more than an interaction reaches, so that what has just opened stays open.
local farthest = 500

---@param player lyrebird.Entity
---@return lyrebird.Entity? hero Its pawn, unless that is dead or gone.
function reach.hero(player)
  local pawn = player.pawn
  if pawn and not pawn:has_tag("State.Dead") then
    return pawn
  end
  return nil
end

---@param player lyrebird.Entity
---@param host lyrebird.Entity
---@return lyrebird.Entity? hero Its living pawn, if the host still exists and is near.
function reach.hero_at(player, host)
  local hero = reach.hero(player)
  if hero and host.exists and hero.position:distance(host.position) <= farthest then
    return hero
  end
  return nil
end

---@param pawn lyrebird.Entity
---@return lyrebird.Entity? person Its player, unless that is a bot, which cannot read a screen.
function reach.person(pawn)
  local player = pawn.player
  if player and not player:has_tag("Bot") then
    return player
  end
  return nil
end

return reach
