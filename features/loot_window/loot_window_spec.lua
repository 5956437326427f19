use_world({ features = { "chest" } })

local gem = define.item("gem", { name = "Gem" })
local ore = define.item("ore", { name = "Ore", max_stack = 10 })
define.pawn("crate", { tags = { "LootWindow" } })
define.pawn("pauper", { based_on = "hero:hero", components = { ["lyrebird:inventory"] = { capacity = 1 } } })

local function join(name, pawn)
  local player = world:join(name)
  player:spawn(pawn or "hero:hero", { position = vec3(0, 100 * #world:players(), 0) })
  return player
end

local function open(player, container)
  container:send("Event.Interact", { source = player.pawn })
end

local function count_all(holder)
  local count = 0
  for _, stack in ipairs(holder:items()) do
    count = count + stack.count
  end
  return count
end

describe("a container", function()
  local crate, ada

  before_each(function()
    crate = world:spawn("crate", { position = vec3(200, 0, 0) })
    crate:give(gem)
    crate:give(ore, 4)
    ada = join("Ada")
    open(ada, crate)
  end)

  it("gives one stack, or all, and closes by its button", function()
    ada:click("window", "inside", crate:items()[2].key)
    world:step()
    assert.same({ 0, 4 }, { ada.pawn:count(gem), ada.pawn:count(ore) })
    ada:click("window", "all")
    ada:click("window", "close")
    world:step()
    assert.same({ 1, 0 }, { ada.pawn:count(gem), #crate:items() })
    assert.same({}, ada:screens())
  end)

  it("gives each stack once, when two ask in the same tick", function()
    local bo = join("Bo")
    open(bo, crate)
    local key = crate:items()[1].key
    ada:click("window", "inside", key)
    bo:click("window", "inside", key)
    bo:click("window", "all")
    ada:click("window", "all")
    world:step()
    assert.same({ 1, 0 }, { ada.pawn:count(gem), ada.pawn:count(ore) })
    assert.same({ 0, 4 }, { bo.pawn:count(gem), bo.pawn:count(ore) })
  end)

  it("keeps what does not fit, and says why until something does", function()
    local bo = join("Bo", "pauper")
    open(bo, crate)
    bo:click("window", "all")
    world:step()
    assert.same({ 1, 4 }, { bo.pawn:count(gem), crate:count(ore) })
    assert.equal("Your bag is full: there is no room for the Ore.", bo:screen("window")[3].text)
    bo.pawn:take(gem)
    bo:click("window", "all")
    world:step()
    assert.equal(4, bo.pawn:count(ore))
    assert.same({ 2, "row" }, { #bo:screen("window"), bo:screen("window")[2].type })
  end)

  local endings = {
    ["the hero walks away"] = function()
      ada.pawn.position = vec3(-600, 0, 0)
    end,
    ["the hero dies"] = function()
      world:feature("combat").deal_damage(ada.pawn, 1000)
    end,
    ["it is destroyed"] = function()
      crate:destroy()
    end,
  }
  for ending, happen in pairs(endings) do
    it("gives nothing more, and closes, when " .. ending, function()
      happen()
      ada:click("window", "all")
      world:advance(0.25)
      assert.same({}, ada.pawn:items())
      assert.same({}, ada:screens())
    end)
  end
end)

describe("a chest", function()
  local chest, ada

  before_each(function()
    chest = world:spawn("chest:chest", { position = vec3(200, 0, 0), tags = { "LootWindow" } })
    ada = join("Ada")
  end)

  it("rolls its treasure into itself, once", function()
    open(ada, chest)
    open(ada, chest)
    assert.same({ 3, 0 }, { count_all(chest), #world:find("Pickup") })
    assert.is_false(chest:has_tag("Chest.Closed"))
  end)

  it("spills for a bot, which gets no screen", function()
    ada:add_tag("Bot")
    open(ada, chest)
    assert.same({ 0, 3 }, { count_all(chest), #world:find("Pickup") })
    assert.same({}, ada:screens())
  end)

  it("spills without the tag", function()
    open(ada, world:spawn("chest:chest"))
    assert.equal(3, #world:find("Pickup"))
    assert.same({}, ada:screens())
  end)
end)
