define.tags({ "Lyrebird.Stopped.Rooted" })
define.pawn("walker", { components = { "lyrebird:movement" } })

describe("a pawn with Lyrebird.Stopped", function()
  local pawn

  before_each(function()
    pawn = world:spawn("walker")
    world:step()
    pawn:add_tag("Lyrebird.Stopped")
  end)

  for name, steer in pairs({
    move = function()
      pawn:move(vec3(1, 0, 0))
    end,
    ["a held key"] = function()
      pawn:press("InputTag.Move.Forward")
    end,
  }) do
    it("ignores " .. name .. " until the tag goes", function()
      steer()
      world:advance(1)
      assert.same({ vec3(), vec3() }, { pawn.position, pawn.velocity })
      pawn:remove_tag("Lyrebird.Stopped")
      world:advance(1)
      assert.near(600, pawn.position.x, 1e-6)
    end)
  end

  it("is also stopped by a tag below it", function()
    pawn:add_tag("Lyrebird.Stopped.Rooted")
    pawn:remove_tag("Lyrebird.Stopped")
    pawn:move(vec3(1, 0, 0))
    world:advance(1)
    assert.equal(vec3(), pawn.position)
  end)

  it("falls, and is shoved as far as one that stands still", function()
    local idle = world:spawn("walker")
    pawn:move(vec3(0, 1, 0))
    for _, each in ipairs({ pawn, idle }) do
      each.position = vec3(0, 0, 100)
      each.velocity = vec3(300, 0, 0)
    end
    world:advance(2)
    assert.is_true(pawn.position.x > 100)
    assert.same({ 0, idle.position }, { pawn.position.z, pawn.position })
  end)
end)
