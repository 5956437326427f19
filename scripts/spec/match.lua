-- The `match` object. A matcher stands for an argument or a result whose exact value a spec does not care about.

---@type spec.Host
local host = ...
local calls = host.load("calls")
local chains = host.load("chains")
local misuse = host.load("misuse")
local values = host.load("values")

---@class spec.Matcher
---@field name string?
---@field text string The chain that made it.
---@field arguments spec.List?
---@field accepts spec.Accepts
local Matcher = values.Matcher

function Matcher:__call(value)
  return self.accepts(value, value)
end

---Returns the test that a spec's own matcher makes of its arguments.
local function registered_test(word, text, state, arguments)
  local test = word.callback(state, arguments, 1)
  misuse.unless(values.is_callable(test), text, "its callback to return a function", test)
  return function(value, _)
    return not not test(value)
  end
end

local function finish(chain, maker, name, get_state)
  return function(...)
    local state = values.shallow_copy(get_state())
    local arguments = values.pack(...)
    local test = type(maker) == "table" and registered_test(maker, chain.text, state, arguments) or maker(...)
    local function accepts(value, itself)
      return test(value, itself) == state.mod
    end
    return setmetatable({ name = name, text = chain.text, arguments = arguments, accepts = accepts }, Matcher)
  end
end

local dialect = {
  namespace = "matcher",
  built_in = host.load("matchers"),
  example = ".same(value)",
  finish = finish,
  made = function(link, text)
    calls.unfinished_matchers[link] = text
  end,
}

local match = chains.root(dialect, "match", function()
  misuse.raise("match is no function; choose a matcher, as in match.is_string(), or use string.match")
end)

match._ = setmetatable({
  text = "match._",
  accepts = function()
    return true
  end,
}, Matcher)

match.is_matcher = values.is_matcher

---@param value any
---@return boolean
function match.is_ref_matcher(value)
  return values.is_matcher(value) and value.name == "ref"
end

return match
