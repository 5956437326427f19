local heard, applying
define.tags({ "Hero", "Status.Stun", "Status.Slow", "Stunned", "Warded", "Damage" })
define.attributes("stats", { Health = 100, Speed = 100, Resistance = 0.5 })
define.pawn("hero", { tags = { "Hero" }, attributes = { "stats" } })
define.pawn("rat", { attributes = { "stats" } })
define.ability("jump", { requires = { none = "Stunned" } })

local function note(text)
  table.insert(heard, text)
end

define.effect("stun", {
  duration = function(ctx)
    note("duration")
    return 2 * ctx.level
  end,
  tags = { "Status.Stun" },
  grants_tags = { "Stunned" },
  modifiers = {
    {
      attribute = "Speed",
      add = function(ctx)
        note("magnitude")
        return -ctx.level * (ctx.values.power or 1)
      end,
    },
  },
  on_apply = function()
    note("on_apply")
  end,
  on_remove = function()
    note("on_remove")
  end,
})
define.effect("slow", { duration = "infinite", grants_tags = { "Status.Slow" }, stacking = { limit = 4 } })
define.effect("hit", { tags = { "Damage" }, modifiers = { { attribute = "Health", add = { value = "amount" } } } })
define.effect("ward", { duration = 5, immune_to = "Status" })
define.effect("miss", { duration = 5, tags = { "Status" }, chance = 0 })

local hero
before_each(function()
  heard, applying = {}, nil
  hero = world:spawn("hero")
end)

describe("action.on_effect", function()
  it("comes between the duration and the magnitudes, and around the effect's own hooks", function()
    hero:apply("stun"):remove()
    assert.same({
      "duration",
      "resist",
      "applying",
      "magnitude",
      "on_apply",
      "applied spec:stun",
      "on_remove",
      "removed spec:stun removed",
    }, heard)
  end)

  it("shortens every status of those that it is for", function()
    assert.equal(1, hero:apply("stun").remaining)
    assert.equal(2, world:spawn("rat"):apply("stun").remaining)
    assert.equal(3, hero:apply("stun", { duration = 6 }).remaining)
    assert.equal(math.huge, hero:apply("slow").remaining)
  end)

  it("matches granted tags, and all with {}", function()
    hero:apply("slow")
    hero:apply("hit", { values = { amount = -1 } })
    assert.same({ "resist", "applying", "applied spec:slow", "applying", "applied spec:hit" }, heard)
  end)

  it("shows the application", function()
    local seen
    function applying(_, spec)
      seen = spec
    end
    local rat = world:spawn("rat")
    hero:apply("stun", { source = rat, level = 2, stacks = 3, values = { power = 4 } })
    assert.same({
      effect = "spec:stun",
      tags = { "Status.Stun" },
      source = rat,
      level = 2,
      stacks = 3,
      values = { power = 4 },
      duration = 2,
    }, seen)
  end)

  it("takes changes to the level, stacks and values, and works no duration out again", function()
    function applying(_, spec)
      spec.level, spec.stacks, spec.values.power = 3, 2, 5
      spec.source, spec.effect = nil, "ward"
    end
    local stun = hero:apply("stun")
    assert.same({ 70, 1, 3, hero }, { hero:get("Speed"), stun.remaining, stun.level, stun.source })
  end)

  it("changes the values of an instant effect, and not the caller's table", function()
    function applying(_, spec)
      spec.values.amount = spec.values.amount / 2
    end
    local values = { amount = -10 }
    hero:apply("hit", { values = values })
    assert.same({ 95, -10 }, { hero:get("Health"), values.amount })
  end)

  it("can make an infinite effect timed, and a timed one infinite", function()
    function applying(_, spec)
      spec.duration = spec.duration and math.huge or 3
    end
    assert.same({ 3, math.huge }, { hero:apply("slow").remaining, hero:apply("stun").remaining })
  end)

  it("refuses with script, or with duration", function()
    function applying()
      return false
    end
    assert.same({ nil, "script" }, { hero:apply("stun") })
    function applying(_, spec)
      spec.stacks = 0
    end
    assert.same({ nil, "script" }, { hero:apply("slow") })
    applying = nil
    hero:set_base("Resistance", 1)
    assert.same({ nil, "duration" }, { hero:apply("stun") })
    assert.same({}, hero:effects())
    assert.is_nil(table.concat(heard):find("applied"))
    assert.equal("duration", world:events("effect_refused")[3].reason)
  end)

  it("does not hear of what immunity or chance has refused", function()
    hero:apply("miss")
    hero:apply("ward")
    heard = {}
    hero:apply("stun")
    assert.same({}, heard)
  end)

  it("hears of an expiry", function()
    hero:apply("stun")
    world:advance(1)
    assert.equal("removed spec:stun expired", heard[#heard])
  end)

  it("is named by explain and why_not", function()
    hero:grant("jump")
    hero:apply("stun")
    local line = "duration 2 → 1 by .*handlers_spec.lua:%d+"
    assert.matches(line, tostring(hero:explain("Speed")))
    assert.matches(line, hero:why_not("jump")[1].message)
  end)
end)

describe("an applying handler that", function()
  for field, bad in pairs({ level = 0 / 0, stacks = 1.5, duration = 0 / 0, values = 7, durration = 3 }) do
    it("spoils spec." .. field .. " is reported, and its changes do not count", function()
      function applying(_, spec)
        spec.level = 9
        spec[field] = bad
      end
      local stun = hero:apply("stun")
      assert.same({ 1, 1, 1 }, { stun.remaining, stun.level, stun.stacks })
      local fault = world:take_faults()[1]
      assert.matches("spec%." .. field, fault.message)
      assert.matches("handlers_spec.lua", fault.file)
    end)
  end

  it("gives an instant effect a duration is reported", function()
    function applying(_, spec)
      spec.duration = 1
    end
    hero:apply("hit", { values = { amount = -1 } })
    assert.matches("is instant", world:take_faults()[1].message)
    assert.equal(99, hero:get("Health"))
  end)

  it("asks for a huge number of stacks gets the limit", function()
    function applying(_, spec)
      spec.stacks = 1e300
    end
    assert.equal(4, hero:apply("slow").stacks)
  end)

  it("destroys the target refuses the effect", function()
    function applying(target)
      target:destroy()
    end
    assert.same({ nil, "destroyed" }, { hero:apply("stun") })
  end)

  it("applies effects without end is stopped", function()
    function applying(target)
      target:apply("slow")
      target:apply("slow")
    end
    hero:apply("slow")
    assert.matches("nested more than 16 deep", world:take_faults()[1].message)
  end)
end)

return {
  actions = {
    action.on_effect({}, {
      applying = function(target, spec)
        note("applying")
        return applying and applying(target, spec)
      end,
      applied = function(_, handle)
        note("applied " .. handle.effect)
      end,
      removed = function(_, effect, reason)
        note("removed " .. effect .. " " .. reason)
      end,
    }),
    action.on_effect("Status", {
      applying = function(target, spec)
        note("resist")
        if spec.duration then
          spec.duration = spec.duration * (1 - target:get("Resistance"))
        end
      end,
    }, { to = "Hero", priority = 1 }),
  },
}
