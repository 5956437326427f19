local function version(items)
  return world:reload("smithy", { ["items.lua"] = items })
end

local function give(holder, ...)
  return select(2, assert(holder:give(...)))
end

local ada, bo, sword
before_each(function()
  ada, bo = world:spawn("hero"), world:spawn("pocket")
  sword = give(ada, "sword", 1, { level = 4, stats = { Armor = 2 } })
  sword:rename("Sting")
end)

local function import(holder, data)
  return select(2, assert(holder:import_item(data)))
end

describe("an exported item", function()
  it("comes back as it was, with nothing rolled or run again", function()
    sword:fragment("notes").at = { vec3(1, 2, 3), [7] = "\255", [true] = {}, ["#1"] = 1 }
    ada:equip(sword)
    local data = sword:export()
    world:step(3)
    local copy = import(bo, data)
    assert.same(
      { "Sting", 4, "Rare", { "Flaming" }, false },
      { copy.name, copy.level, copy.rarity, copy.affixes, copy.equipped }
    )
    assert.same(sword.stats, copy.stats)
    assert.same(sword:fragment("notes"), copy:fragment("notes"))
    assert.same(data, copy:export())

    bo:equip(copy)
    assert.same({ ada:get("Power"), 2, true }, { bo:get("Power"), bo:get("Armor"), bo:has_tag("Burning") })
  end)

  it("is a copy, both ways", function()
    local data = sword:export()
    local copy = import(bo, data)
    data.stats.Power = -1
    data.fragments["smithy:notes"].made = -1
    assert.is_true(sword.stats.Power > 0 and copy.stats.Power > 0)
    assert.same({ 0, 0 }, { sword:fragment("notes").made, copy:fragment("notes").made })
  end)

  it("merges, and needs room for the rest", function()
    local arrows = give(ada, "arrow", 7):export()
    import(bo, arrows)
    import(bo, arrows)
    assert.same({ nil, "full" }, { bo:import_item(arrows) })
    assert.same({ 14, 2 }, { bo:count("arrow"), #bo:items() })
  end)

  it("cannot hold an entity or a handle", function()
    sword:fragment("notes").kills = { { who = bo } }
    assert.error_matches(function()
      sword:export()
    end, 'item.fragments%["smithy:notes"%].kills%[1%].who holds a live entity')
    sword:fragment("notes").kills = { [sword] = 1 }
    assert.error_matches(function()
      sword:export()
    end, "kills holds a live item handle")
  end)
end)

describe("an export from another version", function()
  it("keeps stats, affixes and fragments that the item has lost, and gains new fragments", function()
    local data = sword:export()
    assert(version([[
      define.fragment("edge", { fields = { left = 3 } })
      define.item("sword", { fragments = { equippable = {}, edge = {} } })
    ]]))
    local copy = import(bo, data)
    bo:equip(copy)
    assert.same({ 10, 2, false }, { bo:get("Power"), bo:get("Armor"), bo:has_tag("Burning") })
    data.fragments["smithy:edge"] = { left = 3 }
    assert.same(data, copy:export())
  end)

  it("is split if stacks have become smaller", function()
    local data = give(ada, "arrow", 9):export()
    assert(version('define.item("arrow", { max_stack = 4 })'))
    assert.same({ nil, "full" }, { bo:import_item(data) })
    local other = world:spawn("hero")
    import(other, data)
    assert.same({ 9, 3 }, { other:count("arrow"), #other:items() })
  end)

  it("lies dormant until its item is defined", function()
    local wand = import(bo, { item = "smithy:wand", count = 3, level = 2, stats = { Power = 1 } })
    assert.equal(3, bo:count("wand"))
    assert.same({ nil, "dormant" }, { wand:split(1) })
    assert.same({ item = "smithy:wand", count = 3, level = 2, stats = { Power = 1 } }, wand:export())
    assert(version('define.item("wand", { fragments = { equippable = {}, stats = { Power = 9 } } })'))
    assert(bo:equip(wand))
    assert.equal(11, bo:get("Power"))
  end)

  it("follows a redirect", function()
    local data = sword:export()
    assert(version('define.item("blade") define.item_redirects({ sword = "blade" })'))
    assert.equal("smithy:blade", import(bo, data).id)
  end)
end)

describe("data that no export gave", function()
  it("is an error that names the place, and adds nothing", function()
    local arrow = "smithy:arrow"
    local wrong = {
      ["data.item must be the full ID"] = { item = "arrow" },
      ["data.item must be a string"] = { item = 5 },
      ["data.count must be a whole number from 1 to 1000000000, not -1"] = { item = arrow, count = -1 },
      ["not 1.5"] = { item = arrow, count = 1.5 },
      ["not 1e+300"] = { item = arrow, count = 1e300 },
      ["data.count"] = { item = arrow, count = 0 / 0 },
      ["over the limit"] = { item = arrow, count = 1e9 },
      ["data.level is wrong"] = { item = arrow, level = 0 },
      ["data.name is wrong"] = { item = arrow, name = ("x"):rep(999) },
      ["data.affixes[1] must be a string"] = { item = arrow, affixes = { 1 } },
      ["data.affixes must be a list"] = { item = arrow, affixes = { Keen = true } },
      ["data.stats.Power is no stat"] = { item = arrow, stats = { Power = "high" } },
      ["data.fragments.x is no fragment"] = { item = arrow, fragments = { x = 1 } },
      ["data.fragments.x.who holds a live entity"] = { item = arrow, fragments = { x = { who = bo } } },
      ['did you mean "count"'] = { item = arrow, cuont = 2 },
      ["must be a table"] = "arrow",
    }
    for message, data in pairs(wrong) do
      local ok, problem = pcall(ada.import_item, ada, data)
      assert.is_false(ok)
      assert.truthy(problem:find(message, 1, true), problem)
    end
    assert.equal(1, #ada:items())
  end)
end)
