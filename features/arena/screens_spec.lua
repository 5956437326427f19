use_world({ experience = "arena", args = { bots = 0, kill_limit = 2 } })

local ada, bo, cy

local function kill(victim, killer)
  world:feature("combat").deal_damage(victim.pawn, 1000, killer and killer.pawn)
end

local function tap(player, key)
  player:key_down(key)
  player:key_up(key)
  world:step()
end

before_each(function()
  ada, bo, cy = world:join("Ada"), world:join("Bo"), world:join("Cy")
end)

describe("the scoreboard", function()
  it("opens and closes with P, for that player alone, even a dead one", function()
    kill(ada)
    tap(ada, "P")
    assert.truthy(ada:screen("scoreboard"))
    assert.is_nil(bo:screen("scoreboard"))
    tap(ada, "P")
    assert.is_nil(ada:screen("scoreboard"))
  end)

  it("ranks by most kills, then fewest deaths, then who came first", function()
    local di = world:join("Di")
    tap(ada, "P")
    kill(ada, di)
    local rows = { { 1, "Di", 1, 0 }, { 2, "Bo", 0, 0 }, { 3, "Cy", 0, 0 }, { 4, "Ada", 0, 1 } }
    assert.same(rows, ada:screen("scoreboard").rows)
  end)

  it("drops a player who leaves", function()
    tap(ada, "P")
    kill(cy, bo)
    bo:destroy()
    assert.same({ { 1, "Ada", 0, 0 }, { 2, "Cy", 0, 1 } }, ada:screen("scoreboard").rows)
  end)
end)

describe("the result", function()
  local final = { { 1, "Bo", 2, 0 }, { 2, "Ada", 0, 1 }, { 3, "Cy", 0, 1 } }

  local function win()
    kill(ada, bo)
    assert.is_nil(ada:screen("result"))
    kill(cy, bo)
  end

  local function expect_result(player)
    local tree = player:screen("result")
    assert.matches("Bo wins$", tree[1].text)
    assert.same(final, tree[2].rows)
  end

  it("is shown to everyone but the bots, in place of the scoreboard", function()
    tap(ada, "P")
    cy:add_tag("Bot")
    win()
    expect_result(ada)
    expect_result(bo)
    assert.is_nil(cy:screen("result"))
    assert.is_nil(ada:screen("scoreboard"))
  end)

  it("is the same for one who joins after the winner has left", function()
    win()
    bo:destroy()
    expect_result(world:join("Di"))
  end)

  it("stays closed once it is closed, even across a reload", function()
    win()
    ada:close("result")
    world:step()
    assert.is_true(world:reload("arena", {}))
    assert.is_nil(ada:screen("result"))
    expect_result(bo)
  end)
end)
