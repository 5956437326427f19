local heard
define.tags({ "State.Wet", "State.Raging", "Mage" })
define.attributes("stats", { Health = 100, Power = 10 })
define.pawn("dummy", { attributes = { "stats" } })
define.effect("fury", {
  duration = "infinite",
  modifiers = { { attribute = "Power", add = 1 }, { attribute = "Power", percent = 100, when = "State.Raging" } },
})
define.effect("rage", {
  duration = 1,
  grants_tags = { "State.Raging" },
  modifiers = { { attribute = "Health", add = 5, when = "State.Raging" } },
})
define.effect("shock", {
  modifiers = { { attribute = "Health", add = -1 }, { attribute = "Health", add = -10, when = "State.Wet" } },
})
define.effect("burn", {
  duration = 3,
  period = 1,
  modifiers = { { attribute = "Health", add = -1, when = { none = "State.Wet" } } },
})
define.effect("best", {
  duration = "infinite",
  modifiers = {
    { attribute = "Power", add = 2, strongest = "aura" },
    { attribute = "Power", add = 9, strongest = "aura", when = "Mage" },
  },
})
define.effect("hex", { duration = 1, requires = { source = "Mage" } })

local e
before_each(function()
  heard = {}
  e = world:spawn("dummy")
end)

describe("a modifier's when", function()
  it("follows the target's tags, and listeners hear of it", function()
    e:apply("fury")
    e:apply("rage")
    assert.same({ 22, 105 }, { e:get("Power"), e:get("Health") })
    world:advance(1)
    assert.same({ 11, 22, 11 }, heard)
  end)

  it("decides each execution", function()
    e:apply("shock")
    e:apply("burn")
    world:advance(1)
    e:add_tag("State.Wet")
    e:apply("shock")
    world:advance(2)
    assert.equal(100 - 1 - 1 - 11, e:get("Health"))
  end)

  it("leaves a strongest group to the others while it fails", function()
    e:apply("best")
    assert.equal(12, e:get("Power"))
    e:add_tag("Mage")
    assert.equal(19, e:get("Power"))
  end)

  it("is shown by explain", function()
    e:apply("fury")
    assert.equal("unmet", e:explain("Power").modifiers[2].ignored)
  end)
end)

describe("requires.source", function()
  it("must hold on the source, which is the target if none is given", function()
    local mage = world:spawn("dummy", { tags = { "Mage" } })
    assert.same({ nil, "requires" }, { mage:apply("hex", { source = e }) })
    assert.same({ nil, "requires" }, { e:apply("hex") })
    assert.truthy(e:apply("hex", { source = mage }))
    assert.truthy(mage:apply("hex"))
  end)

  it("goes by the last tags of a destroyed source", function()
    local mage, other = world:spawn("dummy", { tags = { "Mage" } }), world:spawn("dummy")
    mage:destroy()
    other:destroy()
    assert.truthy(e:apply("hex", { source = mage }))
    assert.same({ nil, "requires" }, { e:apply("hex", { source = other }) })
  end)
end)

return {
  actions = {
    action.on_attribute("Power", function(_, value)
      table.insert(heard, value)
    end),
  },
}
