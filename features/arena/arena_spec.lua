local function kill(victim, killer)
  world:feature("combat").deal_damage(victim.pawn, 1000, killer and killer.pawn)
end

local function score(player)
  return world:feature("arena").score(player)
end

for seed = 1, 3 do
  describe("the arena on seed " .. seed, function()
    use_world({ experience = "arena", seed = seed })

    it("keeps every bot fighting inside the walls", function()
      world:advance(60)
      assert.is_false(world.finished)
      assert.equal(4, #world:players())
      for _, player in ipairs(world:players()) do
        assert.is_true(score(player).kills + score(player).deaths >= 4)
        assert.is_true(math.max(math.abs(player.pawn.position.x), math.abs(player.pawn.position.y)) < 1200)
      end
    end)
  end)
end

describe("a reload of the arena", function()
  use_world({ experience = "arena" })

  it("keeps the bots and the scores, and counts each kill once", function()
    local players = world:players()
    kill(players[1], players[2])
    assert.is_true(world:reload("arena", { ["map.lua"] = 'define.map("courtyard", {})' }))
    kill(players[3], players[2])
    assert.same(players, world:players())
    assert.same({ kills = 2, deaths = 0 }, score(players[2]))
    world:advance(3)
    assert.equal(100, players[1].pawn:get("Health"))
  end)
end)

describe("a match between people", function()
  use_world({ experience = "arena", args = { bots = 0, kill_limit = 2 } })

  local host, guest

  before_each(function()
    host, guest = world:join("Host"), world:join("Guest")
  end)

  it("starts their heroes apart", function()
    assert.equal("hero:hero", host.pawn.definition)
    assert.near(2000, host.pawn.position:distance(guest.pawn.position), 1)
  end)

  it("scores and tells a kill", function()
    kill(guest, host)
    assert.same({ kills = 1, deaths = 0 }, score(host))
    assert.same({ kills = 0, deaths = 1 }, score(guest))
    assert.equal("Host defeats Guest", world:events("announce")[1].message)
  end)

  it("gives no kill for one's own death", function()
    kill(guest)
    assert.same({ kills = 0, deaths = 1 }, score(guest))
  end)

  it("ends at the kill limit", function()
    kill(guest, host)
    world:advance(3)
    assert.is_false(world.finished)
    kill(guest, host)
    assert.is_true(world.finished)
  end)

  it("has one winner, whoever kills after that", function()
    for _ = 1, 3 do
      kill(guest, host)
      kill(host, guest)
      world:advance(3)
    end
    local winners = {}
    for _, event in ipairs(world:events("announce")) do
      winners[#winners + 1] = event.message:match("(.*) wins")
    end
    assert.same({ "Host" }, winners)
    assert.same({ kills = 2, deaths = 1 }, score(host))
  end)
end)

describe("a duel of bots", function()
  it("always ends, and is fair: each wins between 40% and 60%", function()
    local duels = sweep({ experience = "arena", runs = 200, seconds = 60, args = { bots = 2, kill_limit = 1 } })
    local wren, magpie = duels.metrics["kills.Wren"].mean, duels.metrics["kills.Magpie"].mean
    assert.equal(0, duels.timed_out)
    assert.near(0.5, wren / (wren + magpie), 0.1)
  end)
end)
