local hooks_run
define.tags({ "Turn", "Burning", "Cooldown.Dash" })
define.attributes(
  "stats",
  { MaxHealth = 100, Health = { base = 100, max = "MaxHealth" }, Power = 1, Hurt = { meta = true } }
)
define.pawn("hero", { attributes = { "stats" }, components = { ["lyrebird:inventory"] = { capacity = 3 } } })
define.pawn("ghost", {})
define.item("coin", { max_stack = 99 })
define.effect("polish", { duration = 60 })
define.ability_set("polished", { effects = { "polish" } })
define.item("plate", {
  fragments = {
    equippable = { slot = "body", ability_sets = { "polished" } },
    stats = { MaxHealth = { min = 50, max = 900 } },
  },
})
define.ability("dash", { cooldown = 4, charges = 2, cooldown_tags = { "Cooldown.Dash" } })
define.ability("guard", {
  activate = function(ctx)
    ctx:hold("polish")
    wait.forever()
  end,
})
define.effect("burn", {
  duration = 5,
  period = { value = "every", default = 1 },
  grants_tags = { "Burning" },
  stacking = { limit = 3 },
  modifiers = { { attribute = "Health", add = { attribute = "Power", coefficient = -1, snapshot = true } } },
  execute_on_apply = true,
  on_apply = function()
    hooks_run = hooks_run + 1
  end,
})
define.effect("hex", { duration = 3, clock = "Turn" })
define.effect("mark", {
  duration = 5,
  stacking = { by = "source", limit = 1 },
  requires = { remove = "Burning" },
  on_remove = function()
    hooks_run = hooks_run + 1
  end,
})
define.effect("curse", { duration = "infinite" })
define.effect("hit", {})

local old, new
before_each(function()
  hooks_run = 0
  old, new = world:spawn("hero"), world:spawn("hero")
end)

local function logs()
  local lines = {}
  for _, event in ipairs(world:events("log")) do
    table.insert(lines, event.message)
  end
  return table.concat(lines, "\n")
end

describe("export and import", function()
  it("carry bases, items as rolled and worn, and the quick bar", function()
    local _, plate = old:give("plate")
    old:give("coin", 7)
    old:equip(plate)
    old:set_quick_slot(2, "coin")
    old:set_base("Health", old:get("MaxHealth") - 1)
    assert.is_true(new:import(old:export()))
    assert.same({ old:get("MaxHealth"), old:get("Health") }, { new:get("MaxHealth"), new:get("Health") })
    assert.same({ 7, "spec:coin" }, { new:count("coin"), new:quick_bar()[2].id })
    assert.same(old:export(), new:export())
    assert.equal(7, old:count("coin"))
  end)

  it("carry cooldowns", function()
    old:grant("dash")
    old:activate("dash")
    old:activate("dash")
    world:advance(1)
    new:import(old:export())
    assert.same({ 3, 0, true }, { new:cooldown("dash"), new:charges("dash"), new:has_tag("Cooldown.Dash") })
    world:advance(7)
    assert.equal(2, new:charges("dash"))
  end)

  it("leave the importer the longer of two cooldowns", function()
    for _, hero in ipairs({ old, new }) do
      hero:grant("dash")
      hero:activate("dash")
    end
    new:activate("dash")
    new:import(old:export())
    assert.equal(0, new:charges("dash"))
  end)

  it("carry a timed effect with its time, rhythm, data and what it captured, and run nothing", function()
    local dragon = world:spawn("hero", { base = { Power = 10 } })
    old:apply("burn", { source = dragon, stacks = 2, level = 4, values = { every = 2 } }).data.where = vec3(1, 2, 3)
    world:advance(1.5)
    local data = old:export()
    world:advance(20)
    new:import(data)
    local burn = new:effects()[1]
    assert.same({ 3.5, 5, 2, 4, new }, { burn.remaining, burn.duration, burn.stacks, burn.level, burn.source })
    assert.same({ vec3(1, 2, 3), 1, 80 }, { burn.data.where, hooks_run, new:get("Health") })
    world:advance(0.5)
    assert.same({ 60, true }, { new:get("Health"), new:has_tag("Burning") })
  end)

  it("carry an effect that counts events", function()
    old:apply("hex")
    old:send("Turn")
    new:import(old:export())
    new:send("Turn")
    assert.equal(1, new:effects()[1].remaining)
  end)

  it("leave out infinite effects, and those of equipment and casts", function()
    old:apply("curse")
    old:give("plate")
    old:equip("plate")
    old:grant("guard")
    old:activate("guard")
    assert.same({}, old:export().effects)
    new:import(old:export())
    assert.same({ 1, 0 }, { new:stacks("polish"), new:stacks("curse") })
  end)

  it("join a stack that the importer has", function()
    old:apply("burn", { stacks = 2 })
    new:apply("burn", { stacks = 2 })
    new:import(old:export())
    assert.same({ 1, 3 }, { #new:effects(), new:stacks("burn") })
  end)

  it("change nothing if the items do not fit", function()
    old:give("plate", 3)
    old:set_base("Power", 9)
    old:apply("burn")
    new:give("coin")
    local before = world:hash()
    assert.same({ nil, "full" }, { new:import(old:export()) })
    assert.equal(before, world:hash())
  end)

  it("refuse an entity or a handle, with its path", function()
    local burn = old:apply("burn")
    burn.data.victims = { new }
    assert.error_matches(function()
      old:export()
    end, "in spec:burn, data%.effects%[1%]%.data%.victims%[1%] holds a live entity")
    burn.data.victims = nil
    local data = old:export()
    data.effects[1].data = { self = burn }
    assert.error_matches(function()
      new:import(data)
    end, "data%.effects%[1%]%.data%.self")
  end)

  it("start the times afresh that were in another unit", function()
    assert(new:import({
      cooldowns = { ["spec:dash"] = { remaining = 1, spent = 2, clock = "Turn" } },
      effects = { { effect = "spec:hex", remaining = 50 } },
    }))
    assert.same({ 4, 3 }, { new:cooldown("dash"), new:effects()[1].remaining })
  end)

  it("keep apart the instances of several sources", function()
    old:apply("mark", { source = new, duration = 50 })
    old:apply("mark", { duration = 1 })
    assert(new:import(old:export()))
    assert.same({ 50, 1 }, { new:effects()[1].remaining, new:effects()[2].remaining })
  end)

  it("leave out an effect that the importer's tags would end, and run none of its hooks", function()
    old:apply("mark")
    new:apply("burn")
    hooks_run = 0
    assert(new:import(old:export()))
    assert.same({ 0, 0 }, { new:stacks("mark"), hooks_run })
  end)

  it("take an export of another version of a mod, and say what has no place", function()
    assert.is_true(new:import({
      bases = { Power = 3, Luck = 7 },
      items = { { item = "spec:relic", count = 2 } },
      cooldowns = { ["spec:blink"] = { remaining = 1 }, ["spec:dash"] = { remaining = 1, spent = 50 } },
      effects = {
        { effect = "spec:gone", remaining = 1 },
        { effect = "spec:hit", remaining = 1 },
        { effect = "spec:hex", remaining = 1.2, clock = "Turn" },
      },
    }))
    assert.same(
      { 3, 2, 1, 2 },
      { new:get("Power"), new:count("relic"), new:cooldown("dash"), new:effects()[1].remaining }
    )
    for _, name in ipairs({
      "attribute Luck",
      "cooldown of spec:blink",
      "effect spec:gone",
      "effect spec:hit: it is instant",
    }) do
      assert.matches("leaves out the " .. name, logs())
    end
  end)

  it("work for an entity that has nothing", function()
    local ghost = world:spawn("ghost")
    local before = new:export()
    assert.is_true(new:import(ghost:export()))
    assert.same(before, new:export())
  end)

  for path, spoil in pairs({
    ["data%.bases%.Power"] = { bases = { Power = "high" } },
    ["data%.bases%.Health"] = { bases = { Health = 0 / 0 } },
    ["data%.base "] = { base = {} },
    ["version 2"] = { version = 2, pets = {} },
    ["data%.effects%[1%]%.remaining is %-1"] = { effects = { { effect = "spec:burn", remaining = -1 } } },
    ["data%.effects%[1%]%.remaining is missing"] = { effects = { { effect = "spec:burn" } } },
    ["data%.effects%[1%]%.stacks"] = { effects = { { effect = "spec:burn", remaining = 1, stacks = 1e300 } } },
    ["data%.cooldowns%[.spec:dash.%] must be a table"] = { cooldowns = { ["spec:dash"] = 3 } },
  }) do
    it("reject malformed data at " .. path .. ", and change nothing", function()
      old:give("coin")
      local data = old:export()
      for field, value in pairs(spoil) do
        data[field] = value
      end
      local before = world:hash()
      assert.error_matches(function()
        new:import(data)
      end, path)
      assert.equal(before, world:hash())
    end)
  end
end)
