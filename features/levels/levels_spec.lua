use_world({ features = { "statuses" } })
define.pawn("fighter", { tags = { "Combatant" } })

describe("levels", function()
  local hurt, player

  before_each(function()
    hurt, player = world:feature("combat").deal_damage, world:join("Ann")
    player:spawn("fighter")
  end)

  it("come of kills, and give health", function()
    hurt(world:spawn("fighter"), 1000, player.pawn)
    assert.same({ 100, 2, 110 }, { player:get("Experience"), player:get("Level"), player.pawn:get("MaxHealth") })
  end)

  it("outlast death", function()
    player:set_base("Experience", 300)
    local first = player.pawn
    hurt(first, 1000)
    world:advance(5)
    assert.not_equal(first, player.pawn)
    assert.same({ 300, 3, 120 }, { player:get("Experience"), player:get("Level"), player.pawn:get("Health") })
  end)

  it("credit a burn whose caster has gone", function()
    local victim = world:spawn("fighter", { base = { Health = 1 } })
    victim:apply("statuses:burn", { source = player.pawn })
    player.pawn:destroy()
    world:advance(1)
    assert.equal(100, player:get("Experience"))
  end)

  it("are told one by one, and stop at 20", function()
    player:set_base("Experience", 1e9)
    assert.equal(20, player:get("Level"))
    assert.equal(19, #world:events("event"))
  end)
end)
