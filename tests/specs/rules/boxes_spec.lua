define.pawn("walker", { components = { "lyrebird:movement" } })
define.pawn("plank", { size = vec3(400, 20, 180), components = { "lyrebird:movement" } })
define.pawn("bullet", { components = { "lyrebird:projectile" } })
define.structure("crate", { size = vec3(100, 100, 100), free_placement = true })
define.map("yard", { boxes = { { position = vec3(600, 5000, 100), size = vec3(1000, 200, 200), steps = 10 } } })
define.experience("yard", { map = "yard" })
use_world({ experience = "yard" })

local X, DOWN, EYE = vec3(1, 0, 0), vec3(0, 0, -1), vec3(0, 0, 100)

local function add_wall()
  return world:add_box({ position = vec3(550, 0, 200), size = vec3(100, 1000, 400) })
end

describe("an added box", function()
  it("stops rays until it is removed, which works once", function()
    local wall = add_wall()
    assert.same({ position = vec3(500, 0, 100), normal = -X, distance = 500 }, world:trace(EYE, X, 2000))
    assert.same({ true, true, false, false }, { wall.exists, wall:remove(), wall.exists, wall:remove() })
    assert.is_nil(world:trace(EYE, X, 2000))
  end)

  it("has a handle that never means a later box", function()
    local old = add_wall()
    old:remove()
    local new = add_wall()
    assert.is_false(old:remove())
    assert.is_true(new.exists)
  end)

  it("may be turned", function()
    world:add_box({ position = vec3(500, 0, 100), size = vec3(200, 200, 200), yaw = 45 })
    assert.near(500 - 100 * math.sqrt(2), world:trace(EYE, X, 2000).distance, 1e-6)
  end)

  it("stops a walker, who walks on when it goes", function()
    local wall, walker = add_wall(), world:spawn("walker")
    walker:move(X)
    world:advance(2)
    assert.near(465, walker.position.x, 0.01)
    wall:remove()
    world:advance(1)
    assert.near(1065, walker.position.x, 1)
  end)

  it("stops a projectile", function()
    add_wall()
    local bullet = world:spawn("bullet", { position = EYE, velocity = X * 1000 })
    world:advance(0.6)
    assert.is_false(bullet.exists)
  end)

  it("moves a sleeper out of its place, and drops one that stood on it", function()
    local walker = world:spawn("walker")
    world:advance(1)
    local slab = world:add_box({ position = vec3(0, 0, 20), size = vec3(500, 500, 40) })
    world:advance(1)
    assert.equal(vec3(0, 0, 40), walker.position)
    slab:remove()
    world:advance(1)
    assert.equal(vec3(0, 0, 0), walker.position)
  end)

  it("drops an oblong walker that stood on it by its rim", function()
    local post = world:add_box({ position = vec3(0, 190, 10), size = vec3(20, 20, 20) })
    local plank = world:spawn("plank", { position = vec3(0, 0, 20) })
    world:advance(1)
    assert.equal(20, plank.position.z)
    post:remove()
    world:advance(1)
    assert.equal(0, plank.position.z)
  end)

  it("is in the way of building, and is ground to build on", function()
    local wall = add_wall()
    assert.same({ nil, "overlap" }, { world:place("crate", { position = vec3(550, 0, 50) }) })
    local crate = assert(world:place("crate", { position = vec3(550, 0, 450) }))
    wall:remove()
    assert.is_nil(world:place("crate", { position = vec3(550, 300, 450) }))
    assert(world:place("crate", { position = vec3(550, 0, 50) }))
    assert.is_true(crate.exists)
  end)

  it("is in the hash while it is there", function()
    local before = world:hash()
    local wall = add_wall()
    assert.are_not.equal(before, world:hash())
    wall:remove()
    assert.equal(before, world:hash())
  end)

  for problem, box in pairs({
    ["more than zero"] = { position = EYE, size = vec3(1, 0, 1) },
    ["size"] = { position = EYE },
    ["out of range"] = { position = X * 1e300, size = EYE },
    ["1 to 100"] = { position = EYE, size = vec3(1, 1, 1), steps = 101 },
    ["whole number"] = { position = EYE, size = vec3(1, 1, 1), steps = 1.5 },
    ['did you mean "yaw"'] = { position = EYE, size = vec3(1, 1, 1), yaww = 1 },
  }) do
    it("is refused with: " .. problem, function()
      assert.error_matches(function()
        world:add_box(box)
      end, problem)
    end)
  end
end)

describe("steps", function()
  local function climbs(y)
    assert.near(280, world:trace(vec3(150, y, 300), DOWN, 1000).distance, 1e-6)
    local walker = world:spawn("walker", { position = vec3(0, y, 0) })
    walker:move(X)
    world:advance(1.75)
    assert.near(200, walker.position.z, 1e-6)
    -- The air above the first step is free to build in.
    assert(world:place("crate", { position = vec3(150, y, 70) }))
  end

  it("make stairs of a map's box", function()
    climbs(5000)
  end)

  it("make stairs of an added box, which go with it", function()
    local stairs = world:add_box({ position = vec3(600, 0, 100), size = vec3(1000, 200, 200), steps = 10 })
    climbs(0)
    stairs:remove()
    assert.equal(300, world:trace(vec3(700, 0, 300), DOWN, 1000).distance)
  end)
end)
