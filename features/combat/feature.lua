define.tags({
  "Combatant", -- the spawn tag that opts a pawn in
  "Team", -- pawns that share a tag below this one are allies
  "Damage.Critical",
  "Damage.OverTime",
  "State.Dead",
  "State.Helpless", -- alive but unable to act: abilities list it in `interrupted_by`
  "State.Invulnerable",
  "State.Respawning",
  "Event.Damage.Incoming",
  "Event.Damage.Taken",
  "Event.Death",
  "GameplayCue.Combat.Hit.Light",
  "GameplayCue.Combat.Hit.Heavy",
  "GameplayCue.Combat.Hit.Critical",
})

local damage = require("damage")
local teams = require("teams")
require("respawn")

---@param entity lyrebird.Entity
---@param radius number
---@param limit? integer The most to return. In a crowd, ask for no more than you need.
---@return lyrebird.Entity[] enemies The living ones, nearest first.
local function enemies_near(entity, radius, limit)
  local enemies = {}
  -- One more, because the entity may be among them.
  for _, other in ipairs(world:near(entity.position, radius, teams.hostile_to(entity), limit and limit + 1)) do
    if other ~= entity and #enemies ~= limit then
      table.insert(enemies, other)
    end
  end
  return enemies
end

local unable = { "State.Dead", "State.Helpless" }

-- For a combatant that is spawned with one of those tags, of which no listener hears.
define.effect(
  "born_still",
  { duration = "infinite", grants_tags = { "Lyrebird.Stopped" }, requires = { ongoing = { any = unable } } }
)

---The dead and the helpless do not walk, whatever steers them. Tags are counted, so one that is both stays
---stopped until it is neither.
---@param combatant lyrebird.Entity
---@param present boolean
local function hold_still(combatant, present)
  if not combatant.exists then
    return
  end
  if present then
    combatant:add_tag("Lyrebird.Stopped")
  else
    combatant:remove_tag("Lyrebird.Stopped")
  end
end

local hit_sound = data.asset("hit.wav")
local heavy_hit_sound = data.asset("hit_heavy.wav")

return {
  version = "1.0.0",
  description = "Health, damage, death and respawning.",
  exports = { deal_damage = damage.deal, enemies_near = enemies_near },
  actions = {
    action.grant_abilities({ to = "Combatant", attributes = { "vitals" } }),
    -- The player outlives its pawn, so it is the one that can bring a new pawn.
    action.grant_abilities({ to = "Player", abilities = { "respawn" } }),
    action.add_widgets({ to = "Player", widgets = { { type = "effects" } } }),
    action.on_tag("State.Dead", hold_still, { to = "Combatant" }),
    action.on_tag("State.Helpless", hold_still, { to = "Combatant" }),
    action.grant_abilities({ to = { all = "Combatant", any = unable }, effects = { "born_still" } }),
    action.add_widgets({
      to = "Combatant",
      widgets = {
        { type = "bar", label = "Health", attribute = "Health", max = "MaxHealth", color = "#d64545", overhead = true },
      },
    }),
    -- Without `override = false`, these would keep a hit from other features' handlers of GameplayCue.Combat.Hit.
    action.define_cues({
      ["GameplayCue.Combat.Hit.Light"] = {
        override = false,
        look = { color = "#ffe2a8", burst = 8, duration = 0.35, sound = hit_sound, volume = 0.6 },
      },
      ["GameplayCue.Combat.Hit.Heavy"] = {
        override = false,
        look = { color = "#ffab4a", burst = 14, flash = 90, sound = heavy_hit_sound, volume = 0.7 },
      },
      ["GameplayCue.Combat.Hit.Critical"] = {
        override = false,
        look = { color = "#ff5a3c", burst = 22, flash = 140, sound = heavy_hit_sound },
      },
    }),
  },
}
