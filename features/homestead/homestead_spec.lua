local function play_out()
  while not world.finished and world.time < 60 do
    world:advance(1)
  end
  assert.is_true(world.finished)
  local built = {}
  for _, piece in ipairs(world:find("Structure")) do
    assert.equal(world:players()[1], piece.owner)
    table.insert(built, piece.definition:match(":(.*)"))
  end
  assert.same({ "foundation", "wall", "wall", "wall", "doorway", "roof", "lamp" }, built)
  assert.is_true(#world:find("Tree") < 12)
end

for seed = 1, 5 do
  describe("a homestead on seed " .. seed, function()
    use_world({ experience = "homestead", seed = seed })

    it("ends with a hut of gathered wood", play_out)
  end)
end

describe("a homestead", function()
  use_world({ experience = "homestead" })

  it("goes on through a reload every second", function()
    local features = { "homestead", "building", "banner", "hero" }
    for second = 1, 60 do
      if not world.finished then
        assert.is_true(world:reload(features[second % #features + 1], {}))
        world:advance(1)
      end
    end
    play_out()
    assert.equal(1, #world:players())
  end)

  it("is built although a wall stands between the settler and its plot", function()
    world:add_box({ position = vec3(-650, 0, 150), size = vec3(20, 800, 300) })
    play_out()
  end)

  it("goes on after the hut for someone who has joined", function()
    world:join("Ada")
    world:advance(60)
    local told = world:events("announce")
    assert.equal("Wren steps outside: the hut is finished", told[#told].message)
    assert.is_false(world.finished)
  end)

  it("grows its trees again, through a reload, but not inside a building", function()
    play_out()
    local foundation
    for number = 1, 12 do
      local place = vec3(number % 2 == 0 and 1000 or 1400, 0, 10):rotated(30 * number)
      if not foundation and #world:near(place, 50, "Tree") == 0 then
        foundation = assert(world:place("building:foundation", { position = place }))
      end
    end
    assert.is_true(world:reload("homestead", {}))
    world:advance(60)
    assert.equal(11, #world:find("Tree"))
    foundation:destroy()
    world:advance(60)
    assert.equal(12, #world:find("Tree"))
  end)

  it("spares a hero whose player is away", function()
    local ada = world:join_as_client("Ada")
    world:set_away(ada, true)
    assert.equal(0, world:feature("combat").deal_damage(ada.pawn, 1000))
    world:set_away(ada, false)
    assert.equal(10, world:feature("combat").deal_damage(ada.pawn, 10))
  end)

  for _, status in ipairs({ "statuses:stun", "statuses:sleep" }) do
    it("is built after " .. status .. " has cancelled a preview", function()
      local hero = world:players()[1].pawn
      while not hero:preview() and world.time < 60 do
        world:step()
      end
      assert.is_true(hero:is_active("building:build"))
      hero:apply(status)
      assert.is_nil(hero:preview())
      play_out()
    end)
  end
end)
