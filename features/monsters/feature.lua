local aiming = require("@combat/aiming")
require("drops")

local sight, reach, wind_up = 4000, 180, 0.4

define.tags({ "Monster", "Team.Monsters" })

define.effect("scratch", { modifiers = { { attribute = "Damage", add = 12 } } })

define.ability("claw", {
  tags = { "Ability.Attack" },
  grants_tags = { "State.Attacking" },
  cooldown = 1.5,
  interrupted_by = { "State.Dead", "State.Helpless" },
  activate = function(ctx)
    wait(wind_up)
    local enemy = aiming.victim(ctx.owner, reach, 120)
    if enemy then
      enemy:apply("scratch", { source = ctx.owner })
    end
  end,
})

---@param monster lyrebird.Entity
local function chase(monster)
  local enemy = world:feature("combat").enemies_near(monster, sight, 1)[1]
  if not enemy or monster:has_tag("State.Helpless") then
    monster:move(vec3())
    return
  end

  -- The `within` of `move_to` counts through walls and floors, so the goblin walks on until it has a victim.
  local victim = aiming.victim(monster, reach * 0.8, 360)
  if victim then
    monster:move(vec3())
    monster:aim(((victim.position - monster.position):angles()))
    if monster:cooldown("claw") == 0 then
      monster:activate("claw")
    end
  elseif monster:component("lyrebird:movement") then -- a mod may have rooted it to the spot
    monster:move_to(enemy, { within = 70, face = true, partial = true }) -- no nearer than to touch
  end
end

-- The body is cleared away here, and not on Event.Death, so that every listener still finds it.
define.component("instinct", {
  every = 0.25,
  on_tick = function(_, monster)
    if monster:has_tag("State.Dead") then
      monster:destroy()
    else
      chase(monster)
    end
  end,
})

define.ability_set("claws", { abilities = { "claw" } })

define.pawn("goblin", {
  tags = { "Monster", "Combatant", "Team.Monsters" },
  base = { MaxHealth = 80, Health = 80 },
  ability_sets = { "claws" },
  components = {
    instinct = {},
    ["lyrebird:movement"] = { speed = 320, pushes = true },
    ["lyrebird:loot"] = { table = "monster", on = "Event.Death", pickup = "drop" },
  },
  look = require("look"),
})

return {
  version = "1.0.0",
  description = "Goblins that chase heroes, and drop loot when they die.",
  depends = { combat = "^1.0", gear = "^1.0", hero = "^1.0", supplies = "^1.0", weapons = "^1.0" },
}
