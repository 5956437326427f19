local function source(default)
  return ([[
    local function timed(name, stacking)
      define.effect(name, { duration = { value = "seconds", default = %s }, stacking = stacking })
    end
    timed("longest", { refresh_duration = "longest" })
    timed("add", { refresh_duration = "add" })
    timed("add_then_one", { refresh_duration = "add", expire = "one" })
    define.pawn("dummy", {})
    return {}]]):format(default)
end

describe("refresh_duration", function()
  local dummy

  local function apply(effect, seconds)
    return dummy:apply("clocks:" .. effect, { values = { seconds = seconds } })
  end

  local function remaining()
    return dummy:effects()[1].remaining
  end

  before_each(function()
    world:reload("clocks", { ["feature.lua"] = source(3) })
    assert(world:activate_feature("clocks"))
    dummy = world:spawn("clocks:dummy")
  end)

  it("longest keeps the later end, and still stacks", function()
    local handle = apply("longest", 5)
    world:advance(1)
    apply("longest", 1)
    assert.same({ 4, 2 }, { handle.remaining, handle.stacks })
    apply("longest", 6)
    assert.equal(6, handle.remaining)
    world:advance(6)
    assert.is_false(handle.active)
  end)

  it("add puts the new duration on what remains", function()
    apply("add", 5)
    world:advance(1)
    apply("add", 2)
    apply("add", 0.5)
    assert.equal(6.5, remaining())
  end)

  it("add does not make each later stack last the whole sum", function()
    local handle = apply("add_then_one", 5)
    apply("add_then_one", 2)
    world:advance(7)
    assert.same({ 2, 1 }, { handle.remaining, handle.stacks })
  end)

  for effect, left in pairs({ longest = 4, add = 5 }) do
    it(effect .. " keeps its end through a reload", function()
      apply(effect, 5)
      world:advance(1)
      apply(effect, 1)
      assert(world:reload("clocks", { ["feature.lua"] = source(9) }))
      assert.equal(left, remaining())
    end)

    it(effect .. " takes a reloaded duration while it has been applied only once", function()
      apply(effect)
      assert(world:reload("clocks", { ["feature.lua"] = source(9) }))
      assert.equal(9, remaining())
    end)
  end

  it("names its choices when it is mistyped", function()
    local _, message = world:reload("clocks", { ["feature.lua"] = source(3):gsub('= "add" }', '= "longer" }') })
    assert.matches('true, false, "longest" or "add"', message, 1, true)
  end)
end)
