local bag = require("bag")

define.pawn("porter", { components = { ["lyrebird:inventory"] = { capacity = 2 } } })
define.pawn("post", {})
local ore = define.item("ore", { max_stack = 10 })
local bar = define.item("bar", {})
local ring = define.item("ring", {
  fragments = {
    equippable = { slot = "finger" },
    stats = { shine = { 1, 9 }, affixes = { { name = "Fine", stats = { shine = 1 } } } },
  },
})

local function blank()
  return { type = "column" }
end
local sign, plaque = define.screen("sign", { render = blank }), define.screen("plaque", { render = blank })

local ada, porter

before_each(function()
  ada = world:join("Ada")
  porter = ada:spawn("porter", { position = vec3() })
end)

describe("an exchange", function()
  it("takes nothing if a part of the cost is missing", function()
    porter:give(ore, 5)
    assert.same({ nil, "missing" }, { bag.exchange(porter, { [ore] = 2, [ring] = 1 }, bar, 1) })
    assert.equal(5, porter:count(ore))
  end)

  it("uses the room that the cost frees", function()
    porter:give(ore, 15)
    assert.is_true(bag.exchange(porter, { [ore] = 15 }, bar, 2))
    assert.same({ 0, 2 }, { porter:count(ore), porter:count(bar) })
  end)

  it("gives the cost back, as it was rolled, if the goods do not fit", function()
    porter:give(ore, 5)
    local _, rolled = porter:give(ring, 1, { affixes = { "Fine" } })
    local before = rolled:export()
    assert.same({ nil, "full" }, { bag.exchange(porter, { [ore] = 2, [ring] = 1 }, bar, 2) })
    assert.same({ 5, 0 }, { porter:count(ore), porter:count(bar) })
    assert.same(before, porter:items()[2]:export())
  end)

  it("spends the plainest first, and never what is worn", function()
    local _, fine = porter:give(ring, 1, { affixes = { "Fine" } })
    porter:give(ring, 1, { affixes = {} })
    assert.is_true(bag.exchange(porter, { [ring] = 1 }, ore, 1))
    assert.is_true(porter:equip(fine))
    assert.same({ nil, "missing" }, { bag.exchange(porter, { [ring] = 1 }, ore, 1) })
  end)
end)

describe("a visit", function()
  local post

  before_each(function()
    post = world:spawn("post", { position = vec3(200, 0, 0) })
    world:feature("screen_kit").visit(ada, sign, { host = post })
  end)

  it("takes the place of the last one", function()
    world:feature("screen_kit").visit(ada, plaque, { host = post })
    world:advance(1)
    assert.same({ plaque }, ada:screens())
  end)

  it("lasts through a reload, and still ends", function()
    assert.is_true(world:reload("screen_kit", {}))
    world:advance(1)
    assert.same({ sign }, ada:screens())
    porter.position = vec3(-400, 0, 0)
    world:advance(0.25)
    assert.same({}, ada:screens())
  end)

  it("goes on for others when one player leaves the game", function()
    local bo = world:join("Bo")
    bo:spawn("porter", { position = vec3(0, 100, 0) })
    world:feature("screen_kit").visit(bo, sign, { host = post })
    ada:destroy()
    world:advance(1)
    assert.same({ sign }, bo:screens())
  end)
end)

return { runtime = ">=0.1" }
