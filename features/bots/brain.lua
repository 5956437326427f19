-- A bot only gives the commands that a person can: aim, walk, press and release. So it obeys every
-- cost, cooldown and status without knowing of them.
local approach = require("approach")
local definitions = require("definitions")
local errands = require("errands")
local tuning = require("tuning")

define.kind("tactic", {
  fields = {
    ability = "ability",
    input = "tag",
    min_range = 0,
    max_range = 100000,
    enemy_has = "tag?",
    chance = 1,
  },
})

---@param low number
---@param high number
---@return number
local function between(low, high)
  return low + (high - low) * math.random()
end

---Taps the input of the first tactic that suits the moment.
---@param pawn lyrebird.Entity
---@param enemy lyrebird.Entity
---@param distance number
local function use_tactic(pawn, enemy, distance)
  for _, tactic in ipairs(definitions.of("tactic")) do
    if
      distance >= tactic.min_range
      and distance <= tactic.max_range
      and (not tactic.enemy_has or enemy:has_tag(tactic.enemy_has))
      and pawn:cooldown(tactic.ability) == 0 -- the usual reason, and quicker to ask for than all of them
      and #pawn:why_not(tactic.ability) == 0
      and math.random() < tactic.chance
    then
      pawn:press(tactic.input)
      pawn:release(tactic.input)
      return
    end
  end
end

---@param pawn lyrebird.Entity
---@param side integer The way it circles: 1 for right, -1 for left.
local function fight(pawn, side)
  local enemy = world:feature("combat").enemies_near(pawn, tuning.sight, 1)[1]
  if not enemy then
    pawn:move(vec3())
    return
  end

  local offset = enemy.position - pawn.position
  local yaw, distance = offset:angles(), offset:length()
  pawn:aim(yaw + between(-tuning.aim_error, tuning.aim_error), 0)
  if distance < tuning.spacing and approach.sees(pawn, enemy) then
    pawn:move(vec3(0, side * tuning.circling_speed, 0):rotated(yaw))
  else
    approach.walk(pawn, enemy, false)
  end
  use_tactic(pawn, enemy, distance)
end

-- Granted to the player, so one brain drives each of its pawns in turn. It remembers nothing that
-- matters, so a reload may restart it at any moment.
define.ability("brain", {
  policy = "passive",
  activate = function(ctx)
    local side = math.random(2) == 1 and 1 or -1
    while true do
      local pawn = ctx.owner.pawn
      if pawn and not pawn:has_tag("State.Dead") then
        local errand, goal = errands.choose(pawn)
        if errand and goal then
          errands.run(pawn, errand, goal)
        else
          fight(pawn, side)
        end
        if math.random() < tuning.change_of_side then
          side = -side
        end
      end
      wait(between(tuning.reaction.min, tuning.reaction.max))
    end
  end,
  on_end = function(ctx)
    -- A pawn keeps its last order, and would run on without a brain.
    local pawn = ctx.owner.exists and ctx.owner.pawn
    if pawn then
      pawn:move(vec3())
    end
  end,
})
