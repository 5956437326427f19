define.pawn("dummy", { tags = { "Combatant" } })

local broke
define.effect("brittle", {
  based_on = "shield",
  on_remove = function(ctx)
    broke = ctx.handle.data.left == 0
  end,
})

describe("a shield", function()
  local hurt, dummy

  before_each(function()
    hurt, dummy = world:feature("combat").deal_damage, world:spawn("dummy")
  end)

  it("absorbs damage until it is used up", function()
    local shield = dummy:apply("shield", { values = { amount = 30 } })
    assert.equal(0, hurt(dummy, 20))
    assert.equal(10, shield.data.left)
    assert.equal(5, hurt(dummy, 15))
    assert.is_false(shield.active)
  end)

  it("adds to others, and the oldest goes first", function()
    local first, second = dummy:apply("shield"), dummy:apply("shield")
    assert.equal(0, hurt(dummy, 30))
    assert.same({ false, 20 }, { first.active, second.data.left })
  end)

  it("runs out", function()
    dummy:apply("shield")
    world:advance(8)
    assert.equal(10, hurt(dummy, 10))
  end)

  it("can be the base of another", function()
    dummy:apply("brittle")
    assert.equal(5, hurt(dummy, 30))
    assert.is_true(broke)
  end)
end)
