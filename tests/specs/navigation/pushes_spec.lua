define.pawn("pusher", { components = { ["lyrebird:movement"] = { pushes = true } } })
define.pawn("ghost", { components = { ["lyrebird:movement"] = {} } })

local WIDTH = 70

local function box(x, y, size_x, size_y, top)
  world:add_box({ position = vec3(x, y, top / 2), size = vec3(size_x, size_y, top) })
end

local function at(x, y, z, pawn)
  return world:spawn(pawn or "pusher", { position = vec3(x, y, z or 0) })
end

local function least_distance(crowd)
  local least = math.huge
  for i, a in ipairs(crowd) do
    for j = i + 1, #crowd do
      least = math.min(least, a.position:distance(crowd[j].position))
    end
  end
  return least
end

local function assert_at_rest()
  local positions = {}
  for _, pawn in ipairs(world:find("Pawn")) do
    positions[pawn] = pawn.position
  end
  world:step(7)
  for pawn, position in pairs(positions) do
    assert.equal(position, pawn.position)
  end
end

-- Sends each to its goal, and returns a table that counts the outcomes.
local function send(crowd, goal_of, options)
  local outcomes = {}
  for i, pawn in ipairs(crowd) do
    pawn:move_to(goal_of(i), options)
    world:run(function()
      local arrived, reason = wait.arrival({ entity = pawn })
      local outcome = arrived and "arrived" or reason
      outcomes[outcome] = (outcomes[outcome] or 0) + 1
    end)
  end
  return outcomes
end

local function rows(count, x)
  local crowd = {}
  for i = 0, count - 1 do
    table.insert(crowd, at(x + 100 * math.floor(i / 6), 100 * (i % 6) - 250))
  end
  return crowd
end

describe("pawns that push", function()
  it("part without ever turning back, and come to rest", function()
    local a, b = at(0, 0), at(10, 0)
    for _ = 1, 30 do
      local left, right = a.position.x, b.position.x
      world:step()
      assert.is_true(a.position.x <= left and b.position.x >= right)
    end
    assert.near(WIDTH + 0.5, b.position.x - a.position.x, 0.51)
    assert_at_rest()
  end)

  it("spread from one point", function()
    local crowd = {}
    for i = 1, 100 do
      crowd[i] = at(0, 0)
    end
    world:advance(5)
    assert.is_true(least_distance(crowd) >= WIDTH)
    assert_at_rest()
  end)

  it("leave alone those that do not push, or are on another storey", function()
    box(500, 0, 10, 10, 180)
    local pawns = { at(0, 0), at(0, 0, 0, "ghost"), at(500, 0, 180), at(545, 0) }
    world:advance(1)
    assert.same(
      { 0, 0, 500, 545 },
      { pawns[1].position.x, pawns[2].position.x, pawns[3].position.x, pawns[4].position.x }
    )
  end)

  it("wake one that sleeps when they appear in it, or begin to push", function()
    local sleeper, ghost = at(0, 0), at(0, 20, 0, "ghost")
    world:advance(1)
    ghost:component("lyrebird:movement").pushes = true
    world:advance(1)
    assert.is_true(sleeper.position.y < -10)
    local was = sleeper.position
    ghost.position = was + vec3(20, 0, 0)
    world:advance(1)
    assert.is_true(sleeper.position.x < was.x - 10)
  end)

  it("go into no wall, and rest even where there is no room for all", function()
    box(110, 0, 20, 240, 300)
    box(-110, 0, 20, 240, 300)
    box(0, 110, 240, 20, 300)
    box(0, -110, 240, 20, 300)
    local crowd = {}
    for i = 1, 14 do
      crowd[i] = at(i, 0)
    end
    for _ = 1, 400 do
      world:step()
      for _, pawn in ipairs(crowd) do
        assert.is_true(math.max(math.abs(pawn.position.x), math.abs(pawn.position.y)) <= 65.001)
      end
    end
    assert_at_rest()
  end)

  it("push no one off a ledge", function()
    box(0, 0, 60, 60, 300)
    local crowd = {}
    for i = 1, 8 do
      crowd[i] = at(i, 0, 300)
    end
    world:advance(5)
    for _, pawn in ipairs(crowd) do
      assert.equal(300, pawn.position.z)
    end
  end)

  it("shove one that stands in the way, and do not pass through it", function()
    local mover, stander = at(0, 0), at(200, 0)
    mover:move(vec3(1, 0, 0))
    for _ = 1, 120 do
      world:step()
      assert.is_true(stander.position.x - mover.position.x > WIDTH - 9)
    end
    assert.is_true(stander.position.x > 400)
  end)

  it("step round one that stands exactly on their way", function()
    local stander = at(500, 0)
    local outcomes = send({ at(0, 0) }, function()
      return vec3(3000, 0, 0)
    end)
    world:advance(5.5)
    assert.same({ arrived = 1 }, outcomes)
    assert.near(vec3(500, 0, 0), stander.position, 40)
  end)

  it("come to rest before a goal that they cannot reach", function()
    box(0, 0, 300, 300, 300)
    local outcomes = send(rows(30, -1500), function()
      return vec3()
    end, { partial = true })
    world:advance(15)
    assert.same({ unreachable = 30 }, outcomes)
    assert.equal(30, #world:near(vec3(), 600, "Pawn"))
    assert_at_rest()
  end)

  it("pass each other head on, also in a corridor that is one wide", function()
    box(0, 560, 600, 1000, 300)
    box(0, -560, 600, 1000, 300)
    local outcomes = send({ at(-900, 0), at(900, 0) }, function(i)
      return vec3(i == 1 and 900 or -900, 0, 0)
    end)
    world:advance(5)
    assert.same({ arrived = 2 }, outcomes)
  end)

  it("get through a doorway in a crowd", function()
    box(0, 1075, 20, 2000, 300)
    box(0, -1075, 20, 2000, 300)
    local crowd = rows(36, -1200)
    local outcomes = send(crowd, function(i)
      return crowd[i].position + vec3(2000, 0, 0)
    end)
    for _ = 1, 150 do
      world:advance(0.1)
      assert.is_true(least_distance(crowd) > WIDTH / 2)
    end
    assert.same({ arrived = 36 }, outcomes)
    assert_at_rest()
  end)

  it("all arrive when sent to one point, and rest round it", function()
    local crowd = rows(60, -2000)
    local outcomes = send(crowd, function()
      return vec3()
    end)
    world:advance(15)
    assert.same({ arrived = 60 }, outcomes)
    assert.equal(60, #world:near(vec3(), 700, "Pawn"))
    assert.is_true(least_distance(crowd) >= WIDTH)
    assert_at_rest()
  end)

  it("have reached one that pushes when they touch it", function()
    local prey = at(500, 0)
    local outcomes = send({ at(0, 0) }, function()
      return prey
    end)
    world:advance(2)
    assert.same({ arrived = 1 }, outcomes)
    assert.near(500, prey.position.x, 10)
  end)
end)
