use_world({ features = { "hero" } })

local function count_cues(name)
  local count = 0
  for _, cue in ipairs(world:events("cue")) do
    count = count + (cue.tag == "GameplayCue.Combat.Boss." .. name and 1 or 0)
  end
  return count
end

describe("the golem", function()
  local boss, hero

  before_each(function()
    boss, hero = world:spawn("golem"), world:spawn("hero:hero", { position = vec3(300, 0, 0) })
  end)

  it("walks up to a distant enemy", function()
    hero.position = vec3(0, 2000, 0)
    world:advance(2)
    assert.is_true(boss.position.y > 400)
  end)

  it("goes round a wall whose gap is too narrow for it", function()
    for side = -1, 1, 2 do
      world:add_box({ position = vec3(500, 360 * side, 200), size = vec3(50, 600, 400) })
    end
    hero.position = vec3(1500, 0, 0)
    world:advance(8)
    assert.is_true(hero:get("Health") < 100)
  end)

  it("slams a near one away", function()
    world:advance(1.5)
    assert.equal(65, hero:get("Health"))
    assert.is_true(hero.position.x > 500)
    assert.equal(1, count_cues("Slam"))
  end)

  it("misses one in the air", function()
    world:advance(0.6)
    hero.velocity = vec3(0, 0, 500)
    world:advance(0.5)
    assert.equal(1, count_cues("Slam"))
    assert.equal(100, hero:get("Health"))
  end)

  it("gives up a slam when stunned", function()
    world:advance(0.5)
    assert.is_true(boss:is_active("slam"))
    boss:apply("statuses:stun")
    world:advance(0.9)
    assert.equal(0, count_cues("Slam"))
  end)

  it("stuns with a roar", function()
    boss:activate("roar")
    world:advance(0.6)
    assert.is_true(hero:has_tag("Status.Stunned"))
    assert.equal(1, count_cues("Roar"))
  end)

  it("has no laser at first", function()
    assert.equal("not_granted", select(2, boss:activate("laser")))
  end)

  describe("at half health", function()
    before_each(function()
      hero.position = vec3(0, 1500, 0)
      boss:apply("statuses:burn")
      world:feature("combat").deal_damage(boss, 1500)
    end)

    it("shakes off statuses, and cannot be hurt while it changes", function()
      assert.same({ "Phase.Fight.Enraged" }, world:phases())
      assert.equal(1, count_cues("PhaseTransition"))
      assert.equal(0, boss:stacks("statuses:burn"))
      assert.equal(0, world:feature("combat").deal_damage(boss, 100))
    end)

    it("changes only once, even through a reload", function()
      assert.is_true(world:reload("boss", {}))
      world:advance(2)
      assert.equal(80, world:feature("combat").deal_damage(boss, 100))
      assert.is_false(boss:has_tag("State.Invulnerable"))
      assert.equal("immune", select(2, boss:apply("statuses:frozen")))
    end)

    it("fires a burning laser", function()
      world:advance(4)
      assert.equal(4, count_cues("Laser"))
      assert.is_true(hero:get("Health") <= 60)
      assert.equal(3, hero:stacks("statuses:burn"))
    end)
  end)
end)
