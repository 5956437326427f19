define.pawn("bystander", {})
define.pawn("ogre", { size = vec3(210, 210, 300), components = { "lyrebird:movement" } })
define.structure("gate", { size = vec3(20, 400, 300), free_placement = true })

local function box(x, y, size_x, size_y, top, bottom, yaw)
  bottom = bottom or 0
  return world:add_box({
    position = vec3(x, y, (top + bottom) / 2),
    size = vec3(size_x, size_y, top - bottom),
    yaw = yaw,
  })
end

-- Three walls round (1000, 0), with a gap of some width in the fourth, which faces the origin.
local function room(gap)
  box(1400, 0, 20, 820, 300)
  box(1000, 400, 820, 20, 300)
  box(1000, -400, 820, 20, 300)
  box(600, 200 + gap / 4, 20, 400 - gap / 2, 300)
  box(600, -200 - gap / 4, 20, 400 - gap / 2, 300)
end

local function length(corners)
  local sum = 0
  for i = 2, #corners do
    sum = sum + corners[i]:distance(corners[i - 1])
  end
  return sum
end

local HERE, THERE = vec3(0, 0, 0), vec3(1000, 0, 0)

describe("world:path", function()
  it("is a straight line where nothing is in the way, pawns included", function()
    box(500, 300, 100, 100, 300)
    world:spawn("bystander", { position = vec3(500, 0, 0) })
    assert.same({ { HERE, THERE } }, { world:path(HERE, THERE) })
    assert.same({ HERE, HERE }, world:path(HERE, HERE))
    assert.is_nil(world:why_no_path(HERE, THERE))
  end)

  it("goes round the nearer end of a wall, and keeps a pawn's width from it", function()
    box(500, -100, 20, 600, 300)
    local corners = world:path(HERE, THERE)
    assert.same({ HERE, THERE }, { corners[1], corners[#corners] })
    for i = 2, #corners - 1 do
      assert.near(232, corners[i].y, 18)
    end
    assert.near(1110, length(corners), 5)
  end)

  it("takes a gap that is a centimetre or two wider than the walker, and no narrower one", function()
    room(72)
    assert.same({ HERE, THERE }, world:path(HERE, THERE))
    assert.same({ nil, "unreachable" }, { world:path(HERE, THERE, { size = vec3(73, 10, 180) }) })
    assert.matches("no way that is wide and high enough", world:why_no_path(HERE, THERE, { size = vec3(73, 73, 180) }))
  end)

  it("goes under what is higher than the walker", function()
    room(200)
    box(600, 0, 20, 200, 300, 150)
    assert.is_nil(world:path(HERE, THERE))
    assert.same({ HERE, THERE }, world:path(HERE, THERE, { size = vec3(70, 70, 150) }))
  end)

  it("steps as high as step_height", function()
    box(1000, 0, 400, 400, 45)
    local top = vec3(1000, 0, 45)
    assert.same({ HERE, top }, world:path(HERE, top))
    assert.same({ HERE, top }, world:path(HERE, THERE))
    assert.is_nil(world:path(HERE, top, { step_height = 44 }))
  end)

  it("tells the storeys above one point apart, and takes the stairs between them", function()
    box(1000, 0, 800, 800, 300, 280)
    world:add_box({ position = vec3(1000, -650, 150), size = vec3(500, 200, 300), yaw = 90, steps = 10 })
    local upstairs = vec3(1000, 0, 300)
    assert.same({ HERE, THERE }, world:path(HERE, THERE))
    local corners = world:path(THERE, upstairs)
    assert.equal(upstairs, corners[#corners])
    assert.is_true(length(corners) > 1700)
  end)

  it("has corners at the foot and the head of stairs that it takes in a straight line", function()
    world:add_box({ position = vec3(1200, 0, 150), size = vec3(400, 200, 300), steps = 10 })
    box(1900, 0, 1000, 400, 300)
    local corners = world:path(HERE, vec3(2300, 0, 300))
    assert.equal(4, #corners)
    assert.near(vec3(964.5, 0, 0), corners[2], 0.01)
    assert.near(vec3(1324.5, 0, 270), corners[3], 0.01)
  end)

  it("takes the size and the step height of a pawn", function()
    room(200)
    assert.is_nil(world:path(HERE, THERE, world:spawn("ogre")))
    assert.error_matches(function()
      world:path(HERE, THERE, world:spawn("bystander"))
    end, "cannot walk")
  end)

  it("walks off a ledge, and never jumps up one or over a gap", function()
    box(0, 0, 400, 400, 100)
    box(500, 0, 400, 400, 100)
    local left, right, below = vec3(0, 0, 100), vec3(500, 0, 100), vec3(-600, 0, 0)
    local corners = world:path(left, below)
    assert.same({ 100, 100, 0, 0 }, { corners[1].z, corners[2].z, corners[3].z, corners[4].z })
    assert.is_nil(world:path(below, left))
    assert.is_nil(world:path(left, right))
  end)

  it("follows boxes, structures and doors as they change", function()
    room(400)
    local lid = box(600, 0, 20, 400, 300)
    assert.is_nil(world:path(HERE, THERE))
    lid:remove()
    assert.truthy(world:path(HERE, THERE))
    local gate = assert(world:place("gate", { position = vec3(580, 0, 150) }))
    assert.is_nil(world:path(HERE, THERE))
    gate.solid = false
    assert.truthy(world:path(HERE, THERE))
    gate.solid = true
    assert.is_nil(world:path(HERE, THERE))
    gate:destroy()
    assert.truthy(world:path(HERE, THERE))
  end)

  it("moves a goal that is against a wall to where the walker can stand, on the same side", function()
    box(1000, 0, 2, 600, 300)
    local corners = world:path(HERE, vec3(999, 0, 120))
    assert.near(vec3(963.5, 0, 0), corners[#corners], 1e-6)
  end)

  it("starts from the floor under a start in the air", function()
    assert.same({ vec3(0, 0, 900), THERE }, world:path(vec3(0, 0, 900), THERE))
  end)

  it("says why a start or a goal will not do", function()
    box(1000, 0, 200, 200, 300)
    box(0, 2000, 600, 600, 120, 100)
    for _, case in ipairs({
      { HERE, THERE, "the goal is inside a box" },
      { THERE, HERE, "the start is inside a box" },
      { HERE, vec3(0, 500, 181), "the goal is in the air" },
      { HERE, vec3(0, 500, -100), "no floor under the goal" },
      { HERE, vec3(1e12, 0, 0), "no floor under the goal" },
      { vec3(1e12, 0, 0), HERE, "no floor under the start" },
      { HERE, vec3(0, 2000, 0), "no room to stand at the goal" },
    }) do
      assert.same({ nil, "unreachable" }, { world:path(case[1], case[2]) })
      assert.matches(case[3], world:why_no_path(case[1], case[2]))
    end
  end)

  it("crosses a huge plain, and gives up on a shut room in one", function()
    room(0)
    local far = vec3(1e9, 3e8, 0)
    assert.near(far:length(), length(world:path(HERE, far)), 500)
    assert.is_nil(world:path(far, THERE))
    assert.is_nil(world:path(THERE, far))
  end)

  it("refuses arguments that make no sense", function()
    assert.error_matches(function()
      world:path(HERE, 5)
    end, "must be a vec3")
    assert.error_matches(function()
      world:path(HERE, THERE, { size = vec3(-1, 70, 180) })
    end, "a size cannot be %-1")
    assert.error_matches(function()
      world:path(HERE, THERE, { stepheight = 3 })
    end, "step_height")
  end)
end)
