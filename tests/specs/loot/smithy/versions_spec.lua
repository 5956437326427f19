local function version(items)
  return world:reload("smithy", { ["items.lua"] = items })
end

local function give(holder, ...)
  return select(2, assert(holder:give(...)))
end

local hero
before_each(function()
  hero = world:spawn("hero")
end)

describe("a redirect", function()
  it("turns stacks into the new item, with their data, places and handles", function()
    local sword = give(hero, "sword", 1, { level = 3, stats = { Power = 5 } })
    hero:set_quick_slot(2, sword)
    hero:select_quick_slot(2)
    assert(version([[
      define.item("blade", { fragments = { equippable = { slot = "hand" }, stats = { Power = 1 } } })
      define.item_redirects({ sword = "blade" })
    ]]))
    assert.same({ "smithy:blade", 3, true, 15 }, { sword.id, sword.level, sword.equipped, hero:get("Power") })
    assert.same({ 0, 1, 1 }, { hero:count("sword"), hero:count("blade"), hero:count(sword) })
    assert.equal(sword, hero:quick_bar()[2])
    assert(hero:take(sword))
    assert.equal(10, hero:get("Power"))
  end)

  it("lets no maximum dip", function()
    hero:equip(give(hero, "ring"), "right")
    hero:set_base("Health", 150)
    assert(version([[
      define.item("band", { fragments = { equippable = { slot = { "left", "right" }, ability_sets = "hardy" } } })
      define.item_redirects({ ring = "band" })
    ]]))
    assert.same({ 150, "right" }, { hero:get("Health"), hero:equipment()[1].slot })
  end)

  it("wakes dormant stacks, through a chain", function()
    hero:give("arrow", 7)
    assert(version(""))
    assert(version('define.item("dart", { max_stack = 2 }) define.item_redirects({ arrow = "bolt", bolt = "dart" })'))
    assert.equal(7, hero:count("dart"))
  end)

  it("reaches pickups, and those that wait to return", function()
    world:spawn_pickup("stand", { item = "sword", options = { level = 2, rarity = "Rare" } })
    local far = world:spawn_pickup("stand", { item = "sword", position = vec3(900, 0, 0) })
    world:step()
    assert(version('define.item("blade") define.item_redirects({ sword = "blade" })'))
    world:advance(1.1)
    assert.same({ 2, 2, 1 }, { hero:count("blade"), hero:items()[2].level, far:count("blade") })
  end)

  it("leaves an item that is still defined alone", function()
    hero:give("arrow")
    assert(version('define.item("arrow") define.item("dart") define.item_redirects({ arrow = "dart" })'))
    assert.equal(1, hero:count("arrow"))
  end)

  it("is refused if it leads nowhere, in a circle or two ways, and nothing changes", function()
    hero:give("arrow")
    local wrong = {
      ['did you mean "smithy:dart"'] = 'define.item_redirects({ arrow = "drat" })',
      ["cycle"] = 'define.item_redirects({ arrow = "bolt", bolt = "arrow" })',
      ["already redirects"] = 'define.item_redirects({ arrow = "dart" }) define.item_redirects({ arrow = "pin" })',
    }
    for message, redirects in pairs(wrong) do
      local _, problem = version('define.item("dart") define.item("pin")\n' .. redirects)
      assert.truthy(problem:find(message, 1, true), problem)
      assert.matches("items.lua:2", problem)
    end
    assert(version('define.item("dart")'))
    assert.same({ 1, 0 }, { hero:count("arrow"), hero:count("dart") })
  end)
end)

describe("a reload", function()
  it("gives a worn item's affixes their new effects", function()
    hero:equip(give(hero, "sword"))
    assert(version([[
      define.item("sword", { fragments = { equippable = {}, stats = { affixes = { { name = "Flaming", effects = "hardy" } } } } })
    ]]))
    assert.same({ false, 150 }, { hero:has_tag("Burning"), hero:get("MaxHealth") })
  end)

  it("adds a stat once, when the item gains one that a stack was given", function()
    hero:equip(give(hero, "ring", 1, { stats = { Armor = 3 } }))
    assert(version('define.item("ring", { fragments = { equippable = {}, stats = { Armor = 1 } } })'))
    assert.equal(3, hero:get("Armor"))
  end)

  it("moves what has lost its slot to a free one, or else takes it off", function()
    local a, b = give(hero, "ring"), give(hero, "ring")
    hero:equip(a)
    hero:equip(b)
    assert(version('define.item("ring", { fragments = { equippable = { slot = { "right", "toe" } } } })'))
    assert.same({ "toe", "right" }, { a.slot, b.slot })
    assert(version('define.item("ring", { fragments = { equippable = { slot = "nose" } } })'))
    assert.same({ true, false }, { a.equipped, b.equipped })
  end)

  it("is refused for slots or curves that make no sense", function()
    local wrong = {
      ["given twice"] = 'equippable = { slot = { "a", "a" } }',
      ["needs a name"] = 'equippable = { slot = { "" } }',
      ["at level 9, the range from 20 to 10"] = "stats = { Power = { min = { curve = { { 1, 1 }, { 9, 20 } } }, max = 10 } }",
      ["needs a key"] = "stats = { Power = { curve = {} } }",
      ["unknown effect"] = 'equippable = {}, stats = { affixes = { { name = "A", effects = "nope" } } }',
    }
    for message, fragments in pairs(wrong) do
      local _, problem = version('define.item("x", { fragments = { ' .. fragments .. " } })")
      assert.truthy(problem:find(message, 1, true), problem)
    end
  end)
end)

describe("another version", function()
  local function wearing(dagger, sword)
    local item = 'define.item("%s", { fragments = { equippable = { slot = %s } } })'
    return item:format("dagger", dagger) .. item:format("sword", sword) .. item:format("bow", '"back"')
  end

  it("moves nothing that is worn by adding slots", function()
    assert(version(wearing('"off"', '"main"')))
    for _, name in ipairs({ "dagger", "sword", "bow" }) do
      hero:equip(give(hero, name))
    end
    assert(version(wearing('{ "main", "off" }', '{ "back", "main" }')))
    local worn = hero:equipment()
    assert.same({ "off", "main", "back" }, { worn[1].slot, worn[2].slot, worn[3].slot })
    assert(version(""))
    assert.equal("back", hero:export().items[3].slot)
  end)

  it("tops up a stack from an export that lacks a new fragment", function()
    assert(version('define.item("herb", { max_stack = 9 })'))
    local herbs = give(hero, "herb", 2)
    local data = herbs:export()
    assert(version([[
      define.fragment("scent", { fields = { left = 1 } })
      define.item("herb", { max_stack = 9, fragments = { scent = {} } })
    ]]))
    assert(hero:import_item(data))
    assert.equal(4, herbs.count)
  end)

  it("keeps a stat that was given apart from one that the item has lost", function()
    assert(version('define.item("knife", { max_stack = 9, fragments = { equippable = {} } })'))
    hero:import_item({ item = "smithy:knife", stats = { Power = 5 } })
    hero:equip(give(hero, "knife", 3, { stats = { Power = 5 } }))
    assert.same({ 2, 15 }, { #hero:items(), hero:get("Power") })
    assert.matches("add 5 from a stat that was given to smithy:knife", hero:explain("Power").text)
  end)

  it("tells a script the new name of an item", function()
    assert(version('define.item("blade") define.item_redirects({ sword = "blade" })'))
    assert.error_matches(function()
      hero:give("sword")
    end, 'renamed; use "smithy:blade"')
  end)
end)
