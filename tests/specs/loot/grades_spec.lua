define.tags({ "Class.Mage", "Event.Open", "Gear" })
define.item("coin", { tags = "Gear", max_stack = 100 })
define.item("sword", {
  tags = "Gear",
  fragments = {
    stats = {
      rarities = { { name = "Common" }, { name = "Magic", weight = 0 }, { name = "Rare", min_level = 5 } },
    },
  },
})

define.loot("plain", { entries = { { item = "sword" } } })
define.loot("rare", { entries = { { table = "plain", level = 7, rarities = { Rare = 5 } } } })
define.loot("mixed", { entries = { { table = "plain", rarities = { Magic = 1, Rare = 3 } } } })
define.loot("early", { entries = { { item = "sword", rarities = { Rare = 1 } } } })
define.loot("any", { entries = { { any_item = "Gear", rarities = { Magic = 1 } } } })
define.loot("nested", {
  entries = {
    { table = "rare", chance = 1, level = 2, rarities = { Magic = 1 } },
    { table = "early", chance = 1, level = 9, rarities = { Magic = 1 } },
    { item = "coin", chance = 1 },
  },
})
define.loot(
  "class",
  { entries = { { item = "sword", when = "Class.Mage", weight = 3 }, { item = "coin", key = "cash" } } }
)
define.loot("third", { when = "Class.Mage", entries = { { item = "coin", chance = 0, pity = { guarantee = 2 } } } })

define.pawn("looter")
define.pawn("chest", { components = { ["lyrebird:loot"] = { table = "mixed", on = "Event.Open", uses = "infinite" } } })

describe("a drop's level and rarity", function()
  it("pass down, and are what give takes", function()
    local drop = world:roll("rare")[1]
    assert.same({ item = "spec:sword", count = 1, options = { level = 7, rarity = "Rare" } }, drop)
    local _, sword = world:spawn("looter"):give(drop.item, drop.count, drop.options)
    assert.same({ 7, "Rare" }, { sword.level, sword.rarity })
  end)

  it("are absent unless something gives them", function()
    assert.same({ { item = "spec:sword", count = 1 } }, world:roll("plain"))
    assert.same({ level = 2.5 }, world:roll("plain", { level = 2.5 })[1].options)
  end)

  it("come from the nearest entry that has them, and reach no other entry", function()
    local drops = world:roll("nested", { level = 3 })
    assert.same({ level = 7, rarity = "Rare" }, drops[1].options)
    assert.same({ level = 9, rarity = "Rare" }, drops[2].options)
    assert.same({ level = 3 }, drops[3].options)
  end)

  it("leave out the rarities of higher levels, in rolls and odds", function()
    assert.same({ Magic = { chance = 1, mean = 1 } }, world:odds("mixed", { level = 4 })["spec:sword"].rarities)
    assert.equal(0.75, world:odds("mixed", { level = 5 })["spec:sword"].rarities.Rare.chance)
    local rare = 0
    for _ = 1, 400 do
      assert.same({ rarity = "Magic" }, world:roll("mixed")[1].options)
      rare = rare + (world:roll("mixed", { level = 5 })[1].options.rarity == "Rare" and 1 or 0)
    end
    assert.near(300, rare, 35)
  end)

  it("leave an item to roll its own rarity if it can have none of those named", function()
    assert.is_nil(world:roll("early")[1].options)
    local seen = {}
    for _ = 1, 30 do
      local drop = world:roll("any", { level = 2 })[1]
      seen[drop.item] = drop.options
    end
    assert.same({ ["spec:coin"] = { level = 2 }, ["spec:sword"] = { level = 2, rarity = "Magic" } }, seen)
  end)
end)

describe("the loot component", function()
  for _, into in ipairs({ "ground", "self", "looter" }) do
    it("puts items with their level and rarity into " .. into, function()
      local chest, looter = world:spawn("chest"), world:spawn("looter")
      local loot = chest:component("lyrebird:loot")
      loot.level, loot.into = 4, into
      chest:send("Event.Open", { looter = looter })
      local holders = { ground = world:find("Pickup")[1], self = chest, looter = looter }
      local sword = holders[into]:items()[1]
      assert.same({ 4, "Magic" }, { sword.level, sword.rarity })
    end)
  end

  it("reports a level that cannot be, and keeps its use", function()
    local chest = world:spawn("chest")
    local loot = chest:component("lyrebird:loot")
    loot.level, loot.uses = -1, 1
    chest:send("Event.Open")
    assert.matches("level cannot be %-1", world:take_faults()[1].message)
    loot.level = "12"
    chest:send("Event.Open")
    assert.matches("is no number", world:take_faults()[1].message)
    assert.same({ 0, 1 }, { #world:find("Pickup"), loot.uses })
  end)
end)

describe("the options of a roll", function()
  local function sword_chance(options)
    return (world:odds("class", options)["spec:sword"] or { chance = 0 }).chance
  end

  it("have tags that stand in for a looter's", function()
    local mage = world:spawn("looter", { tags = "Class.Mage" })
    assert.same({ 0, 0.75 }, { sword_chance(), sword_chance({ tags = { "Class.Mage" } }) })
    assert.same({ 0.75, 0 }, { sword_chance({ looter = mage }), sword_chance({ looter = mage, tags = {} }) })
  end)

  it("keep the looter's counters beside other tags", function()
    local ada, bob = world:spawn("looter"), world:spawn("looter")
    local got = {}
    for i, looter in ipairs({ ada, bob, ada }) do
      got[i] = #world:roll("third", { looter = looter, tags = "Class.Mage" })
    end
    assert.same({ 0, 0, 1 }, got)
  end)

  it("have weights by key or item, for that roll alone", function()
    assert.equal(0.5, sword_chance({ tags = "Class.Mage", weights = { cash = 3 } }))
    assert.equal("spec:sword", world:roll("class", { tags = "Class.Mage", weights = { cash = 0 } })[1].item)
    assert.same({}, world:roll("rare", { weights = { sword = 0, ["spec:sword"] = 0 } }))
    assert.equal(0.75, sword_chance({ tags = "Class.Mage" }))
  end)

  it("are checked", function()
    for _, case in ipairs({
      { { level = 0 }, "options.level" },
      { { level = -1 }, "options.level" },
      { { level = 0 / 0 }, "options.level" },
      { { level = math.huge }, "options.level" },
      { { tags = "Class.Maeg" }, 'did you mean "Class.Mage"' },
      { { weights = { cahs = 1 } }, 'did you mean "cash"' },
      { { weights = { cash = -1 } }, "options.weights.cash" },
      { { weights = { cash = 0 / 0 } }, "options.weights.cash" },
      { { weights = { cash = math.huge } }, "options.weights.cash" },
    }) do
      for _, method in ipairs({ "roll", "odds" }) do
        assert.error_matches(function()
          world[method](world, "class", case[1])
        end, case[2])
      end
    end
    assert.equal(0.5, sword_chance({ tags = "Class.Mage", level = 1e308, weights = { cash = 1e308, sword = 1e308 } }))
  end)
end)
