define.item("rock")
define.item("gem")
define.structure("crate", { size = vec3(100, 100, 300), free_placement = true, cost = { ["building:wood"] = 10 } })

local hero, crate

local function place_crate(z)
  return assert(world:place("crate", { position = vec3(0, 0, z), owner = hero.player }))
end

---Returns how many of an item the hero has, and how many lie on the ground.
local function whereabouts(item)
  local lying = 0
  for _, pickup in ipairs(world:find("Pickup")) do
    lying = lying + pickup:count(item)
    assert.is_true(pickup.position.z < 30, "a pickup hangs in the air")
  end
  return { hero:count(item), lying }
end

local function demolish()
  assert(hero:activate("building:demolish"))
  world:advance(1)
  assert.is_false(crate.exists)
end

before_each(function()
  hero = world:join("Ada"):spawn("hero:hero", { position = vec3(-200, -60, 0) }) -- the camera is 60 to the right
  crate = place_crate(150)
  crate:give("rock")
  crate:give("gem")
end)

it("demolishing gives the hero a piece's contents, and its refund", function()
  demolish()
  assert.same({ { 1, 0 }, { 1, 0 }, { 5, 0 } }, { whereabouts("rock"), whereabouts("gem"), whereabouts("wood") })
end)

it("what does not fit goes on the ground", function()
  hero:component("lyrebird:inventory").capacity = 1
  demolish()
  assert.same({ { 1, 0 }, { 0, 1 }, { 0, 5 } }, { whereabouts("rock"), whereabouts("gem"), whereabouts("wood") })
end)

it("a piece that falls drops what it holds", function()
  place_crate(450):give("gem", 2)
  demolish()
  assert.same({ 1, 2 }, whereabouts("gem"))
end)

it("a piece that breaks drops what it holds", function()
  world:feature("combat").deal_damage(crate, 1000)
  world:advance(1)
  assert.same({ 0, 1 }, whereabouts("gem"))
end)

return { actions = { action.add_components({ to = "Hero", components = { ["lyrebird:inventory"] = {} } }) } }
