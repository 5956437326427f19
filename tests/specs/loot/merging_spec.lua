define.fragment("fuel", { fields = { left = 10 } })
define.item("torch", { max_stack = 10, fragments = { fuel = {} } })
define.fragment("baked", {
  fields = { made = 0 },
  on_create = function(self)
    self.made = world.tick
  end,
})
define.item("loaf", { max_stack = 10, fragments = { baked = {} } })
define.pawn("porter", {})
define.pawn("pocket", { components = { ["lyrebird:inventory"] = { capacity = 1 } } })

local function burnt(holder, count, left)
  local _, stack = holder:give("torch", count)
  stack:fragment("fuel").left = left
  return stack
end

local function torches(holder)
  local list = {}
  for i, stack in ipairs(holder:items()) do
    list[i] = { stack.count, stack:fragment("fuel").left }
  end
  return list
end

describe("stacks that differ", function()
  it("stay apart when one is moved to the other", function()
    local ada, bo = world:spawn("porter"), world:spawn("porter")
    bo:give("torch", 2)
    assert(bo:give(burnt(ada, 3, 1)))
    assert.same({ { 2, 10 }, { 3, 1 } }, torches(bo))
  end)

  it("stay apart when new ones are made", function()
    local ada = world:spawn("porter")
    burnt(ada, 3, 1)
    ada:give("torch", 2)
    assert.same({ { 3, 1 }, { 2, 10 } }, torches(ada))
  end)

  it("stay apart when on_create tells them apart", function()
    local ada = world:spawn("porter")
    ada:give("loaf")
    ada:give("loaf")
    world:step()
    ada:give("loaf")
    assert.same({ 2, 1 }, { ada:items()[1].count, ada:items()[2].count })
  end)

  it("need a slot each, by every way into a bag", function()
    local ada, bo = world:spawn("pocket"), world:spawn("porter", { position = vec3(-150, 0, 0) })
    burnt(ada, 3, 1)
    assert.same({ nil, "full" }, { ada:give("torch") })
    local other = burnt(bo, 2, 5)
    assert.same({ nil, "full" }, { ada:give(other) })
    local pickup = bo:drop(other)
    world:advance(1)
    assert.is_true(pickup.exists)
    assert.same({ { 3, 1 } }, torches(ada))

    other:fragment("fuel").left = 1
    world:step()
    assert.same({ { 5, 1 } }, torches(ada))
  end)
end)
