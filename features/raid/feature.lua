local story = require("story")
require("tactics")

define.tags({ "Team.Heroes" })

define.effect("comradeship", {
  name = "Comrades",
  icon = "🤝",
  description = "The heroes are one team, and their attacks spare each other.",
  duration = "infinite",
  grants_tags = { "Team.Heroes" },
})

local half = 1500 -- from the centre to a wall
local boxes, spawn_points, torches = {}, {}, {}
for yaw = 0, 270, 90 do
  table.insert(boxes, {
    position = vec3(half + 50, 0, 200):rotated(yaw),
    size = vec3(100, 2 * half + 200, 400),
    yaw = yaw,
    look = { color = "#857b90" },
  })
  for along = -1000, 1000, 1000 do
    table.insert(torches, {
      offset = vec3(half, along, 0):rotated(yaw),
      yaw = yaw,
      parts = {
        { size = vec3(40, 110, 460), offset = vec3(10, 0, 230), color = "#574f60" },
        { shape = "gem", size = vec3(50, 50, 90), offset = vec3(10, 0, 515), color = "#ff9a3c", glow = 1, spin = 60 },
      },
    })
  end
  table.insert(spawn_points, { position = vec3(half - 550, 0, 0):rotated(yaw), yaw = (yaw + 180) % 360 })
end

define.map("lair", {
  boxes = boxes,
  spawn_points = spawn_points,
  entities = { { pawn = "boss:golem", name = "The Golem" } },
  look = { ground = "#625659", sky = "#1f1a3d", horizon = "#a85f56", sun = "#ffd2ad", parts = torches },
})

define.experience("raid", {
  title = "Raid",
  subtitle = "Together against the golem",
  description = "Heroes have a minute to bring down the golem in its lair.",
  icon = "🗿",
  loading_screen = { text = "When the golem raises its arms, jump.", color = "#ffd2ad", background = "#2a1620" },
  features = { "camera_effects", "chat" },
  pawn = "hero:hero",
  map = "lair",
  max_players = 8,
  args = { bots = 4, time_limit = 60 },
  actions = {
    action.grant_abilities({ to = "Hero", effects = { "comradeship" } }),
    action.on_event("Event.Death", story.on_hero_death, { to = "Hero" }),
    action.on_event("Event.Death", story.on_boss_death, { to = "Boss" }),
    action.on_tag("Phase.Fight.Enraged", story.on_rage, { to = "Game" }),
    action.run(story.tell),
    action.run(story.keep_time),
  },
})

return {
  version = "1.0.0",
  description = "An experience in which heroes fight the boss together.",
  depends = {
    boss = "^1.0",
    bots = "^1.0",
    combat = "^1.0",
    grenade = "^1.0",
    hero = "^1.0",
    jump = "^1.0",
    parry = "^1.0",
    statuses = "^1.0",
    ultimate = "^1.0",
  },
}
