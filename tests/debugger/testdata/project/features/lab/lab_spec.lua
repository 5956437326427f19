local sums = require("sums")

describe("lab", function()
  it("shapes", function()
    local result = sums.shapes(10, "x", "y") -- @call
    assert.equal(12, result) -- @check
  end)

  it("zaps", function()
    local dummy = world:spawn("dummy", { name = "Cy" })
    dummy:grant("zap")
    dummy:activate("zap") -- @activate
    world:advance(1) -- @advance
    assert.equal(90, dummy:get("Vigour"))
  end)

  it("cancels", function()
    local dummy = world:spawn("dummy")
    dummy:grant("zap")
    dummy:activate("zap")
    dummy:cancel("zap")
    world:advance(1) -- @cancelled
  end)

  it("is wrong", function()
    local found = 41
    assert.equal(42, found) -- @wrong
  end)

  it("catches", function()
    assert.has_error(function()
      world:feature("lab").mishap("caught")
    end)
    assert.is_false((pcall(error, "caught")))
  end)

  it("lets through", function()
    local mine = "in the spec"
    world:feature("lab").mishap(mine) -- @through
  end)

  it("never ends", function()
    local turns = 0
    while true do
      turns = turns + 1 -- @turn
    end
  end)
end)
