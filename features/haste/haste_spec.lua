define.ability("bolt", { cooldown = 6 })
define.pawn("mage", { tags = { "Combatant" } })

describe("haste", function()
  local mage

  before_each(function()
    mage = world:spawn("mage")
    mage:grant("bolt")
  end)

  it("shortens the cooldown of any ability, while it lasts", function()
    mage:apply("haste")
    mage:activate("bolt")
    assert.equal(4, mage:cooldown("bolt"))
    world:advance(6)
    mage:activate("bolt")
    assert.equal(6, mage:cooldown("bolt"))
  end)

  it("lengthens it when it is negative, tenfold at most", function()
    mage:apply("haste", { values = { amount = -500 } })
    mage:activate("bolt")
    assert.equal(60, mage:cooldown("bolt"))
  end)

  it("leaves a running cooldown alone", function()
    mage:activate("bolt")
    mage:apply("haste")
    assert.equal(6, mage:cooldown("bolt"))
  end)
end)
