-- Failures are caught with plain pcall and compared with ==, so that a broken assertion cannot vouch for itself.

local function failure_of(body, ...)
  local ok, problem = pcall(body, ...)
  if ok then
    error("the call should have failed", 2)
  end
  return problem
end

local function fails_with(text, body, ...)
  local problem = failure_of(body, ...)
  if not problem:find(text, 1, true) then
    error("wanted a failure with\n" .. text .. "\nbut got\n" .. problem, 2)
  end
end

local function nothing() end

local function explode()
  error("boom")
end

describe("assertions", function()
  local cases = {
    { "equal", holds = { 1, 1 }, fails = { {}, {} } },
    { "equals", holds = { "a", "a" }, fails = { 1, "1" } },
    { "same", holds = { { 1, { a = 2 } }, { 1, { a = 2 } } }, fails = { { 1 }, { 1, 2 } } },
    { "near", holds = { 1, 1.5, 0.5 }, fails = { 1, 1.6, 0.5 } },
    { "truthy", holds = { 0 }, fails = { false } },
    { "falsy", holds = {}, fails = { "" } },
    { "true", holds = { true }, fails = { 1 } },
    { "false", holds = { false }, fails = {} },
    { "nil", holds = {}, fails = { false } },
    { "number", holds = { 1 }, fails = { "1" } },
    { "string", holds = { "1" }, fails = { 1 } },
    { "table", holds = { {} }, fails = { nothing } },
    { "function", holds = { nothing }, fails = { {} } },
    { "boolean", holds = { false }, fails = {} },
    { "matches", holds = { "^a%d", "a1" }, fails = { "^a%d", "ba1" } },
    { "match", holds = { "(", "f(", 1, true }, fails = { ".", "a", 1, true } },
    { "error", holds = { explode }, fails = { nothing } },
    { "error_matches", holds = { explode, "^bo+m$" }, fails = { explode, "bang" } },
  }
  for _, case in ipairs(cases) do
    local name = case[1]
    it("checks and negates " .. name, function()
      for _, check in ipairs({ assert[name], assert.are[name], assert["is_" .. name], assert.has[name] }) do
        check(unpack(case.holds))
        fails_with("\nexpected: ", check, unpack(case.fails))
      end
      for _, check in ipairs({ assert.is_not[name], assert["are_not_" .. name], assert.has.no[name], assert.not_[name] }) do
        check(unpack(case.fails))
        fails_with("\n  actual: ", check, unpack(case.holds))
      end
    end)
  end

  it("still works as plain assert", function()
    assert.same({ 1, "two", 3 }, { assert(1, "two", 3) })
    fails_with("no luck", assert, false, "no luck")
    fails_with("assertion failed!", assert, nil)
  end)

  it("compares cyclic tables", function()
    local a, b = {}, {}
    a.next, b.next = a, b
    assert.same(a, b)
    b.extra = false
    fails_with(".extra is false instead of nil", assert.same, a, b)
  end)

  it("never finds NaN near or far", function()
    fails_with("nan", assert.near, 1, 0 / 0, math.huge)
    fails_with("nan", assert.is_not.near, 1, 0 / 0, 1)
  end)

  it("measures between vectors", function()
    local origin, point = { x = 0, y = 0, z = 0 }, { x = 0, y = 3, z = 4 }
    assert.near(origin, point, 5)
    fails_with("off by 5", assert.near, origin, point, 4.9)
    fails_with("cannot be compared", assert.near, origin, 0, 1)
  end)

  it("compares the game's own values", function()
    local position = vec3(1, 2, 3)
    assert.same({ at = position, by = world.game }, { at = vec3(1, 2, 3), by = world.game })
    fails_with(".at is vec3(1, 2, 4)", assert.same, { at = position }, { at = vec3(1, 2, 4) })
    assert.is_not.unique({ position, vec3(1, 2, 3) })
    assert.is_true(match.near(position, 1)(vec3(1, 2, 4)))
  end)

  it("compares with a table that refuses unknown keys", function()
    fails_with(".a is nil instead of 1", assert.same, { a = 1 }, setmetatable({}, { __index = explode }))
  end)

  it("compares a whole error, less its place", function()
    assert.has_error(explode, "boom")
    assert.has_error(function()
      error({ code = 1 })
    end, { code = 1 })
    fails_with("a different error", assert.has_error, explode, "boo")
    fails_with("boom", assert.has_no.errors, explode, "a message")
  end)
end)

describe("a failure", function()
  it("has a headline and both values", function()
    assert(failure_of(assert.equal, 1, "1") == 'the value should be equal\nexpected: 1\n  actual: "1"')
  end)

  it("starts with the spec's message", function()
    fails_with("health: the value", assert.equal, 1, 2, "health")
    fails_with("health: the value", assert.is_nil, 1, "health")
    fails_with("health: the value", assert.matches, "a", "b", "health")
    fails_with("health: the function", assert.error_matches, nothing, "a", "health")
    fails_with("health: the spy", assert.spy(spy.new(), "health").was.called)
  end)

  it("shows differences that printing would hide", function()
    fails_with("expected: 0.3\n  actual: 0.30000000000000004", assert.equal, 0.3, 0.1 + 0.2)
    fails_with("assert.same compares content", assert.equal, {}, {})
    fails_with("from byte 501", assert.equal, ("x"):rep(500) .. "a", ("x"):rep(500) .. "b")
  end)

  it("gives the path of the first difference", function()
    fails_with(".a[2] is 3 instead of 2", assert.same, { a = { 1, 2 }, b = 1 }, { a = { 1, 3 }, b = 2 })
  end)

  it("prints tables in order", function()
    local value = { "a\n", z = nothing, b = {}, [5] = true, ["c d"] = 1 }
    value.me = value
    fails_with('{ "a\\n", [5] = true, b = {}, ["c d"] = 1, me = <cycle>, z = <function> }', assert.is_nil, value)
  end)

  it("prints matchers as they were written", function()
    local check = assert.spy(spy.new()).was.called_with
    fails_with("a call with (match._, match.is_near(1, 0.5))", check, match._, match.is_near(1, 0.5))
  end)

  it("names a registered assertion that has no text", function()
    assert:register("assertion", "impossible", nothing)
    fails_with('assert.is_impossible(1, "a") does not hold', assert.is_impossible, 1, "a")
  end)

  it("bounds long and deep tables", function()
    local long = {}
    for i = 1, 100 do
      long[i] = i
    end
    fails_with("24, ... 76 more }", assert.is_nil, long)
    fails_with("{ { { { {...} } } } }", assert.is_nil, { { { { { 1 } } } } })
  end)
end)

describe("a mistake in a spec", function()
  it("gets a suggestion and a place", function()
    local function misspell()
      assert.are.eqaul(1, 1)
    end
    fails_with("did you mean assert.are.equal?", misspell)
    fails_with("spec_library_spec.lua:", misspell)
  end)

  it("cannot pass unchecked", function()
    fails_with("checks nothing", assert.is_not, true)
    fails_with("needs a tolerance", assert.near, 1, 1)
    fails_with("needs a function", assert.has_error, nil)
    fails_with("needs a spy", assert.spy, nothing)
  end)

  it("cannot pass as a matcher or half a chain", function()
    local s = spy.new()
    for text, mistake in pairs({
      ["did you mean match.is_string?"] = "return match.is_strnig",
      ["write match.is_string()"] = "assert.spy(...).was_not.called_with(match.is_string)",
      ["match.is_not checks nothing"] = "match.is_not(1)",
      ["match.any_of needs matchers"] = "match.any_of(match._, 1)",
      ["match.same needs a value"] = "match.same()",
      ["called.at checks nothing"] = "assert.spy(...).was.called.at(1)",
      ["called.wiht is not an assertion"] = "assert.spy(...).was.called.wiht(1)",
      ["assert.is_array is not an assertion"] = "assert.is_array({})",
      ["assert.is.spy is not an assertion; the"] = "assert.is.spy(...)",
      ["assert:register needs to be called with a colon"] = "assert.register('assertion', 'x', next)",
      ['"assertion", "matcher" or "modifier"'] = "assert:register('asertion', 'x', next)",
      ["on_call_with needs to be called with a dot"] = "stub():on_call_with(1)",
      ["already reverted"] = "local snapshot = assert:snapshot() snapshot() snapshot()",
      ["busted.subscribe is not part of runner test"] = "return require('busted').subscribe",
      ["luassert.state is not part of runner test"] = "require('luassert.state')",
    }) do
      fails_with(text, loadstring(mistake), s)
    end
  end)

  it("still fails while error is a stub", function()
    -- selene: allow(global_usage)
    local silenced = stub(_G, "error")
    local passed = pcall(assert.equal, 1, 2)
    silenced:revert()
    assert(not passed)
  end)

  it("is reported when a test declares something", function()
    for _, declare in ipairs({ describe, context, it, setup, teardown, before_each, after_each, use_world }) do
      fails_with("while a test runs", declare, "name", nothing)
    end
  end)

  local early = failure_of(finally, nothing)
  it("is reported when finally is outside a test", function()
    assert.matches("use after_each", early)
  end)
end)

describe("pending", function()
  it("raises its reason, even through has_error", function()
    assert.same({ pending = "later" }, failure_of(pending, "later"))
    assert.same({ pending = "pending" }, failure_of(assert.has_error, pending))
  end)
end)

describe("a spy", function()
  it("passes calls on and counts them", function()
    local s = spy.new(math.max)
    assert.spy(s).was_not.called()
    fails_with("actual: 0 calls", assert.spy(s).was.called)
    assert.equal(2, s(1, 2))
    assert.spy(s).was.called(1)
    assert.spy(s).was_called_at_most(1)
    fails_with("expected: 2 calls\n  actual: 1 call: (1, 2)", assert.spy(s).was.called, 2)
    fails_with("expected: 0 calls", assert.spy(s).was_not_called)
    assert.spy(s:clear()).was.called(0)
  end)

  it("remembers arguments as they were", function()
    local s, list = spy.new(), { 1 }
    s(nil, list)
    list[1] = 2
    assert.spy(s).was.called_with(nil, { 1 })
    assert.spy(s).was.called_with(nil, list)
    assert.spy(s).was_not.called_with(nil)
    fails_with("a call with (nil, { 2 })", assert.spy(s).was.called_with, nil, { 2 })
  end)

  it("lets a result through that is too deep to copy", function()
    local chain = {}
    for _ = 1, 5000 do
      chain = { chain }
    end
    assert.equal(chain, stub().returns(chain)())
  end)

  it("is found in a mock that holds itself", function()
    local object = { act = nothing }
    object.me = object
    assert.spy(mock(object).act).was_not.called()
    assert.equal(nothing, mock.revert(object).act)
  end)

  it("leaves no trace on an object that inherits the method", function()
    local object = setmetatable({}, { __index = { greet = nothing } })
    local s = spy.on(object, "greet")
    object:greet()
    assert.spy(s).was.called_with(object)
    s:revert()
    assert.is_nil(next(object))
  end)

  it("replaces the function if it is a stub", function()
    local object = { roll = explode }
    local s = stub(object, "roll", 4, 5)
    assert.same({ 4, 5 }, { object.roll() })
    s.returns(6)
    assert.equal(6, object.roll())
    s.invokes(math.abs)
    assert.equal(1, object.roll(-1))
    assert.stub(s).was.called(3)
    s:revert()
    assert.equal(explode, object.roll)
  end)
end)

describe("the end of a test", function()
  local object, log = { brief = nothing, lasting = nothing }, {}

  setup(function()
    stub(object, "lasting", "stubbed")
  end)

  -- Both runs check what the one before left, so either may also run alone.
  for run = 1, 2 do
    it("runs finally and reverts the test's own spies, run " .. run, function()
      assert.equal(nothing, object.brief)
      assert.equal("stubbed", object.lasting())
      assert.same(log.ran and { "second", "first", ran = true } or {}, log)

      log = { ran = true }
      spy.on(object, "brief")
      stub(object, "brief")
      for _, word in ipairs({ "first", "second" }) do
        finally(function()
          table.insert(log, word)
        end)
      end
    end)
  end
end)

describe("a spy from before_each", function()
  local object = { left = nothing, swapped = nothing }

  before_each(function()
    assert.same({ left = nothing, swapped = nothing }, object)
    stub(object, "left")
    object.swapped = explode
    spy.on(object, "swapped")
  end)

  after_each(function()
    object.swapped = nothing
  end)

  for run = 1, 2 do
    it("ends with the test, and undoes nothing that after_each put right, run " .. run, function()
      assert.spy(object.left).was_not.called()
    end)
  end
end)

-- luassert heeds __eq below the top, and so passes this.
it("compares nested tables by content, whatever their __eq says", function()
  local Unit = {
    __eq = function(a, b)
      return a.id == b.id
    end,
  }
  local healthy, hurt = setmetatable({ id = 1, hp = 9 }, Unit), setmetatable({ id = 1, hp = 5 }, Unit)
  assert.error_matches(function()
    assert.same({ party = { healthy } }, { party = { hurt } })
  end, "party%[1%]%.hp")
end)

it("does not take a count in quotes for a message", function()
  local s = spy.new(function() end)
  s()
  assert.error_matches(function()
    assert.spy(s).was.called("2")
  end, "needs a number of calls")
end)
