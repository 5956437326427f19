local teams = require("@combat/teams")

local throw = vec3(1200, 0, 150) -- in the frame of the aim
local aim_range = 2500
local blast_radius = 250

define.tags({ "Ability.Grenade", "Grenade", "InputTag.Grenade", "GameplayCue.Combat.Explosion" })

define.effect("blast", { modifiers = { { attribute = "Damage", add = 30 } } })

define.pawn("shell", {
  tags = { "Grenade" },
  size = vec3(20, 20, 20),
  eye = 0,
  components = { ["lyrebird:projectile"] = { radius = 10, gravity = 980, lifetime = 3 } },
  look = { shape = "sphere", color = "#ff9440", glow = 0.9 },
})

define.ability("throw", {
  tags = { "Ability.Grenade" },
  cooldown = 8,
  interrupted_by = { "State.Dead", "State.Helpless" },
  activate = function(ctx)
    local hero = ctx.owner
    -- It leaves from the eye, which is to one side of the camera, so it is turned toward what the player aims at.
    local hit = hero:crosshair(aim_range)
    local toward = hit and hit.position - hero.eye or hero.forward
    world:spawn("shell", {
      position = hero.eye,
      velocity = throw:rotated(toward:angles()),
      components = { ["lyrebird:projectile"] = { source = hero } },
    })
  end,
})

---@param shell lyrebird.Entity
---@param impact { source: lyrebird.Entity? }
local function explode(shell, impact)
  shell:cue("GameplayCue.Combat.Explosion", { location = shell.position })
  local thrower = impact.source
  if not thrower or not thrower.exists then
    return -- without a thrower there is no telling friend from foe
  end
  local caught = shell:target({ shape = "sphere", radius = blast_radius, requires = teams.hostile_to(thrower) })
  for _, enemy in ipairs(caught.entities) do
    if enemy ~= thrower and enemy.exists then
      local payload = { location = shell.position, normal = (shell.position - enemy.position):normalized() }
      enemy:apply("statuses:burn", { source = thrower })
      enemy:apply("blast", { source = thrower, payload = payload })
    end
  end
end

return {
  version = "1.0.0",
  description = "Heroes throw a grenade that sets enemies alight.",
  depends = { combat = "^1.0", hero = "^1.0", statuses = "^1.0" },
  actions = {
    action.grant_abilities({ to = "Hero", abilities = { { ability = "throw", input = "InputTag.Grenade" } } }),
    action.bind_input({ to = "Hero", keys = { G = "grenade" }, tags = { grenade = "InputTag.Grenade" } }),
    action.add_widgets({ to = "Hero", widgets = { { type = "cooldown", label = "Grenade", ability = "throw" } } }),
    action.on_event("Projectile.Hit", explode, { to = "Grenade" }),
    action.define_cues({
      ["GameplayCue.Combat.Explosion"] = {
        look = { color = "#ff8a2b", flash = blast_radius, ring = blast_radius, burst = 30 },
      },
    }),
  },
}
