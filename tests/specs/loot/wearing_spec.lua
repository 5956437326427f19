define.tags({ "Burning", "Ready" })
define.attributes(
  "body",
  { Power = 10, Armor = 0, Heat = 0, Echo = 0, MaxHealth = 100, Health = { base = 100, max = "MaxHealth" } }
)
define.effect("flames", {
  duration = "infinite",
  grants_tags = "Burning",
  modifiers = { { attribute = "Heat", add = { curve = { { 1, 1 }, { 10, 10 } } } } },
})
define.effect("echo", { duration = "infinite", modifiers = { { attribute = "Echo", add = { value = "Power" } } } })

local starts
define.ability("guard", {
  policy = "passive",
  activate = function(ctx)
    starts = starts + 1
    if ctx.item.name == "Growing" then
      ctx.item:set_stat("Power", 40)
      ctx.item:set_stat("Armor", 4)
    end
    wait.forever()
  end,
})
define.ability_set("guarded", { abilities = "guard" })
define.item("sword", {
  name = "Sword",
  description = "It cuts.",
  fragments = {
    equippable = { slot = "hand", ability_sets = "guarded" },
    stats = {
      Power = 5,
      affixes = {
        { name = "Flaming", effects = "flames" },
        { name = "Warm", effects = { { effect = "flames", level = 2 } } },
        { name = "Echoing", effects = { "echo" } },
      },
    },
  },
})
define.item("ring", { fragments = { equippable = { slot = { "left", "right" } }, stats = { MaxHealth = 50 } } })
define.item("cloak", { fragments = { equippable = {} } })
define.pawn("hero", { attributes = "body" })

local hero
before_each(function()
  starts = 0
  hero = world:spawn("hero")
end)

local function make(item, options)
  return select(2, assert(hero:give(item, 1, options)))
end

local function wear(item, options, slot)
  local stack = make(item, options)
  assert(hero:equip(stack, slot))
  return stack
end

local function explained(attribute)
  local list = {}
  for i, modifier in ipairs(hero:explain(attribute).modifiers) do
    list[i] = modifier.effect:match(":(.*)") .. " " .. modifier.value
  end
  return list
end

describe("an affix's effects", function()
  it("are applied only while the item is worn, at its level", function()
    local sword = make("sword", { level = 7, affixes = "Flaming" })
    assert.is_false(hero:has_tag("Burning"))
    hero:equip(sword)
    assert.is_true(hero:has_tag("Burning"))
    assert.same({ "flames 7" }, explained("Heat"))
    wear("sword")
    assert.same({ false, 0 }, { hero:has_tag("Burning"), hero:get("Heat") })
  end)

  it("keep a level of their own, and get the stats as values", function()
    wear("sword", { level = 7, affixes = { "Warm", "Echoing" } })
    assert.same({ 2, 5 }, { hero:get("Heat"), hero:get("Echo") })
  end)
end)

describe("set_stat", function()
  it("changes the wearer at once, and restarts no ability", function()
    local sword = wear("sword", { affixes = "Echoing" })
    assert(sword:set_stat("Power", 8))
    assert.same({ 8, 18, 8, 1 }, { sword.stats.Power, hero:get("Power"), hero:get("Echo"), starts })
    assert.same({ "sword (stats) 8" }, explained("Power"))
    assert.matches("values.Power.*wearing_spec.lua", tostring(hero:explain("Power")))
    hero:unequip(sword)
    sword:set_stat("Power", 9)
    assert.same({ 10, 0 }, { hero:get("Power"), hero:get("Echo") })
  end)

  it("adds a stat that the item does not have", function()
    local cloak = wear("cloak", { stats = { Power = 1 } })
    cloak:set_stat("Armor", 3)
    cloak:set_stat("Armor", 4)
    cloak:set_stat("Charm", 9)
    assert.same({ Power = 1, Armor = 4, Charm = 9 }, cloak.stats)
    assert.equal(11, hero:get("Power"))
    assert.same({ "Armor (item stat) 4" }, explained("Armor"))
    hero:unequip(cloak)
    assert.same({}, hero:effects())
    hero:equip(cloak)
    assert.same({ 11, 4 }, { hero:get("Power"), hero:get("Armor") })
  end)

  it("never lets a maximum dip", function()
    local ring = wear("ring")
    hero:set_base("Health", 150)
    ring:set_stat("MaxHealth", 60)
    assert.same({ 150, 160 }, { hero:get("Health"), hero:get("MaxHealth") })
  end)

  it("counts when an ability of the item calls it as that is put on", function()
    local sword = make("sword")
    sword:rename("Growing")
    hero:equip(sword)
    assert.same({ 50, 4 }, { hero:get("Power"), hero:get("Armor") })
  end)

  it("leaves nothing behind if a listener takes the item off", function()
    local cloak = wear("cloak")
    world:run(function()
      wait.attribute("Armor", { entity = hero })
      hero:unequip(cloak)
    end)
    cloak:set_stat("Armor", 3)
    assert.same({ 0, {} }, { hero:get("Armor"), hero:effects() })
  end)

  it("takes only a finite number", function()
    local sword = wear("sword")
    for _, value in ipairs({ 0 / 0, math.huge, "5", {} }) do
      assert.is_false(pcall(sword.set_stat, sword, "Power", value))
    end
    assert.equal(15, hero:get("Power"))
  end)
end)

describe("rename", function()
  it("names one stack, until it is undone", function()
    local sting, other = make("sword"), make("sword")
    sting:rename("Sting")
    assert.same({ "Sting", "Sword", "It cuts." }, { sting.name, other.name, sting.description })
    sting:rename()
    assert.equal("Sword", sting.name)
  end)

  it("takes up to 200 characters of UTF-8", function()
    local sword = make("sword")
    assert(sword:rename(("é"):rep(200)))
    for _, name in ipairs({ ("x"):rep(201), "\255", {} }) do
      assert.is_false(pcall(sword.rename, sword, name))
    end
  end)
end)

describe("a list of slots", function()
  it("takes the first that is free, or else the first", function()
    local a, b = wear("ring"), wear("ring")
    assert.same({ "left", "right" }, { a.slot, b.slot })
    local c = wear("ring")
    assert.same({ false, "left", 200 }, { a.equipped, c.slot, hero:get("MaxHealth") })
    hero:unequip(b)
    hero:equip(a)
    assert.equal("right", a.slot)
  end)

  it("takes the one that is named, and tells it to listeners", function()
    local heard
    world:run(function()
      heard = wait.event("Item.Equipped", { entity = hero }).slot
    end)
    local a = wear("ring", nil, "right")
    local b = wear("ring", nil, "right")
    assert.same({ "right", false, "right" }, { heard, a.equipped, b.slot })
  end)

  it("moves what is worn to another slot as one change", function()
    local ring = wear("ring")
    hero:set_base("Health", 150)
    hero:equip(ring, "right")
    hero:equip(ring)
    assert.same({ "right", 150, 150 }, { ring.slot, hero:get("Health"), hero:get("MaxHealth") })
  end)

  it("puts on a second of one name", function()
    hero:give("ring", 2)
    hero:equip("ring")
    hero:equip("ring")
    assert.equal(2, #hero:equipment())
  end)

  it("makes another slot an error", function()
    local ring = make("ring")
    assert.error_matches(function()
      hero:equip(ring, "rigth")
    end, 'did you mean "right"')
    assert.is_false(ring.equipped)
  end)
end)
