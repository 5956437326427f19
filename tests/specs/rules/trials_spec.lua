define.tags({ "Event.Ping", "Thinking" })
define.attributes("vitals", { Health = 100 })
define.pawn("fighter", { attributes = { "vitals" }, components = { "lyrebird:inventory" } })
define.effect("hit", { modifiers = { { attribute = "Health", add = -30 } } })
define.effect("poison", { duration = 10, period = 1, modifiers = { { attribute = "Health", add = -5 } } })
define.item("coin")

local state = define.state({ visits = 0 })
local me, enemy, thought

define.ability("strike", {
  activate = function()
    wait(1)
    enemy:apply("hit")
  end,
})
define.ability("infect", {
  activate = function()
    enemy:apply("poison")
  end,
})
define.ability("think", {
  grants_tags = { "Thinking" },
  activate = function()
    thought()
  end,
})

-- Asks for trials in a task, steps to the next tick, and returns what the task got.
local function trials(choices, try, options)
  local got
  world:run(function()
    got = { wait.trials(choices, try, options) }
  end)
  world:step(1)
  return got[1], got[2]
end

local function only_fault()
  local faults = world:take_faults()
  assert.equal(1, #faults)
  return faults[1]
end

before_each(function()
  me, enemy = world:spawn("fighter"), world:spawn("fighter")
  for _, ability in ipairs({ "strike", "infect", "think" }) do
    me:grant(ability)
  end
end)

describe("wait.trials", function()
  it("plays each choice under the real rules, and leaves the real game alone", function()
    local events = #world:events()
    local scores = trials({ "strike", "infect" }, function(choice)
      me:activate(choice)
      state.visits = state.visits + 1
      print("trying", choice)
      wait(3)
      return enemy:get("Health") + state.visits
    end)
    assert.same({ 71, 86 }, scores)
    assert.equal(100, enemy:get("Health"))
    assert.equal(0, state.visits)
    assert.equal(events, #world:events())
  end)

  it("gives each trial its own upvalues, as they are at the end of the tick", function()
    local count, got = 0, nil
    world:run(function()
      wait(0)
      got = wait.trials({ 1, 2, 3 }, function(choice)
        count = count + choice
        return count
      end)
    end)
    world:run(function()
      wait(0)
      count = 10
    end)
    world:step(1)
    assert.is_nil(got)
    count = 20
    world:step(1)
    assert.same({ 11, 12, 13 }, got)
    assert.equal(20, count)
  end)

  it("copies the casts that are in mid-wait", function()
    me:activate("strike")
    world:advance(0.5)
    local health = trials({ 0.25, 0.75 }, function(seconds)
      wait(seconds)
      return enemy:get("Health")
    end)
    assert.same({ 100, 70 }, health)
  end)

  it("takes any values as choices, and none", function()
    local choices = { { by = 2 }, enemy, math.floor, false }
    assert.same({ "table", "userdata", "function", "boolean" }, trials(choices, type))
    assert.same({}, trials({}, error))
  end)

  it("returns plain data, with the real game's own handles", function()
    local gone = world:spawn("fighter")
    gone:destroy()
    state.visits = 3
    local result = trials({ 1 }, function()
      return { who = enemy, gone = gone, at = vec3(1, 2, 3), state = state }
    end)[1]
    assert.is_true(rawequal(enemy, result.who))
    assert.equal(gone, result.gone)
    assert.equal(vec3(1, 2, 3), result.at)
    assert.same({ visits = 3 }, result.state)
  end)

  it("gives false for a trial that returns nothing, or not in its seconds", function()
    local function sleep(seconds)
      wait(seconds)
      return seconds > 0 and seconds or nil
    end
    assert.same({ false, 10, false }, trials({ 0, 10, 10.01 }, sleep))
    assert.same({ 0.1, false }, trials({ 0.1, 0.11 }, sleep, { seconds = 0.1 }))
    assert.same({ false }, trials({ {} }, wait.forever))
  end)

  it("keeps the caller suspended in a copy, with its tags", function()
    local resumed, got = false, nil
    thought = function()
      got = wait.trials({ 1 }, function()
        wait(1)
        return { resumed, me:has_tag("Thinking") }
      end)
      resumed = true
    end
    me:activate("think")
    world:step(1)
    assert.same({ { false, true } }, got)
  end)

  it("is refused in a copy, also to a task that asked in the same tick", function()
    local other
    world:run(function()
      other = { wait.trials({ 1 }, tostring) }
    end)
    local results = trials({ 1 }, function()
      local _, why = wait.trials({ 1 }, tostring)
      return { why, other[2] }
    end)
    assert.same({ { "nested", "nested" } }, results)
    assert.same({ { "1" } }, other)
  end)

  it("does not make a task that asks in a loop spin", function()
    world:run(function()
      while true do
        wait.trials({}, error)
      end
    end)
    assert.same(
      { true },
      trials({ 0.1 }, function(seconds)
        wait(seconds)
        return true
      end)
    )
  end)

  it("has the input that scripts have given", function()
    me:grant("infect", { input = "Event.Ping" })
    me:press("Event.Ping")
    local health = trials({ 1 }, function()
      wait(1.5)
      return enemy:get("Health")
    end)
    assert.same({ 95 }, health)
  end)

  it("works inside pcall and a coroutine", function()
    local got
    world:run(coroutine.wrap(function()
      got = { pcall(wait.trials, { 7 }, tostring) }
    end))
    world:step(1)
    assert.same({ true, { "7" } }, got)
  end)

  it("runs nothing for a task that has been cancelled", function()
    local task = world:run(function()
      wait.trials({ 1 }, error)
    end)
    task:cancel()
    world:step(2)
    assert.same({}, world:take_faults())
  end)
end)

describe("the rolls of a trial", function()
  local function roll()
    return math.random(1e9)
  end

  it("are the same for each choice, and not the real game's", function()
    math.randomseed(1)
    local real = roll()
    math.randomseed(1)
    local rolls = trials({ 1, 2 }, roll)
    assert.equal(rolls[1], rolls[2])
    assert.not_equal(real, rolls[1])
    assert.equal(real, roll())
  end)

  it("differ for each request, in one tick and in the next", function()
    local first
    world:run(function()
      first = wait.trials({ 1 }, roll)[1]
    end)
    local second = trials({ 1 }, roll)[1]
    local third = trials({ 1 }, roll)[1]
    assert.not_equal(first, second)
    assert.not_equal(first, third)
    assert.not_equal(second, third)
  end)
end)

describe("a trial that goes wrong", function()
  -- Tries a function between two that are sound, and returns its fault.
  local function fault_of(try, options)
    local results = trials({ 1, 2, 3 }, function(choice)
      return choice ~= 2 and choice or try()
    end, options)
    assert.same({ 1, false, 3 }, results)
    return only_fault()
  end

  it("reports its error, with its line and its choice", function()
    local fault = fault_of(function()
      error("boom")
    end)
    assert.matches("in the trial of choice 2: boom", fault.message)
    assert.matches('error%("boom"%)', fault.source_line)
  end)

  it("does not hide the same fault in the real game", function()
    thought = function()
      error("boom")
    end
    fault_of(function()
      me:activate("think")
    end)
    me:activate("think")
    assert.equal("boom", only_fault().message)
  end)

  it("switches nothing off by running away", function()
    local function spin(times)
      for _ = 1, times do
        state.visits = 1
      end
      return true
    end
    assert.same({ false, true }, trials({ math.huge, 1 }, spin))
    local fault = only_fault()
    assert.matches("budget", fault.message)
    assert.equal("it is switched off only in that copy of the game", fault.hint)
    assert.same({ true }, trials({ 1 }, spin))
  end)

  it("cannot return what is not plain data", function()
    local fault = fault_of(function()
      return { next = print }
    end)
    assert.matches("its result.next is a function", fault.message)
  end)

  for kind, make in pairs({
    entity = function()
      return world:spawn("fighter")
    end,
    effect = function()
      return enemy:apply("poison")
    end,
    grant = function()
      return enemy:grant("strike")
    end,
    task = function()
      return world:run(function() end)
    end,
    item = function()
      me:give("coin")
      return me:items()[1]
    end,
  }) do
    it("cannot return the " .. kind .. " that it made", function()
      local fault = fault_of(function()
        return { deep = { [make()] = true } }
      end)
      assert.matches("a handle to the " .. kind .. " that it made", fault.message)
    end)
  end

  it("cannot step or inspect the test's own world", function()
    local fault = fault_of(function()
      return world:events()
    end)
    assert.matches("world:events cannot be used in a trial", fault.message)
  end)

  it("is stopped at its share of the limit", function()
    local fault = fault_of(wait.forever, { seconds = 1e9 })
    assert.matches("choice 2 was stopped at its share of the limit", fault.message)
    assert.matches("%-%-trial%-ticks", fault.hint)
  end)

  describe("that a limit stops again and again", function()
    local function try(seconds)
      wait(seconds)
      while seconds == 0 do
        thought = seconds
      end
      return seconds
    end
    local function ask(...)
      return trials({ ... }, try, { seconds = 1e9 })
    end
    local function is_switched_off()
      local off = false
      for _, fault in ipairs(world:take_faults()) do
        off = off or fault.message == "a limit has stopped every trial of this wait.trials, 3 times running"
      end
      return off
    end

    for limit, seconds in pairs({ ticks = 1e6, instructions = 0 }) do
      it("for its " .. limit .. " is switched off, alone", function()
        ask(seconds, seconds)
        ask(seconds)
        assert.is_false(is_switched_off())
        ask(seconds)
        assert.is_true(is_switched_off())
        assert.same({ false, false }, ask(1, 2))
        assert.same({ "1" }, trials({ 1 }, tostring))
      end)
    end

    it("goes on while some choice ends by itself", function()
      for _ = 1, 3 do
        ask(0)
        ask(0)
        assert.same({ false, 1 }, ask(0, 1))
      end
      assert.is_false(is_switched_off())
    end)

    it("counts once for all who ask together", function()
      for _ = 1, 5 do
        world:run(function()
          wait.trials({ 0 }, try)
        end)
      end
      world:step(1)
      assert.is_false(is_switched_off())
    end)
  end)

  it("tells a bystander why its own trials gave nil", function()
    world:run(function()
      while true do
        thought = #wait.trials({}, tostring)
      end
    end)
    trials({ 0.1 }, wait)
    local fault = only_fault()
    assert.matches("in the trial of choice 1: attempt to get length", fault.message)
    assert.matches('returns nil and "nested"', fault.hint)
  end)

  it("pays for heavy scripts in ticks", function()
    local choices = {}
    for i = 1, 300 do
      choices[i] = i
    end
    -- Its share is 120 ticks, of which the copy takes 100. Each pass costs about 10.
    local results = trials(choices, function(choice)
      for _ = 1, choice == 1 and 10 or 0 do
        thought = string.rep("x", 1280000)
        wait(0)
      end
      return true
    end)
    assert.same({ false, true }, { results[1], results[300] })
    assert.matches("choice 1 was stopped", only_fault().message)
  end)

  it("gives false past its share even if it never waits, and takes nothing from the next", function()
    local choices = {}
    for i = 1, 300 do
      choices[i] = i
    end
    local results = trials(choices, function(choice)
      for _ = 1, choice < 5 and 15 or 0 do
        thought = string.rep("x", 1280000)
      end
      return true
    end)
    assert.same({ false, true }, { results[4], results[5] })
    assert.matches("was stopped at its share", only_fault().message)
  end)

  it("cannot return more than its share of the memory limit", function()
    local fault = fault_of(function()
      local text, list = string.rep("x", 1000000), {}
      for i = 1, 200 do
        list[i] = text
      end
      return list
    end)
    assert.matches("its result is larger than its share of the memory limit", fault.message)
  end)

  it("with too many choices tries none, and leaves room for the next request", function()
    local choices, greedy = {}, nil
    for i = 1, 10000 do
      choices[i] = i
    end
    world:run(function()
      greedy = wait.trials(choices, tostring)
    end)
    assert.same({ "1" }, trials({ 1 }, tostring))
    assert.same({ false, false, 10000 }, { greedy[1], greedy[10000], #greedy })
    assert.matches("each choice of wait.trials takes 1010000 ticks", only_fault().message)
  end)
end)

describe("wait.trials refuses", function()
  for message, arguments in pairs({
    ["choices must be a list, but it is the string"] = { "strike", tostring },
    ['it has the string "a" as a key'] = { { a = 1 }, tostring },
    ["it has the number 3 as a key"] = { { 1, nil, 3 }, tostring },
    ["try must be a function"] = { { 1 } },
    ["options.seconds"] = { { 1 }, tostring, { seconds = -1 } },
    ['did you mean "seconds"'] = { { 1 }, tostring, { second = 1 } },
  }) do
    it(message, function()
      world:run(function()
        wait.trials(unpack(arguments))
      end)
      assert.matches(message, only_fault().message, 1, true)
    end)
  end

  it("outside a task", function()
    assert.error_matches(function()
      wait.trials({ 1 }, tostring)
    end, "cannot wait here")
  end)
end)
