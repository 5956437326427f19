local function times_told(pattern)
  local count = 0
  for _, event in ipairs(world:events("announce")) do
    count = count + (event.message:find(pattern) and 1 or 0)
  end
  return count
end

local function play_out()
  while not world.finished and world.time < 90 do
    world:advance(1)
  end
  assert.equal(3, times_told("^Wave"))
  assert.equal(18, times_told("slays"))
  assert.equal(1, times_told("glade is clear"))
end

for seed = 1, 10 do
  describe("a hunt on seed " .. seed, function()
    use_world({ experience = "hunt", seed = seed })

    it("ends with chests open and heroes armed", function()
      play_out()
      assert.is_true(times_told("opens a chest") >= 2)
      local worn = 0
      for _, hero in ipairs(world:find("Hero")) do
        worn = worn + #hero:equipment()
      end
      assert.is_true(worn >= 3)
    end)
  end)
end

describe("a hunt", function()
  use_world({ experience = "hunt" })

  it("leaves the chests shut during the first wave, and the last one for good", function()
    while #world:find("Monster") > 0 or world.time < 5 do
      assert.equal(4, #world:find("Chest.Closed"))
      world:advance(0.5)
    end
    play_out()
    world:advance(20)
    assert.equal(1, #world:find("Chest.Closed"))
  end)

  it("goes on through a reload of each feature", function()
    for _, feature in ipairs({ "hunt", "chest", "weapons", "monsters", "gear", "supplies", "bots", "hero", "hunt" }) do
      world:advance(2)
      assert.is_true(world:reload(feature, {}))
    end
    play_out()
    assert.equal(3, #world:players())
  end)
end)
