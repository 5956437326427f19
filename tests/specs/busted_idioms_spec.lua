-- This file passes under both `runner test` and busted, so it may use nothing that only one of them has.

local function fails(body, ...)
  local ok, problem = pcall(body, ...)
  if ok then
    error("the call should have failed", 2)
  end
  return tostring(problem)
end

local function nothing() end

local function raising(problem)
  return function()
    error(problem)
  end
end

local function called_with(...)
  local s = spy.new(nothing)
  s(...)
  return s
end

local Unit = {
  __eq = function(a, b)
    return a.id == b.id
  end,
}

local function unit(id, hp)
  return setmetatable({ id = id, hp = hp }, Unit)
end

describe("tables that share an __eq", function()
  it("are compared by content at the top", function()
    assert.equal(unit(1, 5), unit(1, 9))
    assert.same(unit(1, 5), unit(1, 5))
    assert.are_not.same(unit(1, 5), unit(1, 9))
    fails(assert.same, unit(1, 5), unit(1, 9))
    assert.is_false(match.same(unit(1, 5))(unit(1, 9)))
    assert.has_error(raising(unit(1, 5)), unit(1, 5))
    fails(assert.has_error, raising(unit(1, 5)), unit(1, 9))
  end)

  it("are the same if their contents are, even where it tells them apart", function()
    local Rare = { __eq = rawequal }
    assert.same(setmetatable({}, Rare), setmetatable({}, Rare))
  end)

  it("are compared by content if their metatables differ", function()
    local cousin = setmetatable({ id = 1, hp = 9 }, { __eq = Unit.__eq })
    assert.are_not.same({ unit(1, 5) }, { cousin })
    assert.same({ unit(1, 9) }, { cousin })
    assert.spy(called_with(cousin)).was_not.called_with(unit(1, 5))
  end)

  it("are compared by it as arguments and results, as they were at the time", function()
    local s, passed = spy.new(unit), unit(1, 5)
    s(1, 5)
    assert.spy(s).returned_with(unit(1, 9))
    s(passed)
    passed.id = 2
    assert.spy(s).was.called_with(unit(1, 9))
    assert.spy(s).was_not.called_with(unit(2, 5))
  end)

  it("are duplicates", function()
    assert.is_not.unique({ unit(1, 5), unit(1, 9) })
    assert.is_not.unique({ unit(1, 5), unit(1, 9) }, true)
    assert.unique({ unit(1, 5), unit(2, 5) }, true)
  end)
end)

describe("assert", function()
  it("finds the fields that a table inherits", function()
    local heir = setmetatable({ b = 2 }, { __index = { a = 1 } })
    assert.same({ a = 1, b = 2 }, heir)
    assert.same({ b = 2 }, heir)
    assert.are_not.same({ a = 3, b = 2 }, heir)
  end)

  it("takes dots for underscores, and capitals", function()
    assert.is.Not.True(1)
    assert.has.error.matches(raising("boom"), "^bo")
    assert.does_not.match.error(raising("boom"), "bang")
    assert.returned.arguments(2, nil, nil)
    fails(assert.has.error.matches, raising("boom"), "bang")
    fails(assert.returned_arguments, 1, nil, nil)
  end)

  it("knows threads and userdata", function()
    assert.is_thread(coroutine.create(nothing))
    assert.is_not_userdata({})
    fails(assert.is_userdata, {})
  end)

  it("finds duplicates", function()
    assert.is.unique({ 1, 2, { 3 }, { 3 } })
    assert.is_not.unique({ { 3 }, { 3 } }, true)
    assert.matches("twins", fails(assert.unique, { a = 1, b = 1 }, "twins"))
    assert.matches("twins", fails(assert.unique, { {}, {} }, "twins", true))
  end)

  it("finds holes", function()
    assert.array({ 1, 2 }).has.no.holes()
    assert.equal(2, assert.array({ 1, nil, 3 }).has.holes())
    assert.equal(3, assert.array({ 1, 2 }).has.holes(3))
    fails(assert.array({ 1, nil, 3 }).has.no.holes)
    fails(assert.array({}).has.holes)
  end)

  it("takes a message in the chain", function()
    assert.message("unseen").is_true(true)
    assert.matches("too low", fails(assert.message("too low").are.equal, 1, 2))
    assert.matches("too low", fails(assert.is_not.message("too low").equal, 1, 1))
    assert.matches("silent", fails(assert.message("silent").spy(spy.new(nothing)).was.called))
    assert.no.match("too low", fails(assert.are.equal, 1, 2))
  end)

  it("converts what stands for a number or a text", function()
    local named = setmetatable({}, {
      __tostring = function()
        return "out of mana"
      end,
    })
    assert.near("1", 1.1, 0.1)
    assert.matches("mana$", named)
    assert.has_error(raising(named), "out of mana")
    assert.matches_error(raising(named), "mana")
    assert.has_error(raising(404), 404)
    fails(assert.has_error, raising(named), "out of")
    fails(assert.has_error, raising(404), 500)
  end)

  it("returns its arguments", function()
    assert.same({ 1, 1, "why" }, { assert.equal(1, 1, "why") })
    assert.equal("x", assert.is_string("x"))
    assert.equal(2, select("#", assert.is_nil(nil, nil)))
  end)

  it("returns errors and captures", function()
    assert.equal("boom", assert.has_error(raising("boom")))
    assert.same({ code = 1 }, assert.has_error(raising({ code = 1 })))
    assert.same({ "boom", "boom" }, { assert.has_error(raising("boom"), "boom") })
    assert.equal(7, assert.has_no.errors(stub(nil, nil, 7)))
    assert.same({ "a", "1" }, { assert.matches("(%a)(%d)", "-a1") })
    assert.equal("a.", assert.matches("a.", "ba.", 1, true))
    assert.equal("12", assert.error_matches(raising("code 12"), "%d+"))
    assert.equal("boom", (assert.no.error_matches(raising("boom"), "bang")))
  end)

  it("refuses a word that it does not know", function()
    fails(function()
      assert.is_treu(true)
    end)
    fails(function()
      assert.spy(called_with(1)).was_not.called_with(match.is_strnig())
    end)
  end)
end)

describe("a matcher", function()
  local list = {}
  -- Each has a matcher, a value that it accepts and one that it refuses.
  local cases = {
    is_nil = { match.is_nil(), nil, false },
    is_not_nil = { match.is_not_nil(), false, nil },
    is_true = { match.is_true(), true, 1 },
    is_false = { match.is_false(), false, nil },
    is_truthy = { match.is_truthy(), 0, false },
    is_falsy = { match.is.falsy(), nil, 0 },
    is_boolean = { match.is_boolean(), false, 0 },
    is_number = { match.is_number(), 1, "1" },
    is_string = { match.string(), "1", 1 },
    is_table = { match.is_table(), {}, nothing },
    is_function = { match.is_function(), nothing, {} },
    is_thread = { match.is_thread(), coroutine.create(nothing), nothing },
    equal = { match.is_equal(1), 1, 2 },
    same = { match.is_same({ 1 }), { 1 }, { 2 } },
    not_same = { match.is_not.same({ 1 }), { 2 }, { 1 } },
    ref = { match.is_ref(list), list, {} },
    near = { match.is_near(1, 0.5), 1.5, "far" },
    matches = { match.matches("^a%d"), "a1", {} },
    plain = { match.has_match(".", 2, true), "a.", ".a" },
    unique = { match.is_unique(true), { { 1 }, { 2 } }, { {}, {} } },
    any_of = { match.any_of(match.is_nil(), match.is_number()), 1, "1" },
    all_of = { match.is_all_of(match.is_number(), match.is_not.equal(0)), 1, 0 },
    none_of = { match.none_of(match.is_nil(), match.is_number()), "1", 1 },
  }
  for name, case in pairs(cases) do
    it("chooses by " .. name, function()
      assert.spy(called_with("x", case[2])).was.called_with("x", case[1])
      assert.spy(called_with("x", case[3])).was_not.called_with("x", case[1])
    end)
  end

  it("that is the wildcard stands for one argument", function()
    local _ = match._
    assert.spy(called_with(nil, 2)).was.called_with(_, 2)
    assert.spy(called_with(1)).was_not.called_with(_, _)
    assert.spy(called_with(1, 2)).was_not.called_with(_)
    assert.is_true(match.is_matcher(_))
    assert.is_false(match.is_matcher({}))
  end)
end)

describe("a spy", function()
  it("compares its count", function()
    local s = called_with()
    s()
    assert.spy(s).was.called_more_than(1)
    assert.spy(s).was_not.called_more_than(2)
    assert.spy(s).was.called.less_than(3)
    assert.spy(s).was_not_called_less_than(2)
    assert.spy(s).was.called.at.least(2)
    assert.spy(s).was.called_at_most(2)
    assert.same({ false, 2 }, { s:called(1) })
    fails(assert.spy(s).was.called.with, 1)
  end)

  it("keeps arguments and results until it is cleared", function()
    local s, list = spy(unpack), { 1, 2 }
    s(list)
    assert.spy(s).returned_with(1, match.is_number())
    assert.spy(s).was_not.returned_with(1)
    assert.same(list, s.calls[1].vals[1])
    assert.equal(list, s.calls[1].refs[1])
    assert.equal(2, s.returnvals[1].vals[2])
    s:clear()
    fails(assert.spy(s).returned_with, 1, 2)
  end)

  it("gives back the original", function()
    local object = { act = nothing }
    assert.is_true(spy.is_spy(spy.on(object, "act")))
    assert.equal(nothing, object.act:revert())
    assert.is_false(spy.is_spy(object.act))
  end)

  describe("from before_each", function()
    local object = { act = nothing }

    before_each(function()
      stub(object, "act")
    end)

    after_each(function()
      assert.stub(object.act).was.called(1)
      object.act:revert()
      assert.equal(nothing, object.act)
    end)

    it("is still there in after_each", function()
      assert.is_nil(object.act())
    end)
  end)
end)

describe("a stub", function()
  it("answers by its arguments, the first case that fits", function()
    local s = stub()
    s.on_call_with(1).returns("one", 1)
    s.on_call_with(match.is_number()).invokes(math.abs)
    s.on_call_with({ id = 2 }, nil).returns("table")
    assert.is_nil(s("x"))
    s.by_default.returns("other")
    assert.same({ "one", 1 }, { s(1) })
    assert.equal(5, s(-5))
    assert.equal("table", s({ id = 2 }, nil))
    assert.equal("other", s({ id = 2 }))
    assert.equal("X", s.by_default.invokes(string.upper)("x"))
  end)

  it("calls a spy that it is given", function()
    local object, inner = {}, spy.new(math.abs)
    stub.new(object, "size", inner)
    assert.equal(2, object.size(-2))
    assert.is_nil(object.size:revert())
    assert.is_nil(object.size)
  end)
end)

describe("a mock", function()
  it("spies on every function, at any depth", function()
    local real = { size = math.abs, inner = { act = nothing }, count = 3 }
    local m = mock(real)
    assert.equal(real, m)
    assert.equal(2, m.size(-2))
    m.inner.act("now")
    assert.spy(m.inner.act).was.called_with("now")
    mock.clear(m)
    assert.spy(m.size).was_not.called()
    assert.same({ size = math.abs, inner = { act = nothing }, count = 3 }, mock.revert(m))
  end)

  it("stubs them if asked", function()
    assert.is_nil(mock({ act = error }, true).act())
    assert.equal(2, mock.new({ act = error }, true, math.abs).act(-2))
  end)
end)

describe("a spec's own words", function()
  local say, util = require("say"), require("luassert.util")

  setup(function()
    say:set("assertion.has_key.positive", "%s lacks %s")
    say:set("assertion.has_key.negative", "%s has %s")
    assert:register("assertion", "has_key", function(_, arguments)
      local found = arguments[1][arguments[2]]
      util.tremove(arguments, 1)
      util.tinsert(arguments, 1, "the table")
      arguments.nofmt = { true, true }
      return found ~= nil, { found }
    end, "assertion.has_key.positive", "assertion.has_key.negative")

    assert:register("modifier", "list", function(state, arguments)
      rawset(state, "items", arguments[1])
    end)
    assert:register("assertion", "length", function(state, arguments)
      state.failure_message = arguments[2]
      return #rawget(state, "items") == arguments[1]
    end)

    assert:register("matcher", "multiple_of", function(_, arguments)
      return function(value)
        return value % arguments[1] == 0
      end
    end)
  end)

  it("make an assertion, with messages", function()
    assert.equal(5, assert.has_key({ hp = 5 }, "hp"))
    assert.is_not.has.key({}, "hp")
    assert.matches("the table lacks hp", fails(assert.has_key, {}, "hp"))
    assert.matches("the table has hp", fails(assert.no.has_key, { hp = 5 }, "hp"))
  end)

  it("make a modifier", function()
    assert.list({ 1, 2 }).has.length(2)
    assert.list({ 1, 2 }).has_no.length(3)
    assert.matches("too short", fails(assert.list({}).length, 1, "too short"))
  end)

  it("make a matcher", function()
    assert.spy(called_with(6)).was.called_with(match.is_multiple_of(3))
    assert.spy(called_with(6)).was.called_with(match.is_not.multiple_of(4))
    assert.spy(called_with(6)).was_not.called_with(match.multiple_of(4))
  end)

  it("can be replaced and removed", function()
    local function use()
      assert.is_fine(false)
    end
    assert:register("assertion", "fine", function()
      return true
    end)
    use()
    assert:register("assertion", "fine", nothing)
    fails(use)
    assert:unregister("assertion", "fine")
    assert.matches("fine", fails(use))
  end)

  it("can compare as assertions do", function()
    assert.is_true(util.deepcompare(unit(1, 5), unit(1, 9)))
    assert.is_false((util.deepcompare(unit(1, 5), unit(1, 9), true)))
  end)
end)

describe("a snapshot", function()
  it("undoes stubs, parameters and formatters, and later snapshots", function()
    local object, depth = { act = nothing }, assert:get_parameter("TableFormatLevel")
    local deep = { { { { { { "core" } } } } } }
    local snapshot = assert:snapshot()
    assert:set_parameter("TableFormatLevel", -1)
    assert.matches("core", fails(assert.is_nil, deep))
    assert:snapshot()
    stub(object, "act")
    assert:add_formatter(function(value)
      return value == 255 and "0xff" or nil
    end)
    assert.matches("0xff", fails(assert.equal, 1, 255))

    snapshot:revert()
    assert.equal(nothing, object.act)
    assert.equal(depth, assert:get_parameter("TableFormatLevel"))
    assert.no.match("core", fails(assert.is_nil, deep))
    assert.no.match("0xff", fails(assert.equal, 1, 255))
  end)
end)

describe("require", function()
  it("gives the globals under their modules' names", function()
    local busted = require("busted")
    assert.equal(assert, require("luassert"))
    assert.equal(assert, busted.assert)
    assert.equal(match, require("luassert.match"))
    assert.equal(mock, require("luassert.mock"))
    assert.equal(spy, require("luassert.spy"))
    assert.equal(stub, require("luassert.stub"))
    assert.is_function(busted.describe)
    assert.is_function(require("busted.runner"))
  end)
end)

describe("blocks", function()
  local log = {}
  local function note(word)
    return function()
      table.insert(log, word)
    end
  end

  context("with every kind of hook", function()
    lazy_setup(note("lazy"))
    strict_setup(note("strict"))
    before_each("named", note("each"))

    test("run them in order", function()
      assert.same({ "strict", "lazy", "each" }, log)
    end)
  end)

  describe("in a random order")(function()
    randomize(7)

    spec("take a body in a second call")(function()
      assert.is_function(finally)
    end)
  end)
end)

-- selene: allow(global_usage)
local G = _G

describe("insulate", function()
  local function is_untouched()
    assert.is_nil(G.from_body)
    assert.is_nil(G.from_setup)
    assert.is_nil(package.loaded.invented)
  end

  it("hides a block's changes from the tests before it", is_untouched)

  insulate("a block", function()
    G.from_body = 1
    package.loaded.invented = { answer = 42 }

    setup(function()
      G.from_setup = 2
    end)

    it("sees its own changes", function()
      assert.same({ 1, 2, 42 }, { G.from_body, G.from_setup, require("invented").answer })
    end)
  end)

  it("hides them from the tests after it", is_untouched)
end)

describe("expose", function()
  insulate("in an insulated block", function()
    expose("a block", function()
      G.exposed = true
    end)
  end)

  it("lets changes out", function()
    assert.is_true(G.exposed)
  end)
end)
