define.item("coin", { max_stack = 1000 })
define.loot("head", { entries = { { item = "coin", chance = 0.025, quality = 0.01 } } })
define.loot("smooth", { entries = { { item = "coin", chance = 0, quality = 0.25, smooth = true } } })
define.loot("pity", { entries = { { item = "coin", chance = 0, quality = 0.5, pity = { guarantee = 2 } } } })
define.loot("purse", { entries = { { item = "coin", count = 2, bonus_count = 0.5 } } })
define.loot("flesh", { entries = { { item = "coin", count = { 0, 2 }, bonus_count = 1 } } })
define.loot("hoard", { entries = { { table = "head", bonus_count = 1 } } })

local function odds(name, luck)
  return world:odds(name, { luck = luck })["spec:coin"]
end

describe("luck", function()
  -- The numbers are those of a wither skeleton's skull in Minecraft.
  it("adds its quality to a chance, within 0 and 1", function()
    assert.near(0.055, odds("head", 3).chance, 1e-12)
    assert.same({ chance = 1, mean = 1 }, odds("head", 1e300))
    assert.is_nil(odds("head", -3))
    assert.same({ 1, 0 }, { #world:roll("head", { luck = 100 }), #world:roll("head", { luck = -3 }) })
  end)

  it("moves the chance that smooth and pity entries start from", function()
    assert.near(2 / 3, odds("pity", 1).chance, 1e-12)
    local hits = 0
    for _ = 1, 2000 do
      hits = hits + #world:roll("smooth", { luck = 2 })
    end
    assert.near(0.5, hits / 2000, 0.03)
  end)

  it("adds to a count, rounded down", function()
    for luck, count in pairs({ [0] = 2, [1.9] = 2, [2] = 3, [-0.1] = 1, [1e300] = 1e9 }) do
      assert.same({ { item = "spec:coin", count = count } }, world:roll("purse", { luck = luck }))
      assert.equal(count, odds("purse", luck).mean)
    end
    assert.same({}, world:roll("purse", { luck = -1e300 }))
  end)

  it("moves a range, of which the counts below one drop nothing", function()
    assert.same({ chance = 1, mean = 4 }, odds("flesh", 3))
    assert.same({ chance = 1 / 3, mean = 1 / 3 }, odds("flesh", -1))
  end)

  it("rolls an inner table more often, up to the limit", function()
    assert.equal(101, #world:roll("hoard", { luck = 100 }))
    assert.error_matches(function()
      world:roll("hoard", { luck = 1e9 })
    end, "over the limit")
  end)
end)
