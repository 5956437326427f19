define.tags({ "Event.Hit.Hard", "Event.Other", "A", "B", "Input.Fire" })
define.attributes("stats", { Health = 100, Mana = 50 })
define.pawn("dummy", { attributes = { "stats" } })
define.effect("both", { duration = 1, grants_tags = { "A", "B" } })
define.effect("drain", { modifiers = { { attribute = "Health", add = -1 }, { attribute = "Mana", add = -2 } } })

local waits, options, results
define.ability("watch", {
  activate = function()
    table.insert(results, { wait.any(waits, options) })
    wait.forever()
  end,
})

local e
local function watch(given, given_options)
  waits, options = given, given_options
  e:activate("watch")
end

before_each(function()
  results = {}
  e = world:spawn("dummy")
  e:grant("watch", { input = "Input.Fire" })
end)

describe("wait.any", function()
  it("does not leave the change that it has won with for the next wait to hear again", function()
    local heard = {}
    world:run(function()
      local both = { a = { attribute = "Mana", entity = e }, b = { attribute = "Health", entity = e } }
      while true do
        table.insert(heard, { wait.any(both) })
        table.insert(heard, { wait.attribute("Mana", { entity = e }) })
      end
    end)
    e:apply("drain")
    e:set_base("Mana", 7)
    assert.same({ { "a", 48, 50 }, { 7, 48 } }, heard)
  end)

  it("returns the name, and then that wait's results, once", function()
    watch({ hit = { event = "Event.Hit" }, up = { release = true }, a = { tag = "A" } })
    e:send("Event.Other")
    e:send("Event.Hit.Hard", { amount = 3 })
    e:send("Event.Hit")
    e:add_tag("A")
    assert.same({ { "hit", { amount = 3 }, e, "Event.Hit.Hard" } }, results)
  end)

  it("hears an attribute, and the loss of a tag, of another entity", function()
    local other = world:spawn("dummy", { tags = { "A" } })
    local both = { hurt = { attribute = "Health", entity = other }, free = { tag_removed = "A", entity = other } }
    watch(both)
    e:apply("drain")
    other:apply("drain")
    e:cancel("watch")
    watch(both)
    other:remove_tag("A")
    assert.same({ { "hurt", 99, 100 }, { "free", true } }, results)
  end)

  it("hears a release and a press", function()
    waits = { up = { release = true }, hit = { event = "Event.Hit" } }
    e:press("Input.Fire")
    world:step(1)
    e:release("Input.Fire")
    world:step(1)
    e:cancel("watch")
    watch({ again = { press = true } })
    e:press("Input.Fire")
    world:step(1)
    assert.same({ "up", "again" }, { results[1][1], results[2][1] })
    assert.near(1 / 60, results[1][2], 1e-5)
    assert.same({}, world:events("ability_refused"))
  end)

  it("times out", function()
    watch({ hit = { event = "Event.Hit" } }, { timeout = 1 })
    world:advance(1)
    e:send("Event.Hit")
    assert.same({ { nil, "timeout" } }, results)
  end)

  it("names the wait whose entity was destroyed", function()
    local other = world:spawn("dummy")
    watch({ hit = { event = "Event.Hit" }, other = { tag = "A", entity = other } })
    other:destroy()
    assert.same({ { "other", nil, "destroyed" } }, results)
  end)

  it("hears nothing once its cast is cancelled", function()
    watch({ hit = { event = "Event.Hit" }, a = { tag = "A" } })
    e:cancel("watch")
    e:send("Event.Hit")
    e:add_tag("A")
    assert.same({}, results)
  end)

  it("hears every entity's events in a task that is no cast", function()
    world:run(function()
      results = { wait.any({ hit = { event = "Event.Hit" } }) }
    end)
    e:send("Event.Hit", {})
    assert.same({ "hit", {}, e, "Event.Hit" }, results)
  end)

  describe("gives the first name of several that", function()
    it("hold already", function()
      e:add_tag("A")
      watch({ z = { tag = "A" }, m = { tag_removed = "B" }, a = { tag = "B" } })
      assert.same({ { "m", true } }, results)
    end)

    it("one effect's tags end", function()
      watch({ a = { tag = "B" }, b = { tag = "A" } })
      e:apply("both")
      assert.same({ { "a", true } }, results)
    end)

    it("one execution ends", function()
      watch({ a = { attribute = "Mana" }, b = { attribute = "Health" } })
      e:apply("drain")
      assert.same({ { "a", 48, 50 } }, results)
    end)

    it("one event ends", function()
      watch({ a = { event = "Event" }, b = { event = "Event.Hit" } })
      e:send("Event.Hit", {})
      assert.same({ { "a", {}, e, "Event.Hit" } }, results)
    end)
  end)

  for _, case in ipairs({
    { "nothing to wait for", {} },
    { 'did you mean "event"', { a = { evnt = "Event.Hit" } } },
    { "waits.a", { a = { event = "Event.Hit", tag = "A" } } },
    { "waits.a", { a = "Event.Hit" } },
    { "waits", { { event = "Event.Hit" } } },
    { "must be true", { a = { release = false } } },
    { "Event.Hitt", { a = { tag_removed = "A" }, b = { event = "Event.Hitt" } } },
    { "no attribute", { a = { attribute = "Helth" } } },
  }) do
    it("rejects a mistake, with " .. case[1], function()
      watch(case[2])
      assert.matches(case[1], world:take_faults()[1].message)
      assert.is_false(e:is_active("watch"))
    end)
  end

  it("rejects input outside an ability", function()
    world:run(function()
      wait.any({ up = { release = true } })
    end)
    assert.matches("only an ability", world:take_faults()[1].message)
  end)
end)
