-- The built-in matchers, by the names that end a chain.

---@type spec.Host
local host = ...
local compare = host.load("compare")
local misuse = host.load("misuse")
local values = host.load("values")

---Tests a value as it was at the time of a call. `itself` is the very value that was passed.
---@alias spec.Accepts fun(value: any, itself: any): boolean

---@type table<string, fun(...: any): spec.Accepts>
local matchers = {}

for name, kind in pairs(values.kinds) do
  matchers[name] = function()
    return kind.holds
  end
end

local function sole_argument(name, ...)
  if select("#", ...) == 0 then
    misuse.raise("match." .. name .. " needs a value to compare with")
  end
  return (...)
end

function matchers.equal(...)
  local expected = sole_argument("equal", ...)
  return function(value)
    return value == expected
  end
end

function matchers.same(...)
  local expected = sole_argument("same", ...)
  return function(value)
    return not compare.difference(expected, value)
  end
end

function matchers.ref(object)
  local kind = type(object)
  local is_object = kind == "table" or kind == "function" or kind == "userdata" or kind == "thread"
  misuse.unless(is_object, "match.ref", "a table, a function or another object", object)
  return function(_, itself)
    return itself == object
  end
end

function matchers.near(expected, tolerance)
  expected = values.numeric(expected)
  tolerance = values.numeric(tolerance)
  misuse.unless(compare.distance(expected, expected), "match.near", "a number or a vector first", expected)
  misuse.unless(type(tolerance) == "number" and tolerance >= 0, "match.near", "a tolerance second", tolerance)
  return function(value)
    return compare.is_near(expected, values.numeric(value), tolerance)
  end
end

function matchers.matches(pattern, start, plain)
  misuse.unless(type(pattern) == "string", "match.matches", "a pattern first", pattern)
  misuse.unless(start == nil or tonumber(start), "match.matches", "a position second", start)
  return function(value)
    local text = values.text(value)
    return text ~= nil and text:find(pattern, start or 1, plain or false) ~= nil
  end
end

function matchers.unique(deep)
  return function(value)
    return type(value) == "table" and compare.duplicates(value, deep) == nil
  end
end

---Makes a matcher of matchers. The first of them to answer `decisive` ends the search, with `verdict`.
local function combination(name, decisive, verdict)
  return function(...)
    local parts = values.pack(...)
    for i = 1, math.max(parts.n, 1) do
      misuse.unless(values.is_matcher(parts[i]), "match." .. name, "matchers, such as match.is_string()", parts[i])
    end
    return function(value, itself)
      for _, part in ipairs(parts) do
        if part.accepts(value, itself) == decisive then
          return verdict
        end
      end
      return not verdict
    end
  end
end

matchers.any_of = combination("any_of", true, true)
matchers.none_of = combination("none_of", true, false)
matchers.all_of = combination("all_of", false, false)

matchers.equals = matchers.equal
matchers.match = matchers.matches

return matchers
