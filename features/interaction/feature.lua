local reach = 300
local knee = 30

define.tags({ "Ability.Interact", "InputTag.Interact", "Event.Interact" })

---@param hero lyrebird.Entity
---@return lyrebird.Entity? target Something low and just ahead, if the eye can see it. A level aim passes over a chest.
local function underfoot(hero)
  local options = { ignore = hero }
  local low = world:trace(hero.position + vec3(0, 0, knee), vec3(1, 0, 0):rotated(hero.yaw), reach, options)
  local seen = low and low.entity and world:trace(hero.eye, low.position - hero.eye, reach, options)
  return seen and seen.entity
end

---@param hero lyrebird.Entity
---@return lyrebird.Entity? target What is under the crosshair. A near miss counts too, if the hero faces the thing.
local function aimed_at(hero)
  local aimed = hero:crosshair(reach)
  if aimed and aimed.entity then
    return aimed.entity
  end
  local faced = world:trace(hero.eye, hero.forward, reach, { ignore = hero })
  return faced and faced.entity or underfoot(hero)
end

-- It knows nothing of chests or doors: whatever is hit decides what the event means.
define.ability("interact", {
  tags = { "Ability.Interact" },
  interrupted_by = { "State.Dead", "State.Helpless" },
  activate = function(ctx)
    local target = aimed_at(ctx.owner)
    if target then
      target:send("Event.Interact", { source = ctx.owner })
    end
  end,
})

return {
  version = "1.0.0",
  description = "Heroes use the thing that they aim at.",
  depends = { combat = "^1.0", hero = "^1.0" },
  actions = {
    action.grant_abilities({ to = "Hero", abilities = { { ability = "interact", input = "InputTag.Interact" } } }),
    action.bind_input({ to = "Hero", keys = { E = "interact" }, tags = { interact = "InputTag.Interact" } }),
  },
}
