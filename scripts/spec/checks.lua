-- The assertions about values, by the names that end a chain.

---@type spec.Host
local host = ...
local compare = host.load("compare")
local format = host.load("format")
local misuse = host.load("misuse")
local values = host.load("values")

---@class spec.Failure
---@field headline string
---@field expected string
---@field actual string
---@field message any The spec's own words, if any.

---A check that passes returns no failure, and perhaps what the assertion is to return in place of its arguments.
---`wanted` is false after a negation.
---@alias spec.Check fun(wanted: boolean, ...: any): spec.Failure?, spec.List?

---@type table<string, spec.Check>
local checks = {}

local show = format.value

local function failure(wanted, claim, expected, actual, message)
  local negation = wanted and "" or "not "
  return {
    headline = "the value should " .. negation .. claim,
    expected = negation .. expected,
    actual = actual,
    message = message,
  }
end

---Explains a difference that printing the two values would hide.
local function hidden_difference(expected, actual)
  if show(expected) ~= show(actual) then
    return ""
  elseif expected ~= expected then
    return " (nan is equal to nothing)"
  elseif type(expected) == "string" then
    local at = 1
    while expected:byte(at) == actual:byte(at) do
      at = at + 1
    end
    return " (from byte " .. at .. ", " .. show(expected:sub(at)) .. " became " .. show(actual:sub(at)) .. ")"
  elseif type(expected) == "table" then
    return " (these are two different tables; assert.same compares content)"
  end
  local p, q = compare.coordinates(expected), compare.coordinates(actual)
  if p and q then
    return " (in full, " .. show(p) .. " became " .. show(q) .. ")"
  end
  return " (these are two different objects)"
end

function checks.equal(wanted, expected, actual, message)
  if (expected == actual) ~= wanted then
    local hint = wanted and hidden_difference(expected, actual) or ""
    return failure(wanted, "be equal" .. hint, show(expected), show(actual), message)
  end
end

function checks.same(wanted, expected, actual, message)
  local difference = compare.difference(expected, actual)
  if (difference == nil) == wanted then
    return nil
  end
  local claim = "be the same"
  if difference then
    if difference.path ~= "" then
      local found = show(difference.actual) .. " instead of " .. show(difference.expected)
      claim = claim .. ", but " .. difference.path .. " is " .. found
    end
    claim = claim .. hidden_difference(difference.expected, difference.actual)
  end
  return failure(wanted, claim, show(expected), show(actual), message)
end

---NaN, or a value of the wrong kind, fails whether or not the check is negated.
function checks.near(wanted, expected, actual, tolerance, message)
  expected = values.numeric(expected)
  actual = values.numeric(actual)
  tolerance = values.numeric(tolerance)
  misuse.unless(compare.distance(expected, expected), "assert.near", "a number or a vector first", expected)
  misuse.unless(type(tolerance) == "number" and tolerance >= 0, "assert.near", "a tolerance third", tolerance)
  local distance = compare.distance(expected, actual)
  if distance and distance == distance and compare.is_near(expected, actual, tolerance) == wanted then
    return nil
  end
  local found = distance and "it is off by " .. show(distance) or "it cannot be compared"
  return failure(wanted, "be near, but " .. found, show(expected) .. " +/- " .. show(tolerance), show(actual), message)
end

for name, kind in pairs(values.kinds) do
  checks[name] = function(wanted, value, message)
    if kind.holds(value) ~= wanted then
      return failure(wanted, "be " .. kind.description, kind.description, show(value), message)
    end
  end
end

---`deep` and the message may come in either order.
function checks.unique(wanted, list, deep, message)
  misuse.unless(type(list) == "table", "assert.unique", "a table", list)
  if deep ~= nil and type(deep) ~= "boolean" then
    deep, message = message == true, deep
  end
  local first, second = compare.duplicates(list, deep)
  if (first == nil) ~= wanted then
    local found = wanted and ", but " .. format.step(second) .. " repeats " .. format.step(first) or ""
    return failure(wanted, "be free of duplicates" .. found, "unique items", show(list), message)
  end
end

function checks.returned_arguments(wanted, count, ...)
  misuse.unless(tonumber(count), "assert.returned_arguments", "a number of values first", count)
  if (select("#", ...) == tonumber(count)) ~= wanted then
    local expected = "a list of length " .. count
    return failure(wanted, "be " .. expected, expected, format.arguments(values.pack(...)))
  end
end

---Reads the `start` and `plain` of string.find, and a message that may stand before, between or after them.
local function search_options(start, plain, message)
  if start and type(start) ~= "number" then
    return tonumber(plain), message == true, start
  elseif type(plain) == "string" then
    return start, message == true, plain
  end
  return start, plain, message
end

---The assertion returns the pattern's captures.
function checks.matches(wanted, pattern, actual, ...)
  misuse.unless(type(pattern) == "string", "assert.matches", "a pattern first", pattern)
  local start, plain, message = search_options(...)
  local text = values.text(actual)
  if not text then
    return failure(true, "be a string", "a string", show(actual), message)
  end
  local found = text:find(pattern, start or 1, plain or false) ~= nil
  if found ~= wanted then
    return failure(wanted, "match", "a match for " .. show(pattern), show(text), message)
  elseif not found then
    return nil, values.pack()
  end
  return nil, plain and values.pack(pattern) or values.pack(text:match(pattern, start or 1))
end

---Returns whether `body` raised, and then its error or its first result. A call of `pending` is passed on to the runner.
local function attempt(name, body)
  misuse.unless(values.is_callable(body), name, "a function to call", body)
  local ok, outcome = pcall(body)
  if not ok and type(outcome) == "table" and next(outcome) == "pending" then
    error(outcome, 0)
  end
  return not ok, outcome
end

local function without_place(problem)
  return type(problem) == "string" and problem:match("^[^\n]-:%d+: (.*)$") or problem
end

local function no_error(expected, message)
  return { headline = "the function should raise an error", expected = expected, actual = "no error", message = message }
end

---Returns an error in the form that can be compared with what is expected.
local function in_terms_of(expected, problem)
  if type(expected) == "string" then
    return type(problem) ~= "number" and values.text(without_place(problem)) or problem
  end
  return without_place(problem)
end

local function is_expected_error(expected, problem)
  local bare = in_terms_of(expected, problem)
  if type(expected) == "number" then
    -- Lua turns a number into text when it adds the place.
    return expected == tonumber(bare)
  end
  return expected == nil or rawequal(expected, problem) or not compare.difference(expected, bare)
end

---`expected` is the whole error, with or without its place. When negated, any error fails.
---The assertion returns the error without its place, or when negated the function's result, and then its other arguments.
function checks.error(wanted, body, ...)
  local expected, message = ...
  local raised, outcome = attempt("assert.has_error", body)
  if not raised and wanted then
    return no_error(expected == nil and "an error" or show(expected), message)
  elseif not raised then
    return nil, values.pack(outcome, ...)
  elseif not wanted then
    local headline = "the function should not raise an error"
    return { headline = headline, expected = "no error", actual = show(outcome), message = message or expected }
  elseif not is_expected_error(expected, outcome) then
    local headline = "the function raised a different error"
    return { headline = headline, expected = show(expected), actual = show(outcome), message = message }
  end
  return nil, values.pack(in_terms_of(expected, outcome), ...)
end

---The pattern is tried on the error with and without its place, so `^` anchors at the first word.
---The assertion returns the pattern's captures, or when negated the error.
function checks.error_matches(wanted, body, pattern, ...)
  misuse.unless(type(pattern) == "string", "assert.error_matches", "a pattern second", pattern)
  local raised, problem = attempt("assert.error_matches", body)
  if not raised and wanted then
    local _, _, message = search_options(...)
    return no_error("a match for " .. show(pattern), message)
  elseif type(problem) == "userdata" or type(problem) == "boolean" then
    problem = tostring(problem)
  end
  if not wanted and not (raised and values.text(problem)) then
    return nil, values.pack(problem, pattern, ...)
  end

  local whole, whole_captures = checks.matches(wanted, pattern, problem, ...)
  local bare, bare_captures = checks.matches(wanted, pattern, without_place(problem), ...)
  local result = whole or bare
  if wanted and not (whole and bare) then
    return nil, bare_captures or whole_captures
  elseif not result then
    return nil, values.pack(without_place(problem), pattern, ...)
  end
  result.headline = wanted and "the error should match" or "the error should not match"
  return result
end

checks.equals = checks.equal
checks.match = checks.matches
checks.errors = checks.error
checks.error_match = checks.error_matches
checks.matches_error = checks.error_matches
checks.match_error = checks.error_matches

return checks
