-- Loose items lie on the ground or in a chest. No profile has them, so the world's copy may be of one that is banked.
local state = require("state")

-- chest declares the tag too, so neither feature needs the other.
define.tags({ "Chest" })

local loose = {}

---@return lyrebird.Entity[] holders Without the pickups that respawn, which make new items anyway.
local function holders()
  local respawns = {}
  for _, pickup in ipairs(world:definitions("pickup")) do
    respawns[pickup.id] = pickup.respawn ~= nil
  end
  local found = {}
  for _, holder in ipairs(world:find({ any = { "Pickup", "Chest" } })) do
    if not respawns[holder.definition] and #holder:items() > 0 then
      table.insert(found, holder)
    end
  end
  return found
end

---Notes what is loose now. It stays for as long as only bots play, who can bank nothing.
function loose.mark_stale()
  state.stale = holders()
end

---Destroys the items that `mark_stale` noted.
function loose.remove_stale()
  for _, holder in ipairs(state.stale) do
    if holder.exists and holder:has_tag("Pickup") then
      holder:destroy()
    elseif holder.exists then
      holder:take_all()
    end
  end
  state.stale = {}
end

---Destroys the loose stacks of some items.
---@param ids table<string, true>
function loose.remove(ids)
  for _, holder in ipairs(holders()) do
    for _, stack in ipairs(holder:items()) do
      if ids[stack.id] and holder:has_tag("Pickup") then
        holder:destroy()
        break
      elseif ids[stack.id] then
        holder:take(stack, stack.count)
      end
    end
  end
end

return loose
