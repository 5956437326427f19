-- The bot gives only the commands that a person can: keys, aim and walking. It reads what is left to do
-- from the world, so a reload may restart it at any moment.
local plot, porch = vec3(0, 0, 0), vec3(-400, 0, 0)
local door = vec3(-150, 0, 170)
local reaction = 0.1 -- seconds between two commands
local pause = 0.6 -- after a chop, or on choosing a piece

-- `at` is where to aim, and `from` where to stand.
local hut = {
  { key = "1", structure = "building:foundation", at = plot, from = porch },
  { key = "2", structure = "building:wall", at = vec3(150, 0, 170), from = plot },
  { key = "2", structure = "building:wall", at = vec3(0, 150, 170), from = plot },
  { key = "2", structure = "building:wall", at = vec3(0, -150, 170), from = plot },
  { key = "3", structure = "building:doorway", at = door, from = plot },
  { key = "5", structure = "building:roof", at = vec3(0, 0, 310), from = plot },
  { key = "7", structure = "building:lamp", at = vec3(130, 0, 230), from = plot },
}

---@param pawn lyrebird.Entity
---@param key string
local function tap(pawn, key)
  pawn:key_down(key)
  pawn:key_up(key)
end

---@param pawn lyrebird.Entity
---@param point lyrebird.vec3
local function look_at(pawn, point)
  pawn:aim((point - pawn.eye):angles())
end

---@param pawn lyrebird.Entity
---@param goal lyrebird.vec3
---@param near_enough number
---@return boolean arrived
local function approach(pawn, goal, near_enough)
  local offset = vec3(goal.x - pawn.position.x, goal.y - pawn.position.y, 0)
  if offset:length() <= near_enough then
    pawn:move(vec3())
    return true
  end
  pawn:move_to(goal, { face = true, partial = true })
  return false
end

---@return table? step The first piece that is missing.
---@return integer wood What all the missing ones cost.
local function work_left()
  local costs = {}
  for _, structure in ipairs(world:definitions("structure")) do
    costs[structure.id] = structure.cost and structure.cost["building:wood"]
  end
  local first, wood = nil, 0
  for _, step in ipairs(hut) do
    if #world:near(step.at, 15, "Structure") == 0 then
      first, wood = first or step, wood + (costs[step.structure] or 0)
    end
  end
  return first, wood
end

---@param pawn lyrebird.Entity
local function gather(pawn)
  local logs, tree = world:near(pawn.position, 600, "Pickup")[1], world:near(pawn.position, 10000, "Tree")[1]
  if pawn:preview() then
    tap(pawn, "Escape")
  elseif logs then
    approach(pawn, logs.position, 20)
  elseif not tree then
    pawn:move(vec3())
  elseif pawn.position:distance(tree.position) < 80 then
    approach(pawn, plot, 0) -- from inside a trunk there is nothing to aim at
  elseif approach(pawn, tree.position, 220) then
    look_at(pawn, tree.eye)
    tap(pawn, "E")
    wait(pause)
  end
end

---@param pawn lyrebird.Entity
---@param step { key: string, structure: string, at: lyrebird.vec3, from: lyrebird.vec3 }
local function build(pawn, step)
  if not approach(pawn, step.from, 20) then
    return
  end
  look_at(pawn, step.at)
  local preview = pawn:preview()
  if not preview or preview.structure ~= step.structure then
    tap(pawn, step.key)
    wait(pause)
  elseif preview.valid and preview.position:distance(step.at) < 15 then
    tap(pawn, "MouseLeft")
  end
end

---@param pawn lyrebird.Entity
---@return boolean outside
local function leave(pawn)
  if pawn:preview() then
    tap(pawn, "Escape")
  elseif pawn.position.x > door.x and world:near(door, 15, "Structure")[1].solid then
    look_at(pawn, door)
    tap(pawn, "E")
  else
    return approach(pawn, porch, 20)
  end
  return false
end

local settler = {}

---Drives a player until it stands outside its finished hut.
---@param player lyrebird.Entity
function settler.settle(player)
  while player.exists do
    local pawn = player.pawn
    if pawn and not pawn:has_tag("State.Dead") then
      local step, wood = work_left()
      if step and pawn:count("building:wood") < wood then
        gather(pawn)
      elseif step then
        build(pawn, step)
      elseif leave(pawn) then
        return
      end
    end
    wait(reaction)
  end
end

return settler
