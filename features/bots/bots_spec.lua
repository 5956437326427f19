define.map("divided", {
  boxes = { { position = vec3(0, 0, 150), size = vec3(100, 1200, 300) } },
  spawn_points = { vec3(-400, 0, 0) },
})
define.experience("practice", { pawn = "hero:hero", map = "divided", max_players = 10 })

define.pawn("turret", { tags = { "Hero", "Combatant" }, ability_sets = { "hero:basics" } })
define.item("coin")
define.pickup("purse", { item = "coin" })
define.errand("collect", { seek = "Pickup" })

use_world({ experience = "practice" })

describe("bots", function()
  local bots

  before_each(function()
    bots = world:feature("bots")
  end)

  it("fill up to a count, and no further than the world allows", function()
    assert.equal(3, bots.fill(3))
    assert.equal(3, bots.fill(3))
    assert.equal(10, bots.fill(50))
    assert.equal("Wren", world:players()[1].name)
    assert.equal("Bot 10", world:players()[10].name)
    assert.equal("full", select(2, bots.add()))
  end)

  it("go round a wall to kill an enemy, and then stand still", function()
    local enemy = world:spawn("hero:hero", { position = vec3(400, 0, 0) })
    local bot = bots.add()
    world:advance(15)
    assert.is_true(enemy:has_tag("State.Dead"))
    local position = bot.pawn.position
    world:advance(1)
    assert.equal(position, bot.pawn.position)
  end)

  it("fight on with their next pawn", function()
    local bot = bots.add()
    world:feature("combat").deal_damage(bot.pawn, 100)
    local enemy = world:spawn("hero:hero", { position = vec3(-800, 0, 0) })
    world:advance(3)
    assert.equal(100, enemy:get("Health"))
    world:advance(5)
    assert.is_true(enemy:get("Health") < 100)
  end)

  it("fight from the spot with a pawn that cannot walk", function()
    local enemy = world:spawn("hero:hero", { position = vec3(-1000, 0, 0) })
    bots.add():spawn("turret", { position = vec3(-800, 0, 0) })
    world:advance(3)
    assert.is_true(enemy:get("Health") < 100)
  end)

  it("leave a person's hero alone", function()
    local person = world:join("Visitor")
    local start = person.pawn.position
    local bot = bots.add()
    world:advance(2)
    assert.equal(start, person.pawn.position)
    assert.equal(100, bot.pawn:get("Health"))
    assert.same({ bot }, world:find("Bot"))
  end)

  it("run an errand only once no enemy is near", function()
    local enemy = world:spawn("hero:hero", { position = vec3(-550, 0, 0) })
    world:spawn_pickup("purse", { position = vec3(-400, 700, 0) })
    local bot = bots.add()
    world:advance(2)
    assert.equal(0, bot.pawn:count("coin"))
    enemy:destroy()
    world:advance(3)
    assert.equal(1, bot.pawn:count("coin"))
  end)

  it("can leave in the middle of a fight", function()
    bots.fill(2)
    world:advance(1)
    world:players()[1]:destroy()
    world:advance(1)
    assert.equal(1, #world:find("Hero"))
    assert.equal("Heron", bots.add().name)
  end)

  it("follow the tactics that a reload brings", function()
    local enemy = world:spawn("hero:hero", { position = vec3(-1500, 0, 0) })
    local bot = bots.add()
    assert.is_true(world:reload("bots", {
      ["tactics.lua"] = 'define.tactic("rush", { ability = "hero:dash", input = "InputTag.Dash" })',
    }))
    world:advance(5)
    assert.is_true(bot.pawn.position:distance(enemy.position) < 1000)
    assert.is_true(bot.pawn:get("Stamina") < 70)
    assert.equal(100, enemy:get("Health"))
    assert.equal(1, bots.fill(1))
  end)
end)
