local function curve(first, last)
  return { curve = { { 1, first }, { 10, last } } }
end

define.item("axe", {
  fragments = {
    stats = {
      Damage = { min = curve(10, 100), max = curve(15, 120) },
      Weight = curve(1, 2),
      Reach = { 1, curve(1, 1000) },
      rarities = { { name = "Common" }, { name = "Rare", affixes = 2, min_level = 5 } },
      affixes = {
        { name = "Keen", stats = { Damage = 1000 } },
        { name = "Light", stats = { Speed = curve(0, 90) } },
        { name = "Elder", min_level = 8 },
      },
    },
  },
})
define.item("relic", { fragments = { stats = { rarities = { { name = "Mythic", min_level = 50 } } } } })
define.item("arrow", { max_stack = 20 })
define.pickup("shrine", { respawn = 1 })
define.pawn("smith")

local smith
before_each(function()
  smith = world:spawn("smith")
end)

local function make(item, options)
  local _, stack = assert(smith:give(item, 1, options))
  return stack
end

-- Returns the set of the rarities and affixes of many axes.
local function seen(options)
  local names = {}
  for _ = 1, 60 do
    local axe = make("axe", options)
    names[axe.rarity] = true
    for _, affix in ipairs(axe.affixes) do
      names[affix] = true
    end
  end
  return names
end

describe("an item's level", function()
  it("is 1 unless it is given", function()
    assert.same({ 1, 1, 7 }, { make("axe").level, make("axe", {}).level, make("axe", { level = 7 }).level })
  end)

  it("sets the ends of a range, which stay flat past the last key", function()
    for level, ends in pairs({ [1] = { 10, 15 }, [5] = { 50, 61 }, [10] = { 100, 120 }, [1e300] = { 100, 120 } }) do
      for _ = 1, 20 do
        local damage = make("axe", { level = level, affixes = {} }).stats.Damage
        assert.is_true(damage >= ends[1] and damage <= ends[2] and damage % 1 == 0)
      end
    end
  end)

  it("gives a lone curve its exact value, in an affix too", function()
    local stats = make("axe", { level = 5.5, affixes = "Light" }).stats
    assert.same({ 1.5, 45 }, { stats.Weight, stats.Speed })
  end)

  it("keeps rarities and affixes from being rolled below their min_level", function()
    assert.same({ Common = true }, seen({ level = 4 }))
    assert.same({ Common = true, Rare = true, Keen = true, Light = true }, seen({ level = 5 }))
    assert.is_true(seen({ level = 8 }).Elder)
    assert.is_nil(make("relic").rarity)
  end)

  it("keeps stacks apart", function()
    smith:give("arrow", 5)
    smith:give("arrow", 5, { level = 2 })
    smith:give("arrow", 5, { level = 1 })
    assert.same({ 10, 5 }, { smith:items()[1].count, smith:items()[2].count })
  end)
end)

describe("what give is told", function()
  it("is not rolled: a rarity, which still rolls its affixes", function()
    assert.same({ Rare = true, Keen = true, Light = true }, seen({ rarity = "Rare" }))
  end)

  it("is not rolled: affixes, whatever the rarity and the level", function()
    local axe = make("axe", { affixes = { "Elder", "Keen" } })
    assert.same({ "Elder", "Keen" }, axe.affixes)
    assert.is_true(axe.stats.Damage > 1000)
    assert.same({}, make("axe", { rarity = "Rare", affixes = {} }).affixes)
  end)

  it("is not rolled: a stat, to which no affix adds", function()
    local stats = make("axe", { affixes = "Keen", stats = { Damage = 3, Luck = 4 } }).stats
    assert.same({ Damage = 3, Luck = 4, Weight = 1, Reach = 1 }, stats)
  end)

  it("is refused if it is wrong, and nothing is made", function()
    local wrong = {
      ['did you mean "Rare"'] = { rarity = "Rar" },
      ['has no affix "Dull"'] = { affixes = { "Dull" } },
      ["given twice"] = { affixes = { "Keen", "Keen" } },
      ["options.level"] = { level = 0 / 0 },
      ["above zero"] = { level = -1 },
      ["options.stats.Damage"] = { stats = { Damage = math.huge } },
      ['did you mean "level"'] = { levl = 3 },
    }
    for message, options in pairs(wrong) do
      local ok, problem = pcall(smith.give, smith, "axe", 1, options)
      assert.is_false(ok)
      assert.truthy(problem:find(message, 1, true), problem)
    end
    assert.same({}, smith:items())
  end)

  it("is what a pickup is told too, each time that it returns", function()
    world:spawn_pickup("shrine", { item = "axe", options = { level = 9, affixes = {} } })
    world:advance(1.5)
    assert.equal(2, smith:count("axe"))
    assert.same({ 9, {} }, { smith:items()[2].level, smith:items()[2].affixes })
  end)
end)

define.item("tiered", {
  fragments = {
    stats = {
      Reach = { min = 1, max = { curve = { { 1, 1 }, { 11, 6 } } } },
      affixes = {
        { name = "Strong", min_level = 50, stats = { Power = 9 } },
        { name = "Strong", stats = { Power = 1 } },
      },
    },
  },
})

local function tiered(options)
  return select(2, world.game:give("tiered", 1, options)).stats
end

it("gives the highest tier of an affix that the level has reached", function()
  assert.equal(1, tiered({ level = 49, affixes = { "Strong" } }).Power)
  assert.equal(9, tiered({ level = 50, affixes = { "Strong" } }).Power)
end)

it("rolls the one whole number between the ends of a whole curve", function()
  assert.equal(1, tiered({ level = 2 }).Reach)
end)
