-- The `assert` object, and what becomes of a check that fails.

---@type spec.Host
local host = ...
local chains = host.load("chains")
local format = host.load("format")
local misuse = host.load("misuse")
local values = host.load("values")

-- A spec may stub the global, and its assertions must still fail.
local error = error

local METHODS = {
  register = "extensions",
  unregister = "extensions",
  format = "extensions",
  level = "extensions",
  get_level = "extensions",
  add_formatter = "settings",
  remove_formatter = "settings",
  set_parameter = "settings",
  get_parameter = "settings",
  snapshot = "settings",
}

local root

---@param failure { headline: string, expected: string?, actual: string?, message: any }
---@param message any Used if the failure brings none.
local function report(failure, message)
  local text = failure.headline
  message = failure.message or message
  if message ~= nil then
    text = (values.text(message) or format.value(message)) .. ": " .. text
  end
  if failure.expected then
    text = text .. "\nexpected: " .. failure.expected .. "\n  actual: " .. failure.actual
  end
  error(text, 0)
end

---Raises a failure, or returns the check's results, or else the assertion's arguments.
local function conclude(state, failure, results, ...)
  if failure then
    report(failure, state.failure_message)
  elseif results then
    return unpack(results, 1, results.n or #results)
  end
  return ...
end

local function finish(chain, check, _, get_state)
  return function(...)
    local state = get_state()
    local failure, results
    if type(check) == "table" then
      state = values.shallow_copy(state)
      failure, results = host.load("extensions").run_assertion(check, chain.text, state, values.pack(...))
    elseif chain.dialect.has_subject then
      failure, results = check(state.mod, state.payload, ...)
    else
      failure, results = check(state.mod, ...)
    end
    return conclude(state, failure, results, ...)
  end
end

local member

---@class spec.Dialect
---@field has_subject boolean? Whether its checks take the state's payload first.

---@param file string The part of this library that has the checks.
---@param example string
---@return spec.Dialect
local function subject_dialect(file, example)
  local checks = host.load(file)
  return {
    namespace = "assertion",
    built_in = checks,
    example = example,
    finish = finish,
    member = member,
    has_subject = true,
  }
end

---The keys that take an argument and go on. Each changes the state, and returns the dialect of what follows.
---@type table<string, fun(state: spec.State, ...: any): spec.Dialect?>
local openers = {}

function openers.message(state, message)
  state.failure_message = message
end

function openers.spy(state, spy, message)
  misuse.unless(values.is_spy(spy), "assert.spy", "a spy from spy.new, spy.on or stub", spy)
  state.payload = spy
  state.failure_message = message or state.failure_message
  return subject_dialect("spy_checks", ".called()")
end

openers.stub = openers.spy

function openers.array(state, list)
  misuse.unless(type(list) == "table", "assert.array", "a table", list)
  state.payload = list
  return subject_dialect("array_checks", ".has.no.holes()")
end

local function method(name)
  return function(self, ...)
    misuse.unless(rawequal(self, root), "assert:" .. name, "to be called with a colon", self)
    return host.load(METHODS[name])[name](...)
  end
end

function member(chain, key)
  if METHODS[key] and chain.text == "assert" then
    return method(key)
  end
  -- `assert.is.array(t)` reads like a check, and would be none.
  if not openers[key] or chain.phrase ~= "" and key ~= "message" then
    return nil
  end
  return function(...)
    local state = chains.state(chain)
    local dialect = openers[key](state, ...) or chain.dialect
    return chains.start(dialect, chain.text .. "." .. key .. "(...)", state)
  end
end

local function plain_assert(...)
  local value, message = ...
  if not value then
    error(message == nil and "assertion failed!" or message, 0)
  end
  return ...
end

root = chains.root({
  namespace = "assertion",
  built_in = host.load("checks"),
  example = ".equal(expected, actual)",
  others = { "spy", "stub", "message", "array", unpack(format.sorted_keys(METHODS)) },
  finish = finish,
  member = member,
}, "assert", plain_assert)

return root
