local on_turn
define.tags({ "Turn.Red", "Other", "Stunned", "Cooldown.Spell" })
define.attributes("stats", { Health = 100, Haste = 1 })
define.pawn("dummy", { attributes = { "stats" } })
local hurt = { { attribute = "Health", add = -1 } }
define.effect("stun", { clock = "Turn", duration = 1, grants_tags = { "Stunned" }, stacking = {} })
define.effect("burn", { clock = "Turn", duration = 3, period = 1, modifiers = hurt })
define.effect("rot", { clock = "Turn", duration = 4.1, period = 1.5, modifiers = hurt })
define.effect("fading", { clock = "Turn", duration = 2, stacking = { expire = "one" } })
define.effect("doom", {
  clock = "Turn",
  duration = 2,
  period = 1,
  execute = function(ctx)
    ctx.target:destroy()
  end,
})
define.effect("bleed", { duration = 4, period = { attribute = "Haste", from = "target" }, modifiers = hurt })
define.effect(
  "drip",
  { duration = 4, period = { value = "every" }, modifiers = hurt, stacking = { reset_period = false } }
)
define.ability("spell", { cooldown = 2, cooldown_clock = "Turn", cooldown_tags = { "Cooldown.Spell" } })
define.ability("dart", { cooldown = 0.5, cooldown_clock = "Turn", charges = 2 })

local e
local function turns(count)
  for _ = 1, count do
    e:send("Turn")
  end
end

before_each(function()
  on_turn = nil
  e = world:spawn("dummy")
end)

describe("an effect with a clock", function()
  it("counts events, and not seconds", function()
    local burn = e:apply("burn")
    world:advance(10)
    assert.same({ 3, 3, 100 }, { burn.remaining, burn.duration, e:get("Health") })
    turns(2)
    assert.same({ 1, 98 }, { burn.remaining, e:get("Health") })
    turns(2)
    assert.same({ false, 97 }, { burn.active, e:get("Health") })
  end)

  it("counts tags below its own and broadcasts, but no other's events", function()
    local burn = e:apply("burn")
    e:send("Turn.Red")
    world:broadcast("Turn")
    e:send("Other")
    world:spawn("dummy"):send("Turn")
    assert.equal(1, burn.remaining)
  end)

  it("executes before the listeners, and expires after them", function()
    local seen = {}
    function on_turn()
      table.insert(seen, { e:has_tag("Stunned"), e:get("Health") })
    end
    e:apply("stun")
    e:apply("burn")
    turns(2)
    assert.same({ { true, 99 }, { false, 98 } }, seen)
  end)

  it("does not count the event during which it was applied, or renewed", function()
    function on_turn()
      e:apply("stun")
    end
    turns(2)
    assert.equal(1, e:effects()[1].remaining)
    on_turn = nil
    turns(1)
    assert.is_false(e:has_tag("Stunned"))
  end)

  it("rounds counts up", function()
    local rot = e:apply("rot")
    assert.equal(5, rot.remaining)
    turns(5)
    assert.equal(98, e:get("Health"))
    assert.equal(1, e:apply("burn", { duration = 1e-9 }).remaining)
    assert.equal(2, e:apply("burn", { duration = 3 * (1 - 1 / 3) }).remaining)
  end)

  it("takes set_remaining in events", function()
    local burn = e:apply("burn")
    burn:set_remaining(4.5)
    turns(9)
    assert.equal(95, e:get("Health"))
  end)

  it("loses its stacks one at a time", function()
    local fading = e:apply("fading", { stacks = 2 })
    turns(3)
    assert.same({ 1, 1 }, { fading.stacks, fading.remaining })
  end)

  it("executes no more often than its duration allows if a listener sends the event again", function()
    local again = 5
    function on_turn()
      again = again - 1
      if again > 0 then
        turns(1)
      end
    end
    local burn = e:apply("burn")
    turns(1)
    assert.same({ false, 97 }, { burn.active, e:get("Health") })
  end)

  it("may destroy its target before the listeners", function()
    local heard = false
    function on_turn()
      heard = true
    end
    e:apply("doom")
    e:apply("burn")
    turns(1)
    assert.same({ false, false }, { e.exists, heard })
  end)
end)

describe("a cooldown with a clock", function()
  before_each(function()
    e:grant("spell")
    e:grant("dart")
  end)

  it("counts events", function()
    e:activate("spell")
    world:advance(10)
    turns(1)
    assert.same({ 1, true }, { e:cooldown("spell"), e:has_tag("Cooldown.Spell") })
    assert.equal("spec:spell is ready in 1 × Turn", e:why_not("spell")[1].message)
    turns(1)
    assert.is_true(e:activate("spell"))
  end)

  it("is ready for the listeners of its last event, and does not count the one that it began in", function()
    local started = {}
    function on_turn()
      table.insert(started, e:activate("spell") or false)
    end
    turns(5)
    assert.same({ true, false, true, false, true }, started)
  end)

  it("returns its charges one at a time, rounded up", function()
    e:activate("dart")
    e:activate("dart")
    turns(1)
    assert.equal(1, e:charges("dart"))
    turns(1)
    assert.equal(2, e:charges("dart"))
  end)

  it("is adjusted and reset in events", function()
    e:activate("spell")
    e:adjust_cooldown("spell", 0.5)
    assert.equal(3, e:cooldown("spell"))
    e:reset_cooldown("spell")
    assert.is_true(e:activate("spell"))
  end)
end)

describe("a computed period", function()
  it("is worked out once, on application", function()
    e:set_base("Haste", 0.5)
    e:apply("bleed")
    e:set_base("Haste", 4)
    world:advance(4)
    assert.equal(92, e:get("Health"))
  end)

  it("is that of the newest application, from the next execution on", function()
    e:apply("drip", { values = { every = 1 } })
    e:apply("drip", { values = { every = 0.25 } })
    world:advance(1.5)
    assert.equal(100 - 2 * 3, e:get("Health"))
  end)

  it("is held to a millisecond", function()
    e:apply("drip", { values = { every = 1e-12 } })
    world:advance(0.05)
    assert.equal(50, e:get("Health"))
  end)

  it("must be more than zero", function()
    assert.error_matches(function()
      e:apply("drip", { values = { every = -1 } })
    end, "the period of spec:drip came out as %-1")
    assert.same({}, e:effects())
  end)
end)

return {
  actions = {
    action.on_event("Turn", function()
      return on_turn and on_turn()
    end),
  },
}
