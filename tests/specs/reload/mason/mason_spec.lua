local function tune(source)
  return world:reload("mason", { ["tuning.lua"] = "return " .. source })
end

local function free_way()
  local hit = world:trace(vec3(0, 0, 100), vec3(1, 0, 0), 5000)
  return hit and hit.distance
end

describe("an added box", function()
  it("goes when its feature is turned off, and does not return with it", function()
    local wall = world:feature("mason").build(500)
    assert(world:deactivate_feature("mason"))
    assert.same({ false }, { wall.exists, free_way() })
    assert(world:activate_feature("mason"))
    assert.is_nil(free_way())
  end)

  describe("in a map", function()
    use_world({ experience = "yard" })

    it("outlasts a reload that changes the map, and so does its handle in state", function()
      world:feature("mason").build(500)
      assert(tune("{ boxes = { { position = vec3(950, 0, 100), size = vec3(100, 1000, 200) } } }"))
      local walker = world:spawn("walker")
      walker:move(vec3(1, 0, 0))
      world:advance(2)
      assert.near(465, walker.position.x, 0.01)

      assert.is_true(world:feature("mason").raze())
      world:advance(2)
      assert.near(865, walker.position.x, 0.01)
    end)
  end)
end)

describe("an optional field of motion", function()
  it("follows its pawn's definition, unless it was changed in play", function()
    local kept, changed = world:spawn("walker"), world:spawn("walker", { position = vec3(900, 0, 0) })
    changed:component("lyrebird:movement").pushes = false
    assert(tune("{ movement = { pushes = true } }"))
    assert.is_true(kept:component("lyrebird:movement").pushes)
    assert.is_false(changed:component("lyrebird:movement").pushes)
    assert(tune("{}"))
    assert.is_falsy(kept:component("lyrebird:movement").pushes)
  end)

  it("is patched from its default", function()
    assert(tune([[{ patch = {
      { path = "components.lyrebird:projectile.pierce", add = 2 },
      { path = "components.lyrebird:projectile.turn_rate", multiply = 0.5 },
      { path = "components.lyrebird:projectile.only", set = { none = "Structure" } },
    } }]]))
    local fields = world:spawn("bullet"):component("lyrebird:projectile")
    assert.same({ 2, 180, "Structure" }, { fields.pierce, fields.turn_rate, fields.only.none })
  end)

  for source, problem in pairs({
    ["{ movement = { pushs = true } }"] = 'did you mean "pushes"',
    ["{ movement = { pushes = 1 } }"] = "true or false",
    ["{ projectile = { only = 'Pwan' } }"] = 'did you mean "Pawn"',
    ["{ patch = { path = 'components.lyrebird:projectile.peirce', set = 1 } }"] = 'did you mean "pierce"',
    ["{ patch = { path = 'components.lyrebird:projectile.pierce', add = -1 } }"] = "whole number",
  }) do
    it("is refused in " .. source, function()
      local _, message = tune(source)
      assert.matches(problem, message)
    end)
  end
end)
