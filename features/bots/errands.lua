-- What a bot does when no enemy presses it. Other features say what is worth a walk.
local approach = require("approach")
local definitions = require("definitions")

define.kind("errand", {
  fields = { seek = "tag", range = 1000, safe_distance = 300, input = "tag?", reach = 220 },
})

local errands = {}

---@param pawn lyrebird.Entity
---@return table? errand The first that has a goal, and is safe.
---@return lyrebird.Entity? goal
function errands.choose(pawn)
  for _, errand in ipairs(definitions.of("errand")) do
    local goal = world:near(pawn.position, errand.range, errand.seek, 1)[1]
    if goal and #world:feature("combat").enemies_near(pawn, errand.safe_distance, 1) == 0 then
      return errand, goal
    end
  end
  return nil, nil
end

---@param pawn lyrebird.Entity
---@param errand { input: string?, reach: number }
---@param goal lyrebird.Entity
function errands.run(pawn, errand, goal)
  if errand.input and pawn.position:distance(goal.position) <= errand.reach and approach.sees(pawn, goal) then
    pawn:aim((goal.eye - pawn.eye):angles())
    pawn:move(vec3())
    pawn:press(errand.input)
    pawn:release(errand.input)
  else
    approach.walk(pawn, goal, true)
  end
end

return errands
