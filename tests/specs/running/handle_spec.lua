define.tags({ "Status.Poison", "Status.Slow", "Slowed", "Buff" })
define.attributes("stats", { Health = 100, Speed = 100, Power = 10 })
define.pawn("dummy", { attributes = { "stats" } })
define.ability("aura", {})
define.effect("poison", {
  duration = 3,
  period = 1,
  tags = { "Status.Poison" },
  modifiers = { { attribute = "Health", add = { value = "amount", default = -1 } } },
})
define.effect("slow", {
  duration = 4,
  tags = { "Status.Slow" },
  grants_tags = { "Slowed" },
  grants_abilities = { "aura" },
  stacking = { limit = 5 },
  modifiers = { { attribute = "Speed", add = { curve = { { 1, -10 }, { 3, -30 } } } } },
})
define.effect("fading", { duration = 2, stacking = { expire = "one" } })
define.effect(
  "blessing",
  { duration = "infinite", tags = { "Buff" }, modifiers = { { attribute = "Speed", add = 1 } } }
)
define.effect("charged", { duration = "infinite", stacking = {} })
define.effect("hit", { modifiers = { { attribute = "Health", add = -10 } } })
define.effect("borrowed", {
  duration = 9,
  modifiers = {
    { attribute = "Speed", add = { attribute = "Power", snapshot = true } },
    {
      attribute = "Health",
      add = function(ctx)
        assert(ctx.level < 100, "too high")
        return ctx.level * ctx.stacks * ctx.stacks
      end,
    },
  },
})
define.ability("channel", {
  instancing = "execution",
  activate = function(ctx)
    local held = ctx:hold("charged", { stacks = ctx.payload.stacks })
    if ctx.payload.raise_to then
      held:set_stacks(ctx.payload.raise_to)
    end
    wait(ctx.payload.seconds)
  end,
})

local e
before_each(function()
  e = world:spawn("dummy")
end)

describe("the options of apply", function()
  it("replace the duration, also that of an infinite effect", function()
    assert.equal(7, e:apply("poison", { duration = 7 }).remaining)
    assert.equal(math.huge, e:apply("poison", { duration = "infinite" }).remaining)
    local blessing = e:apply("blessing", { duration = 1 })
    world:advance(1)
    assert.is_false(blessing.active)
  end)

  it("add several stacks, up to the limit", function()
    local slow = e:apply("slow", { stacks = 3 })
    assert.same({ 3, 70 }, { slow.stacks, e:get("Speed") })
    e:apply("slow", { stacks = 1e9 })
    assert.equal(5, slow.stacks)
    assert.equal(5, world:spawn("dummy"):apply("slow", { stacks = 9 }).stacks)
  end)

  it("count as copies of the modifiers of an effect that does not stack", function()
    e:apply("hit", { stacks = 3 })
    e:apply("blessing", { stacks = 4 })
    assert.same({ 70, 104 }, { e:get("Health"), e:get("Speed") })
  end)

  it("are taken back exactly by the cast that holds them", function()
    e:grant("channel")
    e:apply("charged", { stacks = 2 })
    e:activate("channel", { stacks = 3, seconds = 2 })
    e:activate("channel", { stacks = 1, seconds = 1 })
    e:activate("channel", { stacks = 4, seconds = 3 })
    for _, left in ipairs({ 9, 6, 2 }) do
      world:advance(1)
      assert.equal(left, e:stacks("charged"))
    end
  end)

  it("refuse a duration of zero or less", function()
    assert.same({ nil, "duration" }, { e:apply("poison", { duration = 0 }) })
    assert.same({ nil, "duration" }, { e:apply("poison", { duration = -1e300 }) })
  end)

  it("hold a huge duration to the longest", function()
    assert.equal(1e9, e:apply("poison", { duration = 1e300 }).remaining)
  end)

  for options, pattern in pairs({
    [{ duration = 0 / 0 }] = "options.duration",
    [{ duration = "long" }] = "options.duration",
    [{ stacks = 0 }] = "options.stacks",
    [{ stacks = -2 }] = "options.stacks",
    [{ stacks = 1.5 }] = "options.stacks",
    [{ stacks = 1e300 }] = "options.stacks",
  }) do
    local field, value = next(options)
    it(("reject %s = %s"):format(field, value), function()
      assert.error_matches(function()
        e:apply("slow", options)
      end, pattern)
      assert.same({}, e:effects())
    end)
  end

  it("reject a duration for an instant effect", function()
    assert.error_matches(function()
      e:apply("hit", { duration = 2 })
    end, "spec:hit is instant")
    assert.equal(100, e:get("Health"))
  end)
end)

describe("entity:effects", function()
  it("gives those that match all that is given", function()
    local other = world:spawn("dummy")
    local own, given = e:apply("poison"), e:apply("poison", { source = other })
    local slow, blessing = e:apply("slow", { source = other }), e:apply("blessing")
    assert.same({ own, given }, e:effects({ effect = "poison" }))
    assert.same({ given, slow }, e:effects({ source = other }))
    assert.same({ given }, e:effects({ effect = "poison", source = other, tags = "Status" }))
    assert.same({ slow, blessing }, e:effects({ tags = { "Slowed", "Buff" } }))
    assert.same({ blessing }, e:effects({ tags = { none = "Status" } }))
    assert.equal(4, #e:effects({}))
  end)

  it("ignores an argument that is no filter, as it always has", function()
    e:apply("poison")
    assert.equal(1, #e:effects("Buff"))
  end)

  it("rejects a slip in a key, which would otherwise let all through", function()
    assert.error_matches(function()
      e:effects({ effect = "poison", sorce = e })
    end, 'did you mean "source"')
  end)

  it("rejects an unknown effect", function()
    assert.error_matches(function()
      e:effects({ effect = "poisn" })
    end, "did you mean")
  end)
end)

describe("a handle", function()
  it("gives copies of the tags and values, and the whole duration", function()
    local poison = e:apply("poison", { values = { amount = -2 } })
    poison.values.amount = -50
    poison.tags[1] = "Buff"
    world:advance(1)
    assert.same(
      { { "Status.Poison" }, { amount = -2 }, 3, 2 },
      { poison.tags, poison.values, poison.duration, poison.remaining }
    )
    assert.same({ {}, math.huge }, { e:apply("blessing").values, e:apply("blessing").duration })
  end)

  it("has data of its own, which a further stack keeps", function()
    e:apply("slow").data.left = { 5 }
    e:apply("poison").data.left = 1
    assert.equal(5, e:apply("slow").data.left[1])
    assert.is_nil(e:apply("poison").data.left)
  end)

  it("has fresh data after an earlier effect has ended", function()
    local first = e:apply("slow")
    first.data.left = 5
    first:remove()
    world:step(1)
    assert.is_nil(e:apply("slow").data.left)
  end)

  it("changes the hash with its data, but not by looking", function()
    local slow = e:apply("slow")
    local before = world:hash()
    assert.is_nil(slow.data.left)
    assert.equal(before, world:hash())
    slow.data.left = 1
    assert.not_equal(before, world:hash())
  end)

  for name, finish in pairs({
    removed = function(handle)
      handle:remove()
    end,
    ["on a destroyed target"] = function()
      e:destroy()
    end,
  }) do
    it("does nothing once it is " .. name, function()
      local slow = e:apply("slow")
      finish(slow)
      assert.same(
        { false, false, false, false },
        { slow:set_remaining(5), slow:set_stacks(2), slow:set_level(2), slow:set_value("a", 1) }
      )
      assert.same({ 0 }, { slow.duration, slow.data, slow.tags, slow.values })
    end)
  end

  for _, case in ipairs({
    { "set_remaining", "is NaN", 0 / 0 },
    { "set_remaining", "must be a number" },
    { "set_stacks", "whole number of 0 or more", -1 },
    { "set_stacks", "whole number of 0 or more", 0 / 0 },
    { "set_stacks", "whole number of 0 or more" },
    { "set_level", "finite", math.huge },
    { "set_value", "finite", "amount", 0 / 0 },
  }) do
    it(("rejects %s(%s)"):format(case[1], tostring(case[#case > 2 and #case or 3])), function()
      local slow = e:apply("slow")
      local before = world:hash()
      assert.error_matches(function()
        slow[case[1]](slow, unpack(case, 3))
      end, case[2])
      assert.equal(before, world:hash())
    end)
  end
end)

describe("set_remaining", function()
  it("keeps the rhythm, so a poison that is renewed often still hurts", function()
    local poison = e:apply("poison")
    for _ = 1, 10 do
      world:advance(0.9)
      assert.is_true(poison:set_remaining(3))
    end
    assert.same({ 91, 3, 12 }, { e:get("Health"), poison.remaining, poison.duration })
  end)

  it("expires it at once at zero or less", function()
    for _, effect in ipairs({ "poison", "blessing" }) do
      local handle = e:apply(effect)
      handle:set_remaining(-1)
      assert.is_false(handle.active)
    end
    local removals = world:events("effect_removed")
    assert.same({ "expired", "expired" }, { removals[1].reason, removals[2].reason })
  end)

  it("makes an infinite effect timed, and a timed one infinite", function()
    local blessing, poison = e:apply("blessing"), e:apply("poison")
    blessing:set_remaining(1)
    poison:set_remaining(math.huge)
    world:advance(10)
    assert.same({ false, true, 90 }, { blessing.active, poison.active, e:get("Health") })
  end)

  it("leaves the next stack its whole duration", function()
    local fading = e:apply("fading", { stacks = 3 })
    fading:set_remaining(0.5)
    world:advance(0.5)
    assert.same({ 2, 2 }, { fading.stacks, fading.remaining })
    fading:set_remaining(0)
    assert.same({ 1, 2 }, { fading.stacks, fading.remaining })
  end)
end)

describe("set_stacks, set_level and set_value", function()
  it("work the magnitudes out again, and restart no clock", function()
    local slow = e:apply("slow")
    world:advance(1)
    slow:set_stacks(2)
    slow:set_level(3)
    assert.same({ 40, 3, 3 }, { e:get("Speed"), slow.remaining, e:ability_level("aura") })
  end)

  it("execute nothing", function()
    local poison = e:apply("poison")
    world:advance(0.5)
    poison:set_value("amount", -5)
    poison:set_stacks(2)
    assert.equal(100, e:get("Health"))
    world:advance(0.5)
    assert.equal(90, e:get("Health"))
  end)

  it("hold stacks to the limit, and remove at zero", function()
    local slow = e:apply("slow")
    slow:set_stacks(1e300)
    assert.equal(5, slow.stacks)
    slow:set_stacks(0)
    assert.same({ false, 100 }, { slow.active, e:get("Speed") })
  end)

  it("run functions again, and keep snapshots", function()
    local borrowed = e:apply("borrowed")
    e:set_base("Power", 50)
    borrowed:set_level(2)
    borrowed:set_stacks(3)
    assert.same({ 100 + 3 * 10, 100 + 3 * 18 }, { e:get("Speed"), e:get("Health") })
  end)

  it("change nothing if a function fails", function()
    local borrowed = e:apply("borrowed")
    assert.error_matches(function()
      borrowed:set_level(100)
    end, "too high")
    assert.same({ 1, 101 }, { borrowed.level, e:get("Health") })
  end)

  it("leave nothing behind of an effect that a cast holds", function()
    e:grant("channel")
    e:activate("channel", { stacks = 1, raise_to = 6, seconds = 1 })
    assert.equal(6, e:stacks("charged"))
    world:advance(1)
    assert.equal(0, e:stacks("charged"))
  end)

  it("are named by explain, with their lines", function()
    e:apply("slow"):set_level(2)
    local explained = e:explain("Speed")
    assert.matches("level 1 → 2 by .*handle_spec.lua:%d+", tostring(explained))
    assert.equal(1, #explained.modifiers[1].changes)
  end)
end)

define.effect("waning", {
  duration = "infinite",
  stacking = { expire = "one" },
  modifiers = { { attribute = "Speed", add = { value = "by", default = 30 } } },
})

it("gives each further stack of an effect that was infinite the time that was set", function()
  local waning = e:apply("waning", { stacks = 3 })
  world:advance(100)
  waning:set_remaining(2)
  world:advance(2)
  assert.same({ 2, 2 }, { waning.stacks, waning.remaining })
end)

it("explains a changed value by its default", function()
  e:apply("waning"):set_value("by", 50)
  assert.matches("values.by 30 → 50", e:explain("Speed").text)
end)

it("names the function that sets what cannot be assigned", function()
  assert.error_matches(function()
    e:apply("waning").stacks = 2
  end, "call effect:set_stacks")
end)
