-- The numbers that a reload may change. Every handler logs, so that the test sees which have run.
local function source(changes)
  local numbers = {
    DURATION = "4",
    PERIOD = "1",
    CLOCK = "nil",
    GIFT = "1",
    SPELL = "3",
    STACKING = "nil",
    WHEN = '"Wet"',
    EXTRA = "",
  }
  for name, value in pairs(changes or {}) do
    numbers[name] = value
  end
  local text = [[
    define.tags({ "Status", "Turn", "Wet", "Dry" })
    define.attributes("stats", { Health = 100, Power = 0 })
    local function logs(name)
      return function() print(name) end
    end
    local function hooked(name, fields)
      fields.on_apply, fields.on_stack, fields.on_remove = logs("on_apply"), logs("on_stack"), logs("on_remove")
      define.effect(name, fields)
    end
    hooked("burn", {
      duration = DURATION, period = PERIOD, clock = CLOCK, stacking = {},
      modifiers = { { attribute = "Health", add = -1 } },
    })
    hooked("stun", { duration = DURATION, tags = { "Status" } })
    hooked("gift", { duration = "infinite", modifiers = { { attribute = "Power", add = 1, when = WHEN } } })
    hooked("stance", { duration = "infinite", stacking = STACKING })
    if "EXTRA" ~= "gone" then
      hooked("extra", { duration = 9 })
    end
    define.ability("spell", { cooldown = SPELL, cooldown_clock = CLOCK })
    define.ability("poise", {
      policy = "passive",
      activate = function(ctx)
        ctx:hold("stance")
        wait.forever()
      end,
    })
    define.pawn("dummy", { attributes = { "stats" } })
    return {
      actions = {
        action.grant_abilities({ abilities = { "spell", "poise" }, effects = { { effect = "gift", level = GIFT } } }),
        action.on_effect({}, { applying = logs("applying"), applied = logs("applied"), removed = logs("removed") }),
        action.on_effect("Status", { applying = function(_, spec) spec.duration = spec.duration / 2 end }),
        action.on_spawn(logs("on_spawn")),
        action.on_destroy(logs("on_destroy")),
      },
    }]]
  return (text:gsub("%u%u+", numbers))
end

local e

-- Returns what was logged meanwhile.
local function logged_by(act)
  local before, lines = #world:events("log"), {}
  act()
  for i, event in ipairs(world:events("log")) do
    if i > before and event.level ~= "warn" then
      table.insert(lines, event.message)
    end
  end
  return lines
end

local function reload(changes)
  return logged_by(function()
    assert(world:reload("lab", { ["feature.lua"] = source(changes) }))
  end)
end

local function start(changes)
  reload(changes)
  assert(world:activate_feature("lab"))
  e = world:spawn("lab:dummy")
end

describe("a reload", function()
  it("runs no hook or handler, whatever it keeps, gives again or takes away", function()
    start()
    e:apply("lab:burn")
    e:apply("lab:extra")
    assert.same({}, reload({ DURATION = "8", GIFT = "2", EXTRA = "gone" }))
    assert.same(
      { 1, 1, 1, 0 },
      { e:stacks("lab:burn"), e:stacks("lab:gift"), e:stacks("lab:stance"), e:stacks("lab:extra") }
    )
  end)

  it("keeps the data of an effect, also of one that it gives again", function()
    start()
    e:apply("lab:burn")
    for _, handle in ipairs(e:effects()) do
      handle.data.was = handle.effect
    end
    reload({ GIFT = "2" })
    assert.equal(3, #e:effects())
    for _, handle in ipairs(e:effects()) do
      assert.equal(handle.effect, handle.data.was)
    end
  end)

  for _, stacking in ipairs({ "nil", "{ limit = 4, overflow = { deny = true } }" }) do
    it("keeps what was changed of an effect that a passive holds again, with the stacking " .. stacking, function()
      start({ STACKING = stacking })
      local stance = e:effects({ effect = "lab:stance" })[1]
      stance:set_remaining(10)
      stance:set_level(5)
      stance:set_stacks(4)
      stance:set_value("grip", 7)
      for round = 1, 2 do
        world:advance(2)
        assert.same({}, reload({ STACKING = stacking, DURATION = tostring(4 + round) }))
        local held = e:effects({ effect = "lab:stance" })
        local h = held[1]
        assert.same(
          { 1, 10 - 2 * round, 10, 5, 4, 7 },
          { #held, h.remaining, h.duration, h.level, h.stacks, h.values.grip }
        )
      end
      e:cancel("lab:poise")
      assert.equal(0, e:stacks("lab:stance"))
    end)
  end

  it("keeps the changed end of a gift that it gives again", function()
    start()
    e:effects({ effect = "lab:gift" })[1]:set_remaining(6)
    reload({ GIFT = "2" })
    local gift = e:effects({ effect = "lab:gift" })[1]
    assert.same({ 2, 6 }, { gift.level, gift.remaining })
  end)

  it("changes a duration, unless a caller, a handler or set_remaining has had a say in it", function()
    start()
    local other = world:spawn("lab:dummy")
    local plain, given, resisted = e:apply("lab:burn"), other:apply("lab:burn", { duration = 6 }), e:apply("lab:stun")
    local moved = world:spawn("lab:dummy"):apply("lab:burn")
    moved:set_remaining(1)
    for _, duration in ipairs({ 10, math.huge }) do
      reload({ DURATION = duration == math.huge and '"infinite"' or tostring(duration) })
      assert.same({ duration, 6, 2, 1 }, { plain.remaining, given.remaining, resisted.remaining, moved.remaining })
    end
  end)

  it("changes a duration again once a plain application has restarted it", function()
    start()
    local burn = e:apply("lab:burn", { duration = 6 })
    e:apply("lab:burn")
    reload({ DURATION = "10" })
    assert.equal(10, burn.remaining)
  end)

  it("does not work times out from a level that was set afterwards", function()
    local curve = "{ curve = { { 1, 1 }, { 9, 9 } } }"
    start({ DURATION = curve, PERIOD = curve })
    local burn = e:apply("lab:burn")
    burn:set_level(5)
    reload({ DURATION = curve, PERIOD = curve, GIFT = "2" })
    world:advance(1)
    assert.same({ false, 99 }, { burn.active, e:get("Health") })
  end)

  it("works a period out again, as it does a duration, unless that was read from the world", function()
    start({ PERIOD = '{ value = "every", default = 2 }' })
    e:apply("lab:burn")
    reload({ PERIOD = "function() return 0.5 end" })
    reload({ PERIOD = "function() return 4 end" })
    world:advance(2)
    assert.equal(96, e:get("Health"))
  end)

  it("keeps the count of a clock, and leaves a shortened effect its next event", function()
    start({ CLOCK = '"Turn"' })
    local burn = e:apply("lab:burn")
    e:send("Turn")
    e:send("Turn")
    reload({ CLOCK = '"Turn"', DURATION = "6" })
    assert.equal(4, burn.remaining)
    reload({ CLOCK = '"Turn"', DURATION = "1" })
    assert.equal(1, burn.remaining)
  end)

  it("starts the times afresh of what changes between seconds and events", function()
    start()
    local burn = e:apply("lab:burn")
    e:activate("lab:spell")
    world:advance(1.5)
    reload({ CLOCK = '"Turn"' })
    world:advance(9)
    e:send("Turn")
    assert.same({ 3, 2, 98 }, { burn.remaining, e:cooldown("lab:spell"), e:get("Health") })
    reload()
    world:advance(4)
    assert.same({ false, 0, 94 }, { burn.active, e:cooldown("lab:spell"), e:get("Health") })
  end)

  it("takes those times from the new definitions, whoever had set the old", function()
    start({ SPELL = "60" })
    local burn = e:apply("lab:burn", { duration = 30 })
    e:activate("lab:spell")
    reload({ CLOCK = '"Turn"', DURATION = "2" })
    assert.same({ 2, 3 }, { burn.remaining, (e:cooldown("lab:spell")) })
  end)

  it("follows a changed when", function()
    start()
    e:add_tag("Dry")
    reload({ WHEN = '"Dry"' })
    assert.equal(1, e:get("Power"))
  end)
end)

describe("turning a feature on and off", function()
  it("is heard like any other coming and going", function()
    start()
    local off = logged_by(function()
      world:deactivate_feature("lab")
    end)
    assert.same({ "on_remove", "removed", "on_remove", "removed" }, off)
    local on = logged_by(function()
      world:activate_feature("lab")
    end)
    assert.same({ "applying", "on_apply", "applied", "applying", "on_apply", "applied" }, on)
  end)
end)
