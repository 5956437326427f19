use_world({ experience = "hunt:hunt", args = { bots = 0, waves = 0 } })

local coin = "trading_post:coin"
local ada, hero

local function click(screen, key)
  ada:click(screen, key)
  world:step()
end

local function tap(key)
  ada:key_down(key)
  ada:key_up(key)
  world:step()
end

-- Stands before a thing, on the side of the glade's centre, and presses E.
local function use(thing)
  hero.position = thing.position - thing.position:normalized() * 180
  hero.yaw = thing.position:angles()
  tap("E")
end

local function shop()
  use(world:find("TradingPost")[1])
  click("trading_post:dialogue", "shop")
end

before_each(function()
  ada = world:join("Ada")
  hero = ada.pawn
end)

describe("the hunt's camp", function()
  it("has chests that open as containers, whose weapon goes into the hand and onto the quick bar", function()
    use(world:find("Chest")[1])
    click("loot_window:window", "all")
    local weapons, selected = hero:quick_bar()
    assert.is_true(weapons[selected].equipped)
  end)

  it("has chests that spill once loot_window is turned off", function()
    assert.is_true(world:deactivate_feature("loot_window"))
    local before = #world:find("Pickup")
    use(world:find("Chest")[1])
    assert.equal(before + 3, #world:find("Pickup"))
  end)

  it("buys a jewel, and sells a potion for the money", function()
    local _, ring = hero:give("gear:ring")
    shop()
    click("trading_post:shop", "sell " .. ring.key)
    click("trading_post:shop", "hunt_camp:potion")
    assert.same({ 0, 1, 7 }, { hero:count("gear:ring"), hero:count("supplies:health_potion"), hero:count(coin) })
  end)

  it("crafts a draught, which is drunk from the backpack", function()
    hero:give("supplies:health_potion")
    hero:give("supplies:mana_crystal")
    tap("C")
    click("recipe_book:book", "hunt_camp:draught")
    local speed = hero:get("Speed")
    hero:send("Event.Backpack.Item", { item = hero:items()[1] })
    assert.near(speed * 1.3, hero:get("Speed"), 1e-9)
    assert.equal(1, hero:count("swift_draught"))
  end)

  it("refuses a sheet with a misspelt item or heading", function()
    local function fault(sheet)
      return select(2, world:reload("hunt_camp", { ["recipes.csv"] = sheet }))
    end
    assert.matches('did you mean "gear:ring"', fault("ID,Makes,Ingredient 1\nx,gear:amulet,gear:rign"))
    assert.matches("the recipe x has nothing", fault("ID,Makes,Ingredients\nx,gear:amulet,gear:ring"))
  end)

  it("asks only for ingredients that goblins drop, and adds nothing to those", function()
    local odds = world:odds("monsters:monster")
    local recipes = world:definitions("book_recipe")
    assert.equal(5, #recipes)
    for _, recipe in ipairs(recipes) do
      for _, item in ipairs(recipe.ingredients) do
        assert.truthy(odds[item], item)
      end
    end
    assert.is_nil(odds["hunt_camp:swift_draught"])
    assert.is_nil(odds[coin])
  end)
end)

describe("a mod of the camp", function()
  local source = [[
    define.patch("trade_ware", "hunt_camp:amulet", { { path = "price", set = 20 } })
    define.patch("book_recipe", "hunt_camp:hauberk", { { path = "amounts.1", set = 3 } })
    define.trade_ware("ring", { trader = "hunt_camp:maud", item = "gear:ring", price = 40 })
    return { depends = { "hunt_camp" } }
  ]]
  use_world({ features = { "bargains" }, files = { bargains = { ["feature.lua"] = source } } })

  it("changes a price, adds a ware and changes a recipe", function()
    hero:give(coin, 60)
    shop()
    click("trading_post:shop", "hunt_camp:amulet")
    click("trading_post:shop", "bargains:ring")
    assert.same({ 0, 1, 1 }, { hero:count(coin), hero:count("gear:amulet"), hero:count("gear:ring") })

    hero:give("gear:jerkin", 4)
    tap("C")
    click("recipe_book:book", "hunt_camp:hauberk")
    assert.same({ 1, 1 }, { hero:count("gear:jerkin"), hero:count("gear:hauberk") })
  end)
end)
