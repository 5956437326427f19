use_world({ experience = "hunt:hunt", args = { bots = 0, waves = 0 } })

local sword, ring, potion = "weapons:greatsword", "gear:ring", "supplies:health_potion"

---Joins a person with what the store has.
local function join(name, profile)
  return assert(world:join_as_client(name, name, { profiles = { hero_bank = profile } }))
end

---Returns a profile with one of each of some items.
local function holding(...)
  local items = {}
  for _, id in ipairs({ ... }) do
    table.insert(items, { item = id, count = 1 })
  end
  return { gear = { items = items } }
end

local function banked(player)
  local ids = {}
  for _, stack in ipairs(player:profile().gear.items) do
    table.insert(ids, stack.item)
  end
  return ids
end

local function on_the_ground(id)
  local count = 0
  for _, pickup in ipairs(world:find("Pickup")) do
    count = count + pickup:count(id)
  end
  return count
end

describe("hero_bank", function()
  it("brings a hero back with its gear as rolled and worn, and with its level", function()
    local ada = join("Ada")
    local _, blade = ada.pawn:give(sword, 1, { level = 3 })
    ada.pawn:equip(blade)
    ada.pawn:give(potion, 2)
    ada:set_base("Experience", 350)
    local before = ada.pawn:export().items
    ada:destroy()

    ada = join("Ada", ada:profile())
    assert.same(before, ada.pawn:export().items)
    assert.equal(sword, ada.pawn:equipment()[1].id)
    assert.same({ 3, 350, 120 }, { ada:get("Level"), ada:get("Experience"), ada.pawn:get("Health") })
  end)

  it("banks within half a second", function()
    local ada = join("Ada")
    ada.pawn:give(ring)
    world:advance(0.55)
    assert.same({ ring }, banked(ada))
  end)

  it("banks the giver too when the taker leaves", function()
    local ada, bo = join("Ada", holding(ring)), join("Bo")
    bo.pawn:give(ada.pawn:items()[1])
    bo:destroy()
    assert.same({ {}, { ring } }, { banked(ada), banked(bo) })
  end)

  it("banks nothing for a hero who has fallen, but for its level", function()
    local ada = join("Ada", { level = 2, experience = 100, gear = holding(ring).gear })
    ada.pawn:apply("combat:damage", { values = { amount = 1000 } })
    assert.is_true(ada.pawn:has_tag("State.Dead"))
    ada:destroy()
    assert.same({ level = 2, experience = 100, gear = { items = {} } }, ada:profile())
  end)

  it("keeps what a hero last had, if its player leaves without one", function()
    local ada = join("Ada", holding(ring))
    ada.pawn:give(sword)
    ada.pawn:destroy()
    world:advance(1)
    ada:destroy()
    assert.same({ ring, sword }, banked(ada))
  end)

  it("leaves the profile of one who is away alone", function()
    local ada = join("Ada", holding(ring))
    world:set_away(ada, true)
    ada.pawn:give(sword)
    world:advance(1)
    assert.same({ ring }, banked(ada))
  end)

  it("gives starting items only to a new hero", function()
    local kit =
      'return { depends = { hero = "*" }, actions = { action.on_spawn(function(e) e:give("%s") end, { to = "Hero" }) } }'
    assert(world:reload("jump", { ["feature.lua"] = kit:format(ring) }))
    local ada = join("Ada")
    ada:destroy()
    assert.equal(1, join("Ada", ada:profile()).pawn:count(ring))
  end)

  it("takes back the world's copies from a player who is behind", function()
    local ada = join("Ada", holding(ring, sword))
    ada.pawn:drop(sword)
    world:spawn_pickup("lyrebird:drop", { item = potion, position = vec3(1000, 1000, 0) })
    local potions = on_the_ground(potion)

    world:catch_up(ada, { profiles = { hero_bank = holding(sword) } })
    assert.same({ 0, 1, 0 }, { ada.pawn:count(ring), ada.pawn:count(sword), on_the_ground(sword) })
    assert.equal(potions, on_the_ground(potion))
  end)

  it("does not let a fall that is behind cost the store's gear", function()
    local ada = join("Ada")
    ada.pawn:apply("combat:damage", { values = { amount = 1000 } })
    world:catch_up(ada, { profiles = { hero_bank = holding(ring) } })
    world:advance(5)
    assert.same({ ring }, banked(ada))
  end)

  it("keeps the item of a mod that is missing, once", function()
    local ada = join("Ada", holding("gone:relic"))
    world:catch_up(ada, { profiles = { hero_bank = holding("gone:relic", ring) } })
    world:advance(1)
    assert.same({ "gone:relic", ring }, banked(ada))
  end)

  it("deposits nothing over gear that it could not give", function()
    local ada = join("Ada", { gear = { items = { { item = ring, count = "many" } } } })
    world:advance(1)
    assert.equal("many", ada:profile().gear.items[1].count)
  end)

  it("gives a bot no levels", function()
    local bot = world:feature("bots").add()
    bot:set_base("Experience", 1000)
    assert.same({ 1, 100 }, { bot:get("Level"), bot.pawn:get("MaxHealth") })
  end)
end)
