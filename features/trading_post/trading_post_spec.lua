local coin = "trading_post:coin"

define.tags({ "Item.Pelt" })
local rope = define.item("rope", { name = "Rope" })
local pelt = define.item("pelt", { name = "Pelt", tags = { "Item.Pelt" }, max_stack = 5 })
local coat = define.item("coat", {
  tags = { "Item.Pelt" },
  fragments = { equippable = { slot = "body" }, stats = { affixes = { { name = "Warm" } } } },
})

define.pawn(
  "smith",
  { based_on = "trading_post:trader", components = { ["trading_post:stall"] = { greeting = "Hi." } } }
)
define.pawn("pauper", { based_on = "hero:hero", components = { ["lyrebird:inventory"] = { capacity = 1 } } })

local last_rope = define.trade_ware("last_rope", { trader = "smith", item = rope, price = 10, stock = 1 })
local any_pelt = define.trade_ware("any_pelt", { trader = "smith", item = pelt, price = 4 })
local not_here = define.trade_ware("not_here", { trader = "trader", item = rope, price = 1 })
define.trade_bid("pelts", { trader = "smith", tag = "Item.Pelt", price = 3, per_affix = 2 })
local forge = define.trade_topic("forge", { trader = "smith", question = "Hot?", answer = "Very." })
local why = define.trade_topic("why", { trader = "smith", after = "forge", question = "Why?", answer = "Fire." })

local smith

local function click(player, screen, ...)
  for _, key in ipairs({ ... }) do
    player:click(screen, key)
  end
  world:step()
end

local function approach(name, pawn)
  local player = world:join(name)
  player:spawn(pawn or "hero:hero", { position = vec3(0, 100 * #world:players(), 0) })
  smith:send("Event.Interact", { source = player.pawn })
  return player
end

local function customer(name, coins, pawn)
  local player = approach(name, pawn)
  if coins > 0 then
    player.pawn:give(coin, coins)
  end
  click(player, "dialogue", "shop")
  return player
end

local function warning(player)
  for _, node in ipairs(player:screen("shop")) do
    if node.key == "warning" then
      return node.text
    end
  end
end

before_each(function()
  smith = world:spawn("smith", { position = vec3(200, 0, 0) })
end)

describe("a dialogue", function()
  local function words(player)
    return player:screen("dialogue")[1].text
  end

  it("follows its branches, for each player apart", function()
    local ada, bo = approach("Ada"), approach("Bo")
    click(ada, "dialogue", why)
    assert.equal("Hi.", words(ada))
    click(ada, "dialogue", forge, why)
    assert.same({ "Fire.", "Hi." }, { words(ada), words(bo) })
    click(ada, "dialogue", "back")
    assert.equal("Hi.", words(ada))
  end)

  it("leads to the shop and back, and ends", function()
    local ada = customer("Ada", 0)
    assert.same({ "trading_post:shop" }, ada:screens())
    click(ada, "shop", "talk")
    assert.same({ "trading_post:dialogue" }, ada:screens())
    click(ada, "dialogue", "leave")
    assert.same({}, ada:screens())
  end)

  it("is not for bots", function()
    local bot = world:join("Wren")
    bot:add_tag("Bot")
    smith:send("Event.Interact", { source = bot:spawn("hero:hero", { position = vec3() }) })
    assert.same({}, bot:screens())
  end)
end)

describe("buying", function()
  it("goes on while the coins last, and only for this trader's wares", function()
    local ada = customer("Ada", 9)
    click(ada, "shop", last_rope, not_here, any_pelt, any_pelt, any_pelt)
    assert.same({ 1, 2, 0 }, { ada.pawn:count(coin), ada.pawn:count(pelt), ada.pawn:count(rope) })
  end)

  it("sells the last one once, even across a reload", function()
    local ada, bo = customer("Ada", 30), customer("Bo", 30)
    ada:click("shop", last_rope)
    click(bo, "shop", last_rope)
    assert.is_true(world:reload("trading_post", {}))
    click(ada, "shop", last_rope)
    assert.same({ 20, 1 }, { ada.pawn:count(coin), ada.pawn:count(rope) })
    assert.same({ 30, 0 }, { bo.pawn:count(coin), bo.pawn:count(rope) })
  end)

  it("costs neither coins nor stock when the bag is full", function()
    local ada = customer("Ada", 11, "pauper")
    click(ada, "shop", last_rope)
    assert.equal(11, ada.pawn:count(coin))
    assert.matches("bag is full", warning(ada))
    ada.pawn:take(coin, 1)
    click(ada, "shop", last_rope)
    assert.equal(1, ada.pawn:count(rope))
    assert.is_nil(warning(ada))
  end)

  it("is refused from afar, before the shop has closed", function()
    local ada = customer("Ada", 30)
    ada.pawn.position = vec3(-600, 0, 0)
    click(ada, "shop", last_rope)
    assert.equal(30, ada.pawn:count(coin))
    world:advance(0.25)
    assert.same({}, ada:screens())
  end)
end)

describe("selling", function()
  local function sell(player, stack)
    click(player, "shop", "sell " .. stack.key)
  end

  it("pays for one of a stack, and more for an affix", function()
    local ada = customer("Ada", 0)
    sell(ada, select(2, ada.pawn:give(pelt, 2)))
    assert.same({ 3, 1 }, { ada.pawn:count(coin), ada.pawn:count(pelt) })
    sell(ada, select(2, ada.pawn:give(coat, 1, { affixes = { "Warm" } })))
    assert.same({ 8, 0 }, { ada.pawn:count(coin), ada.pawn:count(coat) })
  end)

  it("leaves what is worn, and what has no bid", function()
    local ada = customer("Ada", 0)
    local _, worn = ada.pawn:give(coat)
    ada.pawn:equip(worn)
    sell(ada, worn)
    sell(ada, select(2, ada.pawn:give(rope)))
    assert.same({ 0, 2 }, { ada.pawn:count(coin), #ada.pawn:items() })
  end)

  it("takes nothing when the coins do not fit", function()
    local ada = customer("Ada", 0, "pauper")
    sell(ada, select(2, ada.pawn:give(pelt, 2)))
    assert.same({ 0, 2 }, { ada.pawn:count(coin), ada.pawn:count(pelt) })
    assert.matches("bag is full", warning(ada))
  end)
end)
