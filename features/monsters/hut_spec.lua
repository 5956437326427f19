use_world({ features = { "building" } })

local function attach(piece, host, socket)
  return assert(world:place("building:" .. piece, { host = host, socket = socket }))
end

-- Three rooms in a row along X, from -450 to 450. The door is in the south end, the stairs are in the middle,
-- and the north room has an upper floor.
local function build_hut()
  local middle = assert(world:place("building:foundation", { position = vec3(0, 0, 10) }))
  local north, south =
    attach("foundation", middle, "Foundation_North"), attach("foundation", middle, "Foundation_South")
  for _, room in ipairs({ south, middle, north }) do
    attach("wall", room, "Wall_East")
    attach("wall", room, "Wall_West")
  end
  attach("floor", attach("wall", north, "Wall_North"), "Floor_Inside")
  attach("stairs", middle, "Stairs_North")
  return attach("doorway", south, "Wall_South")
end

local function is_indoors(pawn)
  return math.abs(pawn.position.x) < 450 and math.abs(pawn.position.y) < 150
end

describe("a goblin behind a hut", function()
  local door, hero, goblin

  before_each(function()
    door = build_hut()
    hero = world:spawn("hero:hero", { position = vec3(400, 0, 20) })
    goblin = world:spawn("goblin", { position = vec3(900, 0, 0) })
  end)

  it("finds the open door", function()
    door:add_tag("State.Open")
    world:advance(9)
    assert.is_true(is_indoors(goblin))
    assert.is_true(hero:get("Health") < 100)
  end)

  it("is kept out by the closed door, and waits at the wall without clawing", function()
    for _ = 1, 40 do
      world:advance(0.25)
      assert.is_false(goblin:is_active("claw"))
    end
    assert.is_false(is_indoors(goblin))
    assert.is_true(goblin.position:distance(hero.position) < 110)
    assert.equal(100, hero:get("Health"))
  end)

  it("goes in when the door opens, though only a wall was between it and the hero", function()
    world:advance(5)
    door:add_tag("State.Open")
    world:advance(8)
    assert.is_true(is_indoors(goblin))
    assert.is_true(hero:get("Health") < 100)
  end)

  it("comes back to the wall if the door closes before it gets there", function()
    door:apply("building:ajar")
    world:advance(10)
    assert.is_false(is_indoors(goblin))
    assert.is_true(goblin.position:distance(hero.position) < 110)
  end)

  it("climbs the stairs to a hero on the upper floor", function()
    door:add_tag("State.Open")
    hero.position = vec3(400, 0, 320)
    world:advance(9)
    assert.equal(320, goblin.position.z)
    assert.is_true(hero:get("Health") < 100)
  end)

  it("does not stay under a hero who is upstairs", function()
    hero.position = vec3(400, 0, 320)
    goblin.position = vec3(400, 0, 20)
    world:advance(6)
    assert.equal(320, goblin.position.z)
    assert.is_true(hero:get("Health") < 100)
  end)

  it("gets through the door with a whole pack", function()
    door:add_tag("State.Open")
    hero:add_tag("State.Invulnerable")
    for number = 1, 7 do
      world:spawn("goblin", { position = vec3(900, 0, 0):rotated(45 * number) })
    end
    world:advance(15)
    for _, monster in ipairs(world:find("Monster")) do
      assert.is_true(is_indoors(monster))
    end
  end)
end)
