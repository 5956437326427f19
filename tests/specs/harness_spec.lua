define.tags({ "Event.Chosen" })
define.pawn("dummy", {})

local function announcing(text)
  return ("return { actions = { action.run(function() world:announce(%q) end) } }"):format(text)
end

local function announced()
  local messages = {}
  for _, event in ipairs(world:events("announce")) do
    table.insert(messages, event.message)
  end
  return messages
end

describe("send_input", function()
  it("is read on the next tick", function()
    world:spawn("dummy"):send_input("Event.Chosen", { slot = 2 })
    assert.same({}, world:events("event"))
    world:step()
    assert.equal(2, world:events("event")[1].payload.slot)
  end)
end)

describe("world:console", function()
  it("has the entities as globals, and keeps its own", function()
    assert.same({}, world:console("who = me", { me = world:spawn("dummy"), it = false }))
    assert.same({ '"dummy"', "nil" }, world:console("who.name, it"))
  end)

  it("returns an error, which is no fault", function()
    local results, message = world:console("error('oops')")
    assert.is_nil(results)
    assert.matches("oops", message)
  end)
end)

describe("world:console inside a feature", function()
  local function bank(rate)
    return {
      ["feature.lua"] = [[
        local state = define.state({ coins = 1 })
        local rules = require("rules")
        it = "its own"
        define.pawn("clerk")
        return { exports = { rate = function() return rules.rate end, own = function() return it, me, typed end } }
      ]],
      ["rules.lua"] = "return { rate = " .. rate .. " }",
    }
  end
  use_world({ features = { "bank" }, files = { bank = bank(2) } })

  local function inside(line, entities)
    return assert(world:console(line, entities, "bank"))
  end

  it("has its state, its very modules and its bare names", function()
    inside("state.coins = state.coins + 1; require('rules').rate = 5")
    assert.same({ "{ coins = 2 }", '"bank:clerk"' }, inside("state, world:spawn('clerk').definition"))
    assert.equal(5, world:feature("bank").rate())
  end)

  it("shares its globals, and leaves none of the console's behind", function()
    local clerk = world:spawn("bank:clerk")
    inside("typed = me.id + it.id", { me = clerk, it = clerk })
    local it, me, typed = world:feature("bank").own()
    assert.same({ "its own", nil, 2 * clerk.id }, { it, me, typed })
    assert.same({ "nil" }, world:console("typed"))
  end)

  it("takes no serial number for a result", function()
    inside("{ print }, print")
    assert.same({ '"table: #1"' }, inside("tostring({})"))
  end)

  it("follows a reload", function()
    inside("typed, state.coins = 1, 7")
    assert.is_true(world:reload("bank", bank(3)))
    assert.same({ "3", "7", "nil" }, inside("require('rules').rate, state.coins, typed"))
  end)

  it("refuses one that is unknown or off", function()
    assert.matches("no such feature", select(2, world:console("1", nil, "bnak")))
    world:deactivate_feature("bank")
    assert.matches("not active", select(2, world:console("1", nil, "bank")))
  end)
end)

describe("files", function()
  use_world({
    features = { "one", "two" },
    seed = "18446744073709551615",
    files = {
      one = { ["feature.lua"] = announcing("one") },
      two = { ["feature.lua"] = announcing("two") },
      jump = { ["feature.lua"] = false },
    },
  })

  it("install and remove features", function()
    assert.same({ "one", "two" }, announced())
    assert.error_matches(function()
      world:activate_feature("jump")
    end, "not installed")
  end)

  it("of several features reload together", function()
    assert.is_true(world:reload({
      one = { ["feature.lua"] = announcing("three") },
      two = { ["feature.lua"] = announcing("four") },
    }))
    assert.same({ "one", "two", "three", "four" }, announced())
  end)
end)
