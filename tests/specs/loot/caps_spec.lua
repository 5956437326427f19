for name in ("a b c"):gmatch("%a") do
  define.item(name)
end

local function sure(item, fields)
  fields = fields or {}
  fields.item, fields.chance = item, 1
  return fields
end

local function capped(name, max_drops, pool)
  define.loot(name, { max_drops = max_drops, pools = { pool } })
end

capped("two", 2, { entries = { sure("a", { count = 5 }), sure("b"), sure("c") } })
capped("gaps", 1, { entries = { { nothing = true, chance = 1 }, sure("a", { count = 0 }), sure("b"), sure("c") } })
capped("outer", 3, { entries = { { table = "two", count = 2 } } })
define.loot("uncapped", { entries = { { table = "two", count = 2 } } })
capped("boss", 6, { rolls = 7, entries = { { item = "a", weight = 3 }, { nothing = true } } })
capped("race", 1, { entries = { { item = "a", chance = 0.25 }, { item = "b", chance = 0.5 } } })
capped(
  "hand",
  1,
  { rolls = 3, unique = true, entries = { { item = "a", weight = 2 }, { item = "b" }, { nothing = true } } }
)
capped(
  "patient",
  1,
  { entries = { sure("a", { when = "Pawn" }), { item = "b", chance = 0, pity = { guarantee = 2 } } } }
)
capped("streaks", 1, { rolls = 2, entries = { { item = "a", chance = 0.5, smooth = true } } })

local function rolled(name, options)
  local items = ""
  for _, drop in ipairs(world:roll(name, options)) do
    items = items .. drop.item:sub(-1)
  end
  return items
end

describe("a cap on drops", function()
  it("keeps the first ones, whatever their counts", function()
    assert.equal("ab", rolled("two"))
    assert.same({ ["spec:a"] = { chance = 1, mean = 5 }, ["spec:b"] = { chance = 1, mean = 1 } }, world:odds("two"))
  end)

  it("does not count a pick that gives nothing", function()
    assert.equal("b", rolled("gaps"))
  end)

  it("counts the drops of inner tables, each roll of which has its own cap", function()
    assert.same({ "aba", "abab" }, { rolled("outer"), rolled("uncapped") })
    assert.same({ 10, 1 }, { world:odds("outer")["spec:a"].mean, world:odds("outer")["spec:b"].mean })
  end)

  it("has exact odds", function()
    local boss = world:odds("boss")["spec:a"]
    assert.is_nil(boss.estimate)
    assert.near(7 * 0.75 - 0.75 ^ 7, boss.mean, 1e-12)
    assert.near(0.75 * 0.5, world:odds("race")["spec:b"].chance, 1e-12)
    assert.near(2 / 3, world:odds("hand")["spec:a"].chance, 1e-12)
  end)

  it("has estimates where tries depend on each other", function()
    assert.is_true(world:odds("streaks")["spec:a"].estimate)
  end)

  it("spends no pity on an entry that it does not reach", function()
    local full = { tags = "Pawn" }
    assert.same(
      { "", "a", "a", "b" },
      { rolled("patient"), rolled("patient", full), rolled("patient", full), rolled("patient") }
    )
  end)
end)
