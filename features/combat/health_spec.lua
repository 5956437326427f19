define.pawn("dummy", { tags = { "Combatant" }, base = { Health = 50 } })
define.effect("boost", { duration = 5, modifiers = { { attribute = "Health", add = 30 } } })
define.effect("curse", { duration = 5, modifiers = { { attribute = "Health", add = -60 } } })
define.effect("blessing", { duration = 5, modifiers = { { attribute = "Health", multiply = 0.37 } } })
define.effect("drain", { modifiers = { { attribute = "Health", add = -1000 } } })
define.effect("heal", { modifiers = { { attribute = "Health", add = 40 } } })
define.ability("blood_magic", { cost = { Health = 50 } })

local dummy

local function hurt(amount)
  return world:feature("combat").deal_damage(dummy, amount)
end

local function deaths()
  local count = 0
  for _, event in ipairs(world:events("event")) do
    count = count + (event.tag == "Event.Death" and 1 or 0)
  end
  return count
end

local function assert_died_once()
  assert.same({ true, 0, 1 }, { dummy:has_tag("State.Dead"), dummy:get("Health"), deaths() })
end

before_each(function()
  dummy = world:spawn("dummy")
end)

describe("a lasting bonus to Health", function()
  before_each(function()
    dummy:apply("boost")
  end)

  it("takes the damage that the base cannot", function()
    assert.equal(60, hurt(60))
    assert.same({ 20, 0 }, { dummy:get("Health"), deaths() })
    assert.equal(20, hurt(1000))
    assert_died_once()
  end)

  it("kills as it ends, if it was all that was left", function()
    hurt(60)
    world:advance(5)
    assert_died_once()
  end)

  it("takes only itself along when it ends after a heal", function()
    hurt(60)
    dummy:apply("heal")
    assert.equal(60, dummy:get("Health"))
    world:advance(5)
    assert.equal(30, dummy:get("Health"))
  end)

  it("takes nothing along after a full heal", function()
    hurt(60)
    dummy:set_base("Health", 100)
    world:advance(5)
    assert.equal(100, dummy:get("Health"))
  end)

  it("is spent to the last crumb, however it is scaled", function()
    dummy:apply("blessing")
    hurt(1000)
    assert_died_once()
  end)

  it("stays as far used up through a reload", function()
    hurt(60)
    assert.is_true(world:reload("combat", { ["unused.lua"] = "return {}" }))
    assert.same({ -10, 20, 0 }, { dummy:base("Health"), dummy:get("Health"), deaths() })
  end)

  it("does not stop a drain", function()
    dummy:apply("drain")
    assert_died_once()
  end)
end)

describe("Health at zero kills", function()
  it("after a lasting penalty", function()
    dummy:apply("curse")
    assert_died_once()
  end)

  it("after set_base", function()
    dummy:set_base("Health", 0)
    assert_died_once()
  end)

  it("after a cost", function()
    dummy:grant("blood_magic")
    dummy:activate("blood_magic")
    assert_died_once()
  end)

  it("from the moment of spawning", function()
    dummy = world:spawn("dummy", { base = { Health = 0 } })
    assert_died_once()
  end)
end)
