define.pawn("runner", { tags = { "Combatant" }, components = { "lyrebird:movement" } })
define.effect("daze", { duration = 1, grants_tags = { "State.Helpless" } })

describe("a combatant that is told to walk", function()
  local runner

  local function walked(seconds)
    local from = runner.position
    world:advance(seconds)
    return runner.position:distance(from)
  end

  before_each(function()
    runner = world:spawn("runner")
    runner:move(vec3(1, 0, 0))
    world:advance(0.5)
  end)

  it("stands while it is helpless, and then walks on", function()
    runner:apply("daze")
    assert.is_true(world:reload("combat", {}))
    assert.equal(0, walked(0.9))
    world:advance(0.1)
    assert.near(600, walked(1), 1e-6)
  end)

  it("stands while it has the helplessness that it was spawned with", function()
    runner = world:spawn("runner", { tags = { "State.Helpless" } })
    runner:move(vec3(1, 0, 0))
    assert.equal(0, walked(1))
    runner:remove_tag("State.Helpless")
    assert.near(600, walked(1), 1e-6)
  end)

  it("stays where it dies, even when it stops being helpless", function()
    runner:apply("daze")
    world:feature("combat").deal_damage(runner, 1000)
    assert.equal(0, walked(2))
  end)
end)
