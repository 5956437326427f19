local heard, price, started
local state = define.state({ count = 0 })
define.tags({ "Spell", "Busy", "Doomed", "GameplayCue.Flash", "Cooldown.Bolt" })
define.attributes("stats", { Mana = 100, Health = 100 })
define.pawn("mage", { attributes = { "stats" } })
define.camera_mode("far", {})
define.ability("bolt", { tags = { "Spell" }, cost = { Mana = 60 }, cooldown = 4, cooldown_tags = { "Cooldown.Bolt" } })
define.ability("dart", { cooldown = 4, charges = 3 })
define.ability("ritual", {
  tags = { "Spell" },
  cost = { Mana = 10 },
  cooldown = 2,
  commit = "manual",
  grants_tags = { "Busy" },
  activate = function(ctx)
    table.insert(heard, "body " .. ctx.level)
    wait(1)
    ctx:commit()
    table.insert(heard, "body " .. ctx.level)
  end,
  on_end = function()
    table.insert(heard, "on_end")
  end,
})
define.ability("fizzle", { tags = { "Spell" }, grants_tags = { "Doomed" }, interrupted_by = "Doomed" })
define.ability_set("school", { abilities = { "bolt", "dart" } })

local mage
before_each(function()
  heard, price, started = {}, nil, nil
  mage = world:spawn("mage")
end)

describe("adjust_cooldown", function()
  before_each(function()
    mage:grant("school")
  end)

  it("adds to the time until the next charge", function()
    mage:activate("bolt")
    mage:adjust_cooldown("bolt", 2)
    mage:adjust_cooldown("bolt", -5)
    assert.equal(1, mage:cooldown("bolt"))
    assert.matches("remaining 6 → 1 by .*abilities_spec.lua:%d+", mage:why_not("bolt")[1].message)
    world:advance(1)
    assert.is_false(mage:has_tag("Cooldown.Bolt"))
  end)

  it("returns just one charge if that leaves no time, and the next takes a whole cooldown", function()
    for _ = 1, 3 do
      mage:activate("dart")
    end
    world:advance(1)
    mage:adjust_cooldown("dart", -math.huge)
    world:advance(3.5)
    assert.equal(1, mage:charges("dart"))
    world:advance(0.5)
    assert.equal(2, mage:charges("dart"))
  end)

  it("does nothing with every charge there", function()
    mage:adjust_cooldown("bolt", 10)
    assert.is_true(mage:activate("bolt"))
  end)

  it("holds a huge time to the longest, and rejects NaN", function()
    mage:activate("bolt")
    mage:adjust_cooldown("bolt", math.huge)
    assert.equal(1e9, mage:cooldown("bolt"))
    assert.error_matches(function()
      mage:adjust_cooldown("bolt", 0 / 0)
    end, "is NaN")
  end)
end)

describe("the level of a grant", function()
  it("is nil without one, and the highest of several", function()
    assert.is_nil(mage:ability_level("bolt"))
    mage:grant("bolt", { level = 3 })
    mage:grant("bolt"):set_level(2)
    assert.equal(3, mage:ability_level("bolt"))
  end)

  it("changes for the next cast, and not for one in progress", function()
    local grant = mage:grant("ritual")
    mage:activate("ritual")
    assert.is_true(grant:set_level(5))
    world:advance(3)
    mage:activate("ritual")
    assert.same({ "body 1", "body 1", "body 5" }, { heard[2], heard[3], heard[7] })
  end)

  it("changes for each ability of a set", function()
    mage:grant("school"):set_level(2)
    assert.same({ 2, 2 }, { mage:ability_level("bolt"), mage:ability_level("dart") })
  end)

  it("must be finite, and does nothing once revoked", function()
    local grant = mage:grant("bolt")
    assert.error_matches(function()
      grant:set_level(0 / 0)
    end, "finite")
    grant:revoke()
    assert.is_false(grant:set_level(2))
  end)
end)

describe("the handler price", function()
  before_each(function()
    mage:grant("school"):set_level(2)
    mage:grant("ritual")
  end)

  it("changes the cost and the cooldown of the abilities that match", function()
    function price(owner, spec)
      assert(owner == mage and spec.ability == "spec:bolt" and spec.level == 2)
      spec.cost.Mana = spec.cost.Mana / 2
      spec.cooldown = spec.cooldown - 1
    end
    mage:activate("bolt")
    mage:activate("dart")
    assert.same({ 70, 3 }, { mage:get("Mana"), mage:cooldown("bolt") })
    assert.matches("cooldown 4 → 3 by .*abilities_spec.lua:%d+", mage:why_not("bolt")[1].message)
  end)

  it("counts for why_not, which names it", function()
    function price(_, spec)
      spec.cost.Mana = 150
    end
    local refusal = mage:why_not("bolt")[1]
    assert.matches("^it costs 150 Mana, .*; cost.Mana 60 → 150 by .*abilities_spec.lua:%d+$", refusal.message)
    assert.matches("abilities_spec.lua:%d+", refusal.at)
    assert.is_nil(mage:activate("bolt"))
  end)

  it("can move a cost to another attribute", function()
    function price(_, spec)
      spec.cost = { Health = spec.cost.Mana }
    end
    mage:activate("bolt")
    assert.same({ 100, 40 }, { mage:get("Mana"), mage:get("Health") })
  end)

  it("is asked again at a manual commit", function()
    function price(owner, spec)
      spec.cost.Mana = owner:has_tag("Busy") and 1 or 10
      spec.cooldown = 7
    end
    mage:activate("ritual")
    world:advance(1)
    assert.same({ 99, 7 }, { mage:get("Mana"), mage:cooldown("ritual") })
  end)

  it("cannot go below zero, or above the longest time", function()
    function price(_, spec)
      spec.cost.Mana, spec.cooldown = -5, spec.ability == "spec:bolt" and -1 or math.huge
    end
    mage:activate("bolt")
    mage:activate("ritual")
    world:advance(1)
    assert.same({ 100, 0, 1e9 }, { mage:get("Mana"), mage:cooldown("bolt"), mage:cooldown("ritual") })
  end)

  local outside = 0
  local sins = {
    { "change the world", "owner:set_base('Health', 1)" },
    { "change the world", "owner:add_tag('Busy')" },
    { "change the world", "world:run(function() end)" },
    { "change the world", "state.count = 1" },
    { "random numbers", "math.random()" },
    { "random numbers", "math.randomseed(1)" },
    { "send a cue", "owner:cue('GameplayCue.Flash')" },
    { "change a camera", "owner:push_camera('far')" },
    { "change a camera", "owner:pop_camera()" },
    { "change a camera", "owner:scale_camera('shake', 0)" },
    { "the global 'leak'", "leak = 1" },
    { "the global 'leak'", "_G.leak = 1" },
    { "the global 'print'", "_G.print = print" },
    { "the global 'leak'", "rawset(_G, 'leak', 1)" },
    { "cannot change the world", "world:announce('sale')" },
    { "the upvalue 'outside'", "count()" },
    { "depends on itself", "assert(owner:why_not('bolt'))" },
    { "spec.cooldown", "spec.cooldown = 0 / 0" },
    { "spec.cost.Mana", "spec.cost.Mana = math.huge" },
    { "spec.cost", "spec.cost = 5" },
    { 'unknown attribute "Manna"', "spec.cost.Manna = 5" },
    { 'did you mean "cooldown"', "spec.cooldwn = 5" },
  }
  for _, sin in ipairs(sins) do
    it("is reported for " .. sin[2] .. ", and the price stays", function()
      local commit = assert(loadstring("local owner, spec, state, count = ...\n" .. sin[2]))
      function price(owner, spec)
        commit(owner, spec, state, function()
          outside = outside + 1
        end)
      end
      assert.is_true(mage:activate("bolt"))
      assert.truthy(world:take_faults()[1].message:find(sin[1], 1, true))
      assert.same(
        { 40, 100, 4, 0, 0 },
        { mage:get("Mana"), mage:get("Health"), mage:cooldown("bolt"), state.count, outside }
      )
    end)
  end

  it("leaves the code after it free", function()
    function price() end
    mage:activate("bolt")
    outside = math.random(1) - 1
    state.count = 1
    assert.equal(1, state.count)
  end)
end)

describe("the handlers started and ended", function()
  it("come around each cast", function()
    mage:grant("ritual")
    mage:activate("ritual")
    world:advance(3)
    mage:activate("ritual")
    mage:cancel("ritual")
    assert.same({ "started spec:ritual", "body 1", "body 1", "on_end", "ended false" }, { unpack(heard, 1, 5) })
    assert.same({ "started spec:ritual", "body 1", "on_end", "ended true" }, { unpack(heard, 6) })
  end)

  it("do not hear of a refusal, or of other abilities", function()
    mage:grant("dart")
    mage:activate("bolt")
    mage:activate("dart")
    assert.same({}, heard)
  end)

  it("keep their order for a cast that ends before its body", function()
    mage:grant("fizzle")
    mage:activate("fizzle")
    assert.same({ "started spec:fizzle", "ended true" }, heard)
  end)

  it("may destroy the owner, and then the body never runs", function()
    function started(owner)
      owner:destroy()
    end
    mage:grant("ritual")
    mage:activate("ritual")
    assert.same({ "started spec:ritual", "on_end", "ended true" }, heard)
  end)
end)

return {
  actions = {
    action.on_ability("Spell", {
      price = function(owner, spec)
        return price and price(owner, spec)
      end,
      started = function(owner, ability)
        table.insert(heard, "started " .. ability)
        return started and started(owner)
      end,
      ended = function(_, _, cancelled)
        table.insert(heard, "ended " .. tostring(cancelled))
      end,
    }),
  },
}
