local story = require("story")
local trees = require("trees")

local wood = {}
for number = 1, 12 do
  local distance = number % 2 == 0 and 1000 or 1400
  table.insert(wood, { pawn = "tree", position = vec3(distance, 0, 0):rotated(30 * number) })
end

define.map("clearing", {
  spawn_points = { vec3(-500, 0, 0), vec3(-500, 200, 0), vec3(-500, -200, 0), vec3(-700, 0, 0) },
  entities = wood,
  look = { ground = "#668f4c", sky = "#4a8fdc", horizon = "#d5e8ee" },
})

---A hero who dies loses its wood, so nobody may kill one whose player is away.
---@param hero lyrebird.Entity
---@param hit { amount: number }
local function spare_sleeper(hero, hit)
  if hero.away then
    hit.amount = 0
  end
end

define.experience("homestead", {
  title = "Homestead",
  subtitle = "Chop, gather, build",
  description = "Heroes fell trees, and build with the wood.",
  icon = "🏡",
  loading_screen = {
    text = "Chop a tree with E, then press 1 to lay a foundation.",
    color = "#e6f4d7",
    background = "#1f3520",
  },
  features = { "chat", "jump", "sounds" },
  pawn = "hero:hero",
  map = "clearing",
  max_players = 4,
  args = { settler = true },
  actions = {
    action.on_event("Event.Interact", trees.on_chop, { to = "Tree" }),
    action.on_event("Event.Tree.Regrow", trees.on_regrow, { to = "Game" }),
    action.on_event("Pickup.Taken", story.on_pickup, { to = "Hero" }),
    action.on_event("Structure.Placed", story.on_placed, { to = "Structure" }),
    action.on_event("Event.Damage.Incoming", spare_sleeper, { to = "Hero", priority = -100 }),
    action.run(story.tell),
    action.define_cues({
      ["GameplayCue.Tree.Chopped"] = { look = { color = "#dcb97f", burst = 14 } },
    }),
  },
})

return {
  version = "1.0.0",
  description = "An experience in which heroes gather wood and build.",
  depends = { building = "^1.0", hero = "^1.0", interaction = "^1.0", statuses = "^1.0" },
}
