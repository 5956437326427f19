-- Records the arguments or results of a call, and tells whether they are what a spec expects.

---@type spec.Host
local host = ...
local compare = host.load("compare")
local misuse = host.load("misuse")
local values = host.load("values")

---@class spec.Call
---@field refs spec.List The values themselves.
---@field vals spec.List Copies of them, as they were at the time.

local calls = {}

---The parts of `match` that have yet to be called, with their names.
---@type table<any, string>
calls.unfinished_matchers = {}

---@param list spec.List
---@return spec.Call
function calls.record(list)
  return { refs = list, vals = values.deep_copy(list) }
end

---Checks a list of values and matchers, and returns it with its count.
---@param list table
---@return spec.List
function calls.expectation(list)
  misuse.unless(type(list) == "table", "a spy's method", "a list of values", list)
  local expected = values.pack(unpack(list, 1, list.n or #list))
  for i = 1, expected.n do
    -- Compared as a value it would match nothing, and so pass every `was_not`.
    local name = calls.unfinished_matchers[expected[i]]
    if name then
      misuse.raise(name .. " is no matcher until it is called; write " .. name .. "()")
    end
  end
  return expected
end

local function fits(expected, call, i)
  if values.is_matcher(expected) then
    return i <= call.refs.n and expected.accepts(call.vals[i], call.refs[i])
  end
  return compare.same_item(expected, call.vals[i])
end

---Reports whether a call has just as many values as expected, and each fits.
---@param call spec.Call
---@param expected spec.List
---@return boolean
function calls.has_exactly(call, expected)
  if call.refs.n ~= expected.n then
    return false
  end
  for i = 1, expected.n do
    if not fits(expected[i], call, i) then
      return false
    end
  end
  return true
end

---Is like `has_exactly`, but a missing argument is nil, and the very table that was passed fits however it has changed.
---@param call spec.Call
---@param expected spec.List
---@return boolean
function calls.has_arguments(call, expected)
  for i = 1, math.max(expected.n, call.refs.n) do
    if not rawequal(expected[i], call.refs[i]) and not fits(expected[i], call, i) then
      return false
    end
  end
  return true
end

---@param records spec.Call[]
---@param expected spec.List
---@param holds fun(call: spec.Call, expected: spec.List): boolean
---@return boolean
function calls.any(records, expected, holds)
  for i = 1, #records do
    if holds(records[i], expected) then
      return true
    end
  end
  return false
end

return calls
