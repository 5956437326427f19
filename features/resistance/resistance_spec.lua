use_world({ features = { "statuses" } })
define.pawn("dummy", { tags = { "Combatant" } })
define.effect("cheer", { duration = 4 })

describe("resistance", function()
  local function dummy(resistance)
    return world:spawn("dummy", { base = { Resistance = resistance } })
  end

  it("shortens statuses, and no other effect", function()
    assert.equal(4.5, dummy(0.25):apply("statuses:sleep").remaining)
    assert.equal(4, dummy(0.25):apply("cheer").remaining)
  end)

  it("refuses them at 1", function()
    assert.same({ nil, "duration" }, { dummy(1):apply("statuses:stun") })
  end)

  it("lengthens them when it is negative", function()
    assert.equal(2, dummy(-1):apply("statuses:stun").remaining)
  end)
end)
