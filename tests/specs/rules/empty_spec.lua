local heard

local function noting(text)
  return function()
    table.insert(heard, text)
  end
end

define.attributes("tank", {
  Fuel = { base = 10, min = 2, on_execute = noting("executed"), on_empty = noting("empty") },
  Credit = { base = 1, on_empty = noting("broke") },
})
define.pawn("car", { attributes = { "tank" } })
define.effect("burn", { modifiers = { { attribute = "Fuel", add = -100 } } })

before_each(function()
  heard = {}
end)

describe("on_empty", function()
  it("follows the execution that emptied the attribute, once each time", function()
    local car = world:spawn("car")
    car:apply("burn")
    car:apply("burn")
    car:set_base("Fuel", 3)
    car:set_base("Fuel", 0)
    assert.same({ "executed", "empty", "executed", "empty" }, heard)
  end)

  it("takes zero for the minimum that an attribute lacks", function()
    local car = world:spawn("car")
    car:set_base("Credit", -1)
    car:set_base("Credit", -2)
    assert.same({ "broke" }, heard)
  end)
end)
