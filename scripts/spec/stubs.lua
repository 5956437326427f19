-- Stubs are spies that pass nothing on, and answer as they are told to.

---@type spec.Host
local host = ...
local calls = host.load("calls")
local misuse = host.load("misuse")
local spies = host.load("spies")
local values = host.load("values")

local stub = {}

---Gives `methods` a `returns` and an `invokes`, which hand an answer to `accept` and return the stub.
local function add_answers(methods, made, accept)
  function methods.invokes(callback)
    misuse.unless(not rawequal(callback, methods), "invokes", "to be called with a dot, not a colon", "stub:invokes")
    misuse.unless(values.is_callable(callback), "invokes", "a function", callback)
    accept(callback)
    return made
  end
  function methods.returns(...)
    misuse.unless(not rawequal((...), methods), "returns", "to be called with a dot, not a colon", "stub:returns")
    local results = values.pack(...)
    accept(function()
      return unpack(results, 1, results.n)
    end)
    return made
  end
  return methods
end

local function new_stub()
  local default
  ---@type { expected: spec.List, answer: function }[]
  local cases = {}

  local function answer_to(...)
    local arguments = values.pack(...)
    for i = 1, #cases do
      if calls.has_exactly({ refs = arguments, vals = arguments }, cases[i].expected) then
        return cases[i].answer
      end
    end
    return default
  end

  local function set_default(answer)
    default = answer
  end

  local made = spies.spy.new() --[[@as table]]
  function made.callback(...)
    return answer_to(...)(...)
  end
  function made.on_call_with(...)
    misuse.unless(
      not rawequal((...), made),
      "on_call_with",
      "to be called with a dot, not a colon",
      "stub:on_call_with"
    )
    local expected = values.deep_copy(calls.expectation(values.pack(...)))
    return add_answers({}, made, function(answer)
      cases[#cases + 1] = { expected = expected, answer = answer }
    end)
  end
  made.by_default = add_answers({}, made, set_default)
  return add_answers(made, made, set_default)
end

---Replaces `target[key]` until the test ends, or with no arguments makes a loose stub. The stub
---returns the remaining arguments, or calls the first of them if that is a function or a spy.
---@param target? table
---@param key? any
---@param ... any
---@return spec.Spy
function stub.new(target, key, ...)
  local made = new_stub()
  if type((...)) == "function" or values.is_spy((...)) then
    made.invokes(...)
  else
    made.returns(...)
  end
  if target == nil and key == nil then
    return made
  end
  misuse.unless(type(target) == "table", "stub", "a table", target)
  misuse.unless(key ~= nil, "stub", "the key to replace", key)
  return spies.install(made, target, key)
end

return values.callable_as_new(stub)
