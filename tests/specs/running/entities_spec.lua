local heard, on_spawn, on_destroy, credited
define.tags({ "Monster", "Angry", "Marked" })
define.attributes("stats", { Health = 100 })
define.effect(
  "anger",
  { duration = "infinite", grants_tags = { "Angry" }, modifiers = { { attribute = "Health", add = 5 } } }
)
define.effect("poison", { duration = 2 })
define.effect("hit", {
  execute = function(ctx)
    credited = ctx.source:last_seen()
  end,
})
define.component("mind", { fields = { mood = "sour" } })
define.item("fang")
define.pawn(
  "rat",
  { tags = { "Monster" }, attributes = { "stats" }, components = { mind = {} }, size = vec3(40, 20, 10) }
)
define.pawn("dummy", {})

local function describe_fully(entity)
  return ("%s %s %s"):format(entity:get("Health"), tostring(entity:has_tag("Angry")), entity:component("mind").mood)
end

before_each(function()
  heard, on_spawn, on_destroy, credited = {}, nil, nil, nil
end)

describe("on_spawn and on_destroy", function()
  it("find an entity with all its gifts", function()
    world:spawn("dummy"):destroy()
    local rat = world:spawn("rat")
    rat:destroy()
    rat:destroy()
    assert.same({ "spawn 105 true sour", "destroy 105 true sour" }, heard)
  end)

  it("let the handler drop what the entity holds", function()
    function on_destroy(entity)
      entity:drop_all()
    end
    local rat = world:spawn("rat")
    rat:give("fang")
    rat:destroy()
    assert.equal(1, world:find("Pickup")[1]:count("fang"))
  end)

  it("hear of players too, and of a pawn while it still has its player", function()
    local player = world:join("Ann")
    local had_player
    function on_destroy(entity)
      had_player = entity.player == player
    end
    player:spawn("rat")
    player:destroy()
    assert.is_true(had_player)
    assert.equal("player Ann", heard[1])
  end)

  it("may destroy the entity", function()
    function on_spawn(entity)
      entity:destroy()
    end
    on_destroy = on_spawn
    assert.is_false(world:spawn("rat").exists)
    assert.equal(2, #heard)
  end)

  it("are stopped if they spawn without end", function()
    function on_spawn()
      world:spawn("rat")
      world:spawn("rat")
    end
    world:spawn("rat")
    assert.matches("nested more than", world:take_faults()[1].message)
  end)
end)

describe("entity.size", function()
  it("is its box", function()
    assert.equal(vec3(40, 20, 10), world:spawn("rat").size)
    assert.equal(vec3(70, 70, 180), world:spawn("dummy").size)
  end)
end)

describe("last_seen", function()
  local rat, victim, player, expected
  before_each(function()
    player = world:join("Ann")
    rat = player:spawn("rat", { position = vec3(1, 2, 0) })
    victim = world:spawn("dummy")
    expected = {
      name = "Ann",
      definition = "spec:rat",
      player = player,
      position = vec3(1, 2, 0),
      tags = { "Angry", "Monster", "Pawn" },
      attributes = { Health = 105 },
    }
  end)

  it("describes an entity that exists", function()
    assert.same(expected, rat:last_seen())
  end)

  it("describes a destroyed one only while an effect names it as its source", function()
    victim:apply("poison", { source = rat })
    rat:destroy()
    assert.same(expected, rat:last_seen())
    world:advance(2)
    assert.is_nil(rat:last_seen())
  end)

  it("serves an instant effect that lands after its source has gone", function()
    rat:destroy()
    victim:apply("hit", { source = rat })
    assert.same(expected, credited)
    assert.is_nil(rat:last_seen())
  end)

  it("outlasts any number of other destructions #slow", function()
    local unnamed = world:spawn("dummy")
    victim:apply("poison", { source = rat, duration = "infinite" })
    rat:destroy()
    unnamed:destroy()
    for _ = 1, 26 do
      world:run(function()
        for _ = 1, 500 do
          world:spawn("dummy"):destroy()
        end
      end)
      world:step(1)
    end
    assert.same(expected, rat:last_seen())
    victim:apply("poison", { source = unnamed })
    assert.is_nil(unnamed:last_seen())
  end)
end)

return {
  actions = {
    action.on_spawn(function(entity)
      table.insert(heard, "spawn " .. describe_fully(entity))
      return on_spawn and on_spawn(entity)
    end, { to = "Monster" }),
    action.on_destroy(function(entity)
      table.insert(heard, "destroy " .. describe_fully(entity))
      return on_destroy and on_destroy(entity)
    end, { to = "Monster" }),
    action.on_spawn(function(entity)
      if not entity.definition then
        table.insert(heard, "player " .. entity.name)
      end
    end),
    action.grant_abilities({ to = "Monster", effects = { "anger" } }),
  },
}
