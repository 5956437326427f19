define.tags({ "Enemy" })
define.pawn("body", { size = vec3(100, 100, 200) })
define.pawn("rat", { size = vec3(20, 20, 10) })
define.structure("wall", { size = vec3(20, 600, 300), free_placement = true })
define.ability("cleave", {
  activate = function()
    for _, victim in ipairs(wait.target({ shape = "cone", range = 300, angle = 60 }).entities) do
      victim:add_tag("Enemy")
    end
  end,
})

local X, EYE = vec3(1, 0, 0), vec3(0, 0, 100)
local owner

local function at(x, y, z, pawn)
  return world:spawn(pawn or "body", { position = vec3(x, y, z or 0) })
end

local function found(targeting)
  return owner:target(targeting).entities
end

describe("a trace with a radius", function()
  local function sweep(from, direction, options)
    options = options or {}
    options.radius = 50
    return world:trace(from, direction, 2000, options)
  end

  it("tells where the ball's centre stops", function()
    local body = at(550, 0)
    assert.same({ entity = body, position = vec3(450, 0, 100), normal = -X, distance = 450 }, sweep(EYE, X))
    assert.is_nil(world:trace(EYE, X, 449, { radius = 50 }))
    assert.equal(50, sweep(EYE, vec3(0, 0, -1)).distance)
  end)

  it("is round at an edge and at a corner", function()
    at(550, 80)
    local hit = sweep(EYE, X)
    assert.near(460, hit.distance, 1e-9)
    assert.near(vec3(-0.8, -0.6, 0), hit.normal, 1e-9)
    assert.is_nil(sweep(vec3(0, -10, 240), X))
  end)

  it("passes what it ignores, and what fails only", function()
    local first, _, third = at(300, 0), at(600, 0), at(900, 70)
    third:add_tag("Enemy")
    first:add_tag("Enemy")
    assert.equal(third, sweep(EYE, X, { ignore = first, only = "Enemy" }).entity)
  end)

  it("meets what it touches at the start only if it moves closer", function()
    local body = at(80, 0)
    assert.same({ body, 0 }, { sweep(EYE, X).entity, sweep(EYE, X).distance })
    assert.is_nil(sweep(EYE, -X))
    assert.is_nil(sweep(vec3(0, 0, 10), -X))
    assert.is_nil(sweep(body.eye, X))
  end)

  it("refuses a radius that is no length", function()
    for _, radius in ipairs({ -1, 0 / 0, "wide" }) do
      assert.error_matches(function()
        world:trace(EYE, X, 100, { radius = radius })
      end, "radius")
    end
  end)
end)

describe("targeting", function()
  before_each(function()
    owner = at(0, 0)
  end)

  describe("with a cone", function()
    local CONE = { shape = "cone", range = 500, angle = 60 }

    it("finds those with any of their box inside, nearest first", function()
      local far, edge, rat = at(549, 0), at(300, 250), at(80, 0, 0, "rat")
      at(551, 0)
      at(300, 255)
      at(-200, 0)
      assert.same({ rat, edge, far }, found(CONE))
    end)

    it("follows the yaw, and not the pitch", function()
      local aside = at(0, 300)
      at(300, 0)
      owner.yaw, owner.pitch = 90, 80
      assert.same({ aside }, found(CONE))
    end)

    it("spreads upward by its angle", function()
      local low = at(300, 0, 395)
      at(300, 0, 405)
      assert.same({ low }, found(CONE))
    end)

    it("may be wider than a half circle, and is a right angle unless told", function()
      local ahead, flank, behind = at(200, 290), at(-200, 300), at(-400, 0)
      assert.same({ ahead }, found({ shape = "cone", range = 500 }))
      assert.same({ ahead, flank }, found({ shape = "cone", range = 500, angle = 270 }))
      assert.same({ ahead, flank, behind }, found({ shape = "cone", range = 500, angle = 360 }))
    end)

    it("is worked out for a wait when its owner confirms", function()
      owner:grant("cleave")
      owner:activate("cleave")
      local ahead, behind = at(200, 0), at(-200, 0)
      owner:confirm_target()
      world:step()
      assert.same({ true, false }, { ahead:has_tag("Enemy"), behind:has_tag("Enemy") })
    end)
  end)

  describe("with a box", function()
    local BOX = { shape = "box", size = vec3(400, 200, 100) }

    it("finds those with any of their box ahead of the feet", function()
      local far, side = at(449, 0), at(200, -149)
      at(451, 0)
      at(200, 151)
      at(-51, 0)
      at(200, 0, 100)
      at(200, 0, -200)
      assert.same({ side, far }, found(BOX))
    end)

    it("counts the corner of a turned box, turns with its owner, and filters", function()
      local turned = at(0, 465)
      owner.yaw = 90
      assert.same({}, found(BOX))
      turned.yaw = 45
      assert.same({ turned }, found(BOX))
      assert.same({}, found({ shape = "box", size = BOX.size, requires = "Enemy" }))
    end)
  end)

  describe("with line_of_sight", function()
    for _, targeting in ipairs({
      { shape = "sphere", radius = 1000, requires = "Pawn", line_of_sight = true },
      { shape = "cone", range = 1000, requires = "Pawn", line_of_sight = true },
      { shape = "box", size = vec3(1000, 500, 200), requires = "Pawn", line_of_sight = true },
    }) do
      it(
        "leaves out of a " .. targeting.shape .. " those behind a box or a solid structure, but not behind a pawn",
        function()
          local near, far = at(200, 0), at(600, 0)
          assert.same({ near, far }, found(targeting))
          local box = world:add_box({ position = vec3(400, 0, 150), size = vec3(20, 600, 300) })
          assert.same({ near }, found(targeting))
          box:remove()
          local wall = world:place("wall", { position = vec3(400, 0, 150) })
          assert.same({ near }, found(targeting))
          wall.solid = false
          assert.same({ near, far }, found(targeting))
        end
      )
    end

    local AROUND = { shape = "sphere", radius = 1000, line_of_sight = true }

    it("keeps one whose head or flank shows", function()
      local tall, peeking = at(600, 0), at(-600, 0)
      at(600, 150, 0, "rat")
      world:add_box({ position = vec3(500, 0, 75), size = vec3(20, 600, 150) })
      world:add_box({ position = vec3(-500, -280, 150), size = vec3(20, 600, 300) })
      assert.same({ tall, peeking }, found(AROUND))
    end)

    it("does not hide a structure behind itself", function()
      local front = world:place("wall", { position = vec3(200, 0, 150) })
      world:place("wall", { position = vec3(400, 0, 150) })
      assert.same({ front }, found(AROUND))
    end)
  end)

  for problem, targeting in pairs({
    ["0 to 360"] = { shape = "cone", angle = 361 },
    ["zero or more"] = { shape = "cone", angle = -1 },
    ["cone has no radius"] = { shape = "cone", radius = 400 },
    ["sphere has no angle"] = { shape = "sphere", angle = 40 },
    ["needs a size"] = { shape = "box" },
    ["each axis"] = { shape = "box", size = vec3(1, -1, 1) },
    ["true or false"] = { shape = "cone", line_of_sight = 1 },
  }) do
    it("is refused with: " .. problem, function()
      assert.error_matches(function()
        found(targeting)
      end, problem)
    end)
  end
end)
