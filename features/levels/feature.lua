local first_level = 100 -- Experience from level 1 to 2. Each further level takes that much more
local health_per_level = 10

define.tags({ "Event.LevelUp" })

-- These are the player's and not the pawn's, which is why they outlast death.
define.attributes("progress", {
  Experience = { base = 0, min = 0 },
  Level = { base = 1, min = 1, max = 20 },
})

-- The player is its source, so it follows that one's Level by itself.
define.effect("growth", {
  duration = "infinite",
  stacking = { limit = 1 },
  modifiers = { { attribute = "MaxHealth", add = { attribute = "Level", pre = -1, coefficient = health_per_level } } },
})

---@param pawn lyrebird.Entity
local function grow(pawn)
  if pawn.player and pawn:stacks("growth") == 0 then
    local before = pawn:get("MaxHealth")
    pawn:apply("growth", { source = pawn.player })
    pawn:set_base("Health", pawn:base("Health") + pawn:get("MaxHealth") - before)
  end
end

---@param player lyrebird.Entity
---@param experience number
local function level_up(player, experience)
  local level = player:base("Level")
  if experience < first_level * level * (level + 1) / 2 then
    return
  end
  player:set_base("Level", level + 1)
  if player:base("Level") > level then
    if player.pawn and player.pawn:has_tag("Combatant") then
      grow(player.pawn) -- in case it was spawned before this feature came
    end
    player:send("Event.LevelUp", { level = level + 1 })
    level_up(player, experience)
  end
end

---@param victim lyrebird.Entity
---@param death { source: lyrebird.Entity }
local function reward(victim, death)
  -- A burn can kill after the pawn that lit it has gone.
  local killer = death.source:last_seen()
  local player = killer and killer.player
  if player and player.exists and player ~= victim.player then
    player:set_base("Experience", player:base("Experience") + victim:get("MaxHealth"))
  end
end

return {
  version = "1.0.0",
  description = "Kills give experience, and levels that outlast death give health.",
  depends = { combat = "^1.0" },
  actions = {
    action.grant_abilities({ to = "Player", attributes = { "progress" } }),
    action.on_spawn(grow, { to = "Combatant" }),
    action.on_attribute("Experience", level_up, { to = "Player" }),
    action.on_event("Event.Death", reward, { to = "Combatant" }),
    action.add_widgets({ to = "Player", widgets = { { type = "label", label = "Level", attribute = "Level" } } }),
  },
}
