local tuning = require("tuning")

---Faces the nearest enemy, and starts the first move that is ready and in range.
---@param boss lyrebird.Entity
---@return lyrebird.Entity? enemy One to walk up to, if it has nothing better to do.
local function decide(boss)
  if boss:matches({ any = { "State.Dead", "State.Helpless", "State.Attacking" } }) then
    return nil
  end
  local enemy = world:feature("combat").enemies_near(boss, tuning.sight, 1)[1]
  if not enemy then
    return nil
  end

  local offset = enemy.position - boss.position
  boss:aim(offset:angles())

  -- A move that is on cooldown or not granted just refuses, so there is nothing to check first.
  local close = offset:length() < tuning.slam.radius
  if close and (boss:activate("slam") or boss:activate("roar")) or boss:activate("laser") or close then
    return nil
  end
  return enemy
end

-- It remembers nothing, and thinks on the beat of the world's clock, so a reload may restart it at any moment.
define.ability("mind", {
  policy = "passive",
  activate = function(ctx)
    local beat = math.ceil(tuning.think_time * world.tick_rate)
    while true do
      wait((beat - world.tick % beat) / world.tick_rate)
      local enemy = decide(ctx.owner)
      if enemy and ctx.owner:component("lyrebird:movement") then -- a mod may have rooted it to the spot
        ctx.owner:move_to(enemy, { partial = true })
      else
        ctx.owner:move(vec3())
      end
    end
  end,
})
