local chests = require("chests")
local story = require("story")
require("habits")

-- loot_window declares its tag too, so the hunt works without that feature: the chests then spill.
define.tags({ "LootWindow", "Team.Heroes" })

-- Spawn tags choose what a pawn gets: this hunt's heroes are allies, and can wear armour.
define.patch("pawn", "hero:hero", { { path = "tags", append = { "Team.Heroes", "Armoured" } } })

local half = 1500 -- from the centre to a wall
local boxes, spawn_points, entities, pickups = {}, {}, {}, {}
for yaw = 0, 270, 90 do
  table.insert(boxes, {
    position = vec3(half + 50, 0, 150):rotated(yaw),
    size = vec3(100, 2 * half + 200, 300),
    yaw = yaw,
    look = { color = "#a3a690" },
  })
  table.insert(spawn_points, { position = vec3(300, 0, 0):rotated(yaw), yaw = yaw })
  table.insert(entities, {
    pawn = "chest:chest",
    tags = { "LootWindow" },
    position = vec3(900, 0, 0):rotated(yaw),
    yaw = (yaw + 180) % 360,
  })
  table.insert(pickups, {
    pickup = yaw % 180 == 0 and "supplies:health_potion_pickup" or "supplies:mana_crystal_pickup",
    position = vec3(1200, 0, 50):rotated(yaw + 45),
  })
end

-- The parts of a map's look are scenery, and stop nothing.
local firs = {}
for number = 1, 36 do
  local height = 750 + number % 4 * 110
  table.insert(firs, {
    shape = "cone",
    size = vec3(700, 700, height),
    offset = vec3(2500 + number % 3 * 250, 0, height / 2):rotated(10 * number),
    color = number % 2 == 0 and "#2f6b48" or "#3d7d4a",
  })
end

define.map("glade", {
  boxes = boxes,
  spawn_points = spawn_points,
  entities = entities,
  pickups = pickups,
  look = { ground = "#4f7a45", sky = "#4f8fb8", horizon = "#cfe0c8", fog = 10000, parts = firs },
})

define.experience("hunt", {
  title = "Hunt",
  subtitle = "Slay, loot, equip",
  description = "Heroes clear a glade of goblins, and arm themselves with what they find.",
  icon = "🏹",
  loading_screen = {
    text = "E opens a chest, or hails the trader in the corner. C is for crafting.",
    color = "#dff0d0",
    background = "#16291f",
  },
  features = {
    "auto_equip",
    "backpack",
    "camera_effects",
    "chat",
    "hero_bank",
    "hunt_camp",
    "jump",
    "loot_window",
    "sounds",
    "statuses",
  },
  pawn = "hero:hero",
  map = "glade",
  max_players = 8,
  args = { bots = 3, waves = 3 },
  actions = {
    action.on_event("Event.Death", story.on_hero_death, { to = "Hero" }),
    action.on_event("Event.Death", story.on_monster_death, { to = "Monster" }),
    action.on_event("Item.Equipped", story.on_equipped, { to = "Hero" }),
    action.on_tag("Chest.Closed", chests.on_lid, { to = "Chest" }),
    action.run(story.tell),
  },
})

return {
  version = "1.0.0",
  description = "An experience in which heroes hunt monsters for loot.",
  depends = {
    armour = "^1.0",
    bots = "^1.0",
    chest = "^1.0",
    combat = "^1.0",
    hero = "^1.0",
    interaction = "^1.0",
    monsters = "^1.0",
    spark = "^1.0",
    supplies = "^1.0",
    weapons = "^1.0",
  },
}
