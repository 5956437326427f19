define.tags({ "Enemy" })
define.pawn("walker", { components = { "lyrebird:movement" } })
define.pawn("bullet", { components = { "lyrebird:projectile" } })

local function keys(fields)
  local list = {}
  for key in pairs(fields) do
    list[#list + 1] = key
  end
  return table.concat(list, " ")
end

local function fire()
  local bullet = world:spawn("bullet", { position = vec3(0, 0, 100), velocity = vec3(1000, 0, 0) })
  return bullet, bullet:component("lyrebird:projectile")
end

describe("an optional field of motion", function()
  it("reads as its default, and is listed only while it is set", function()
    local walk, _, fly = world:spawn("walker"):component("lyrebird:movement"), fire()
    assert.same(
      { false, 0, 360 },
      { walk.pushes, fly.pierce, fly.turn_rate, fly.only, fly.homing, fly.pushes, walk.pierce }
    )
    assert.equal("bounce gravity lifetime radius source", keys(fly))

    local before = world:hash()
    walk.pushes = true
    assert.equal("braking gravity pushes speed speed_attribute step_height", keys(walk))
    assert.are_not.equal(before, world:hash())
    walk.pushes = nil
    assert.same({ false, before }, { walk.pushes, world:hash() })
  end)

  it("may be assigned in flight", function()
    world:spawn("walker", { position = vec3(300, 0, 0) })
    world:spawn("walker", { position = vec3(600, 0, 0), tags = { "Enemy" } })
    local bullet, fly = fire()
    world:step()
    fly.only = { "Enemy" }
    fly.pierce = fly.pierce + 1
    world:advance(1)
    assert.is_true(bullet.exists)
  end)

  it("counts as left out while it holds what does not fit", function()
    world:spawn("walker", { position = vec3(300, 0, 0) })
    local bullet, fly = fire()
    fly.only, fly.pierce, fly.homing = "Nobody", "lots", true
    world:advance(0.5)
    assert.is_false(bullet.exists)
    fly.pierce = 1
    assert.equal(1, fly.pierce)
  end)
end)
