local function edit(old, new)
  local source = [[
    define.item("bone", { fragments = { stats = { rarities = { { name = "Old" }, { name = "Rare" } } } } })
    define.loot("wolf", { max_drops = 2, rolls = 5, entries = { { item = "bone", rarities = { Rare = 1 } } } })
    define.loot("pup", { rolls = 5, entries = { { item = "bone" } } })
    define.pawn("wolf", { components = { ["lyrebird:loot"] = { table = "wolf", level = 3 } } })
    return { version = "1.0.0" }
  ]]
  return world:reload("den", { ["feature.lua"] = source:gsub(old, new) })
end

local function dropped_level(wolf)
  wolf:destroy()
  local pickups = world:find("Pickup")
  return pickups[#pickups]:items()[1].level
end

describe("a cap", function()
  it("may stand beside the fields of a single pool", function()
    assert.equal(2, #world:roll("wolf"))
  end)

  it("can be patched, and patched in", function()
    assert(
      edit(
        "return",
        [[define.patch("loot", "wolf", { { path = "max_drops", add = 1 }, { path = "rolls", set = 9 } })
        define.patch("loot", "pup", { { path = "max_drops", set = 1 } })
        return]]
      )
    )
    assert.same({ 3, 1 }, { #world:roll("wolf"), #world:roll("pup") })
  end)
end)

describe("a loot component's level", function()
  it("comes from the pawn, or the spawn", function()
    assert.equal(3, dropped_level(world:spawn("wolf")))
    assert.equal(8, dropped_level(world:spawn("wolf", { components = { ["lyrebird:loot"] = { level = 8 } } })))
  end)

  it("follows a reload", function()
    local first, second = world:spawn("wolf"), world:spawn("wolf")
    assert(edit("level = 3", "level = 6"))
    assert.equal(6, dropped_level(first))
    assert(edit(", level = 3", ""))
    assert.equal(1, dropped_level(second))
  end)
end)

describe("an entry's rarities", function()
  it("follow the item through a reload, which tells how they moved", function()
    assert(edit('name = "Rare"', "%0, min_level = 2"))
    assert.is_nil(world:roll("wolf")[1].options)
    assert.matches("Rare bone 100%% → 0%%", world:events("reload")[1].message)
  end)
end)
