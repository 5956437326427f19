local regrowth = 60 -- seconds until another tree stands where one was felled

define.tags({ "Tree", "Event.Tree.Regrow", "GameplayCue.Tree.Chopped" })

-- A chop drops one bundle, and now and then a second.
define.loot("chop", {
  pools = {
    { entries = { { item = "building:wood", count = { 3, 6 } } } },
    { entries = { { item = "building:wood", count = 5, chance = 0.15 } } },
  },
})

define.pickup("logs", {
  requires = { all = "Hero", none = "State.Dead" },
  look = { shape = "cylinder", size = vec3(24, 24, 64), offset = vec3(0, 0, 24), roll = 90, color = "#b98a52" },
})

define.pawn("tree", {
  tags = { "Tree" },
  size = vec3(80, 80, 500),
  components = { ["lyrebird:loot"] = { table = "chop", on = "Event.Interact", uses = 3, pickup = "logs" } },
  look = {
    color = { "#3c8044", "#4b8f43", "#35754d" },
    parts = {
      { shape = "cylinder", size = vec3(64, 64, 280), offset = vec3(0, 0, 140), color = "#75523a" },
      { shape = "cone", size = vec3(340, 340, 230), offset = vec3(0, 0, 375) },
      { shape = "cone", size = vec3(260, 260, 200), offset = vec3(0, 0, 480), yaw = 18 },
      { shape = "cone", size = vec3(170, 170, 170), offset = vec3(0, 0, 580) },
    },
  },
})

local trees = {}

---A timer, unlike a task, outlasts reloads and saves.
---@param position lyrebird.vec3
local function plant(position)
  world:start_timer("regrow " .. tostring(position), regrowth, "Event.Tree.Regrow", { position = position })
end

---Trees come back, so there is wood for whoever arrives late. One waits while something is built in its place.
---@param _ lyrebird.Entity
---@param seedling { position: lyrebird.vec3 }
function trees.on_regrow(_, seedling)
  if #world:near(seedling.position, 300, { any = { "Structure", "Hero" } }, 1) > 0 then
    plant(seedling.position)
  else
    world:spawn("tree", { position = seedling.position })
  end
end

---The loot component has answered before any listener hears the event.
---@param tree lyrebird.Entity
---@param chop { source: lyrebird.Entity }
function trees.on_chop(tree, chop)
  tree:cue("GameplayCue.Tree.Chopped", { location = tree.eye })
  if tree:component("lyrebird:loot").uses == 0 then
    world:announce(chop.source.name .. " fells a tree")
    world:record("trees", 1)
    plant(tree.position)
    tree:destroy()
  end
end

return trees
