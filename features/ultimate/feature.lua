local teams = require("@combat/teams")

local full = 200 -- the damage that charges it
local wind_up = 0.5
local radius = 500

define.tags({ "Ability.Ultimate", "InputTag.Ultimate", "GameplayCue.Combat.Player.Ultimate" })

define.attributes("fury", { MaxFury = full, Fury = { base = 0, min = 0, max = "MaxFury" } })

define.effect("charge", { modifiers = { { attribute = "Fury", add = { value = "amount" } } } })

local frost = define.effect("frost", {
  tags = { "Damage.Critical" },
  modifiers = { { attribute = "Damage", add = 80 } },
})

define.camera_mode("overhead", { offset = vec3(-600, 0, 100), pitch = -25, blend_time = 0.2, blend = "ease_out" })

define.ability("nova", {
  tags = { "Ability.Ultimate" },
  grants_tags = { "State.Invulnerable" },
  cost = { Fury = full },
  commit = "manual", -- paid after the wind-up, so a stun does not waste the Fury
  cancels = { "Ability.Attack" },
  blocks = { "Ability" },
  interrupted_by = { "State.Dead", "State.Helpless" },
  camera = "overhead",
  activate = function(ctx)
    local hero = ctx.owner
    wait(wind_up)
    if not ctx:commit() then
      return
    end
    hero:cue("GameplayCue.Combat.Player.Ultimate")
    local caught = hero:target({ shape = "sphere", radius = radius, requires = teams.hostile_to(hero) })
    for _, enemy in ipairs(caught.entities) do
      if enemy.exists then
        enemy:apply("statuses:frozen", { source = hero })
        enemy:apply(frost, { source = hero })
      end
    end
  end,
})

---@param victim lyrebird.Entity
---@param hit { amount: number, effect: string, source: lyrebird.Entity }
local function charge(victim, hit)
  local attacker = hit.source
  if hit.effect ~= frost and attacker ~= victim and attacker.exists and attacker:has_attribute("Fury") then
    attacker:apply("charge", { values = { amount = hit.amount } })
  end
end

return {
  version = "1.0.0",
  description = "Heroes build up fury, and spend it on a freezing blast.",
  depends = { combat = "^1.0", hero = "^1.0", statuses = "^1.0" },
  actions = {
    action.grant_abilities({
      to = "Hero",
      attributes = { "fury" },
      abilities = { { ability = "nova", input = "InputTag.Ultimate" } },
    }),
    action.bind_input({ to = "Hero", keys = { R = "ultimate" }, tags = { ultimate = "InputTag.Ultimate" } }),
    action.add_widgets({
      to = "Hero",
      widgets = {
        { type = "bar", label = "Fury", attribute = "Fury", max = "MaxFury", color = "#7fd6e8" },
        { type = "cooldown", label = "Ultimate", ability = "nova", color = "#7fd6e8" },
      },
    }),
    action.on_event("Event.Damage.Taken", charge, { to = "Combatant" }),
    action.define_cues({
      ["GameplayCue.Combat.Player.Ultimate"] = {
        look = { color = "#7fd6e8", ring = radius, burst = 48, duration = 0.8 },
      },
    }),
  },
}
