use_world({ experience = "market" })

local function join(name, data, version)
  return world:join(name, { profiles = { purse = data }, versions = { purse = version } })
end

local function heard()
  return world:feature("purse").heard()
end

local function redefine(arguments)
  local text = 'define.pawn("hero") define.experience("market", { pawn = "hero" }) define.profile(%s) return {}'
  return world:reload("purse", { ["feature.lua"] = text:format(arguments) })
end

local function fault()
  local faults = world:take_faults()
  assert.equal(1, #faults)
  return faults[1].message
end

describe("a profile", function()
  it("starts as the defaults, apart from every other player's", function()
    local ada, bo = world:join("Ada"), world:join("Bo")
    ada:profile().gifts.axe = true
    assert.same({ gold = 0, gifts = { sword = true }, title = false }, bo:profile())
    assert.equal(ada:profile(), ada.pawn:profile())
    assert.is_nil(ada.account)
  end)

  it("comes with the join, and gets the keys that it lacks", function()
    assert.same({ gold = 5, gifts = {}, title = false }, join("Ada", { gold = 5, gifts = {} }):profile())
    assert.equal(6, world:join_as_client("Bo", "bo", { profiles = { purse = { gold = 6 } } }):profile().gold)
  end)

  it("is migrated on joining", function()
    assert.same({ gold = 7, gifts = { sword = true }, title = false }, join("Ada", { coins = 7 }, 1):profile())
  end)

  it("refuses the join if it is too new, or cannot be migrated", function()
    local function as_client(data, version)
      return world:join_as_client("Ada", "ada", { profiles = { purse = data }, versions = { purse = version } })
    end
    assert.same({ nil, "profile" }, { as_client({}, 3) })
    assert.matches("has version 3, and the feature has version 2", fault())
    assert.same({ nil, "profile" }, { as_client({}, 1) })
    assert.matches("no coins", fault())
    assert.same({}, world:players())
  end)

  it("can be read by a spec after its player has left, and no longer be changed", function()
    local ada = join("Ada", { gold = 5 })
    local held = ada:profile()
    ada:destroy()
    assert.same({ 5, "left" }, { ada:profile().gold, ada:profile().last })
    assert.error_matches(function()
      held.gold = 6
    end, "cannot change the profile: .* is destroyed")
  end)

  it("is replaced when its player is behind, even for a script that holds it", function()
    local ada = join("Ada", { gold = 5 })
    local held = ada:profile()
    assert.is_true(world:catch_up(ada, { profiles = { purse = { gold = 9 } } }))
    assert.equal(9, held.gold)
    assert.same({ "Ada joined", "Ada was behind" }, heard())

    assert.same({ nil, "profile" }, { world:catch_up(ada, { profiles = { purse = {} }, versions = { purse = 3 } }) })
    assert.matches("cannot be migrated back", fault())
    assert.equal(9, held.gold)
  end)

  it("shows in the console", function()
    assert.same({ "5" }, world:console('ada:profile("purse").gold', { ada = join("Ada", { gold = 5 }) }))
  end)

  it("is only a player's, and only its feature's", function()
    assert.error_matches(function()
      world:spawn("hero"):profile()
    end, "is not a player")
    assert.error_matches(function()
      world:feature("purse").peek(world:join("Ada"), "other")
    end, "a profile is its feature's own")
  end)

  for problem, options in pairs({
    ['"purs", which is no active feature; did you mean "purse"'] = { profiles = { purs = {} } },
    ["profiles.purse must be a table"] = { profiles = { purse = 5 } },
    ["versions.purse has no data"] = { versions = { purse = 1 } },
    ["versions.purse must be a whole number"] = { profiles = { purse = {} }, versions = { purse = 1.5 } },
    ['did you mean "profiles"'] = { profile = { purse = {} } },
  }) do
    it("that a spec gets wrong says " .. problem, function()
      assert.error_matches(function()
        world:join("Ada", options)
      end, problem)
    end)
  end
end)

describe("a reload", function()
  it("adds new keys, and neither changes a value nor brings back one that was removed", function()
    local ada = world:join("Ada")
    local gifts = ada:profile().gifts
    gifts.sword = nil
    assert(redefine("{ gold = 100, gifts = { sword = true, axe = true }, wins = 0 }, { version = 2 }"))
    assert.same({ gold = 0, gifts = { axe = true }, title = false, wins = 0 }, ada:profile())
    assert.equal(gifts, ada:profile().gifts)
    assert.equal(100, world:join("Bo"):profile().gold)
  end)

  it("migrates every player, or is refused", function()
    local ada, bo = join("Ada", { gold = 5 }), join("Bo", { gold = "much" })
    local next_version = "{}, { version = 3, migrate = function(old) return { cents = 100 * old.gold } end }"
    assert.is_nil((redefine(next_version)))
    assert.equal(5, ada:profile().gold)

    bo:profile().gold = 1
    assert(redefine(next_version))
    assert.same({ { cents = 500 }, { cents = 100 } }, { ada:profile(), bo:profile() })
  end)
end)

describe("a trade that a profile cannot hold", function()
  local ada, bo

  before_each(function()
    ada, bo = join("Ada", { gold = 5 }), world:join("Bo")
    ada:send("Event.Pay", { to = bo, gold = 1 })
    world:step()
  end)

  local function try(receipt)
    ada:send("Event.Pay", { to = bo, gold = 2, receipt = receipt })
    world:step()
    assert.same({ 4, 1 }, { ada:profile().gold, bo:profile().gold })
    assert.is_nil(bo:profile().receipt)
    return fault()
  end

  it("is undone for an entity", function()
    assert.matches("profile.receipt.from is a live entity", try({ from = ada }))
  end)

  it("is undone for an entity as a key", function()
    assert.matches("profile.receipt has a live entity as a key", try({ [ada] = true }))
  end)

  it("is undone for its size", function()
    assert.matches("profile.receipt takes the profile past its limit of 256 KiB", try(("x"):rep(256 * 1024)))
  end)

  it("is left to a script that catches the error", function()
    local profile = ada:profile()
    profile.gold = 50
    for problem, value in pairs({ ["only finite numbers"] = 0 / 0, ["holds itself"] = profile, ["live entity"] = bo }) do
      assert.error_matches(function()
        profile.gifts.odd = value
      end, "profile.gifts.odd .*" .. problem)
    end
    world:step()
    assert.same({ gold = 50, gifts = { sword = true }, title = false }, profile)
  end)
end)

describe("a stay", function()
  it("ends once, and another begins on coming back", function()
    local ada = world:join_as_client("Ada")
    world:set_away(ada, true)
    world:set_away(ada, true)
    world:set_away(ada, false)
    world:set_away(ada, true)
    ada:destroy()
    assert.same({ "Ada joined", "Ada away", "Ada away" }, heard())
  end)

  it("ends as the server stops, or as another game takes its place", function()
    local ada = world:join_as_client("Ada")
    world:sign_off(ada, "replaced")
    world:set_away(ada, false)
    world:sign_off(ada)
    world:set_away(ada, true)
    assert.same({ "Ada joined", "Ada replaced", "Ada stopped" }, heard())
  end)

  it("ends with the game, for those who are present", function()
    local ada, bo = world:join("Ada"), world:join_as_client("Bo")
    world:set_away(bo, true)
    world:finish()
    world:step(2)
    ada:destroy()
    assert.same({ "Ada joined", "Bo joined", "Bo away", "Ada finished" }, heard())
  end)
end)
