use_world({ features = { "hero" } })

describe("a status", function()
  local hero

  before_each(function()
    hero = world:spawn("hero:hero")
  end)

  for _, status in ipairs({ "stun", "sleep", "frozen" }) do
    it("of " .. status .. " stops a hero for a while", function()
      hero:activate("hero:attack")
      hero:apply(status, { values = { seconds = 0.5 } })
      assert.is_false(hero:is_active("hero:attack"))
      assert.is_nil(hero:activate("hero:dash"))
      assert.equal(0, hero:get("Speed"))
      world:advance(0.5)
      assert.is_true(hero:activate("hero:dash"))
    end)
  end

  for status, cue in pairs({ stun = "Stun", burn = "Burn", frozen = "Frozen" }) do
    it("of " .. status .. " sends its cue, and ends with death", function()
      local effect = hero:apply(status)
      assert.equal("GameplayCue.Status." .. cue, world:events("cue")[1].tag)
      world:feature("combat").deal_damage(hero, 100)
      assert.is_false(effect.active)
    end)
  end

  for _, status in ipairs({ "stun", "sleep" }) do
    it("of " .. status .. " is not cut short by a shorter one", function()
      local effect = hero:apply(status, { values = { seconds = 5 } })
      world:advance(1)
      hero:apply(status, { values = { seconds = 0.5 } })
      assert.equal(4, effect.remaining)
    end)
  end

  it("of sleep ends with damage, but one of stun does not", function()
    hero:apply("sleep")
    hero:apply("stun")
    world:feature("combat").deal_damage(hero, 1)
    assert.is_false(hero:has_tag("Status.Asleep"))
    assert.is_true(hero:has_tag("Status.Stunned"))
  end)

  it("of burn stacks three times", function()
    for _ = 1, 5 do
      hero:apply("burn")
    end
    world:advance(4)
    assert.equal(100 - 3 * 3 * 3, hero:get("Health"))
  end)

  it("of burn is inhibited during a dash", function()
    local burn = hero:apply("burn")
    hero:activate("hero:dash")
    assert.is_true(burn.inhibited)
    world:advance(0.5)
    assert.is_false(burn.inhibited)
  end)

  it("of frozen puts out a burn, and refuses more fire or ice", function()
    hero:apply("burn")
    hero:apply("frozen")
    assert.equal(0, hero:stacks("burn"))
    assert.equal("immune", select(2, hero:apply("burn")))
    assert.equal("overflow", select(2, hero:apply("frozen")))
  end)
end)
