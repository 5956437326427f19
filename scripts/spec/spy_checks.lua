-- The assertions that follow `assert.spy(s)`.

---@type spec.Host
local host = ...
local format = host.load("format")
local misuse = host.load("misuse")
local values = host.load("values")

local MAX_CALLS_SHOWN = 5

---@type table<string, spec.Check>
local checks = {}

local function count_calls(count)
  return count == 1 and "1 call" or count .. " calls"
end

---@param records spec.Call[]
local function list(records)
  local shown = {}
  for i = 1, math.min(#records, MAX_CALLS_SHOWN) do
    shown[i] = format.arguments(records[i].vals)
  end
  if #records > MAX_CALLS_SHOWN then
    table.insert(shown, "...")
  end
  return table.concat(shown, ", ")
end

local function failure(wanted, spy, expected, message)
  return {
    headline = "the spy was not called as expected",
    expected = wanted and expected or "not " .. expected,
    actual = count_calls(#spy.calls) .. (#spy.calls > 0 and ": " .. list(spy.calls) or ""),
    message = message,
  }
end

local function counting(name, prefix, holds)
  return function(wanted, spy, count, message)
    misuse.unless(type(count) == "number", name, "a number of calls", count)
    if holds(#spy.calls, count) ~= wanted then
      return failure(wanted, spy, prefix .. count_calls(count), message)
    end
  end
end

local called_exactly = counting("called", "", function(made, count)
  return made == count
end)

checks.called_at_least = counting("called_at_least", "at least ", function(made, count)
  return made >= count
end)

checks.called_at_most = counting("called_at_most", "at most ", function(made, count)
  return made <= count
end)

checks.called_more_than = counting("called_more_than", "more than ", function(made, count)
  return made > count
end)

checks.called_less_than = counting("called_less_than", "fewer than ", function(made, count)
  return made < count
end)

---Without a count, any number of calls above zero will do.
function checks.called(wanted, spy, count, message)
  -- A text there is the message, unless it spells a number, which would then go unchecked.
  if count ~= nil and (type(count) ~= "string" or tonumber(count)) then
    return called_exactly(wanted, spy, count, message)
  elseif wanted then
    return checks.called_at_least(true, spy, 1, message or count)
  end
  return called_exactly(true, spy, 0, message or count)
end

function checks.called_with(wanted, spy, ...)
  local expected = values.pack(...)
  if spy:called_with(expected) ~= wanted then
    return failure(wanted, spy, "a call with " .. format.arguments(expected))
  end
end

function checks.returned_with(wanted, spy, ...)
  local expected = values.pack(...)
  if spy:returned_with(expected) ~= wanted then
    return {
      headline = "the spy did not return what was expected",
      expected = (wanted and "" or "not ") .. "a call that returned " .. format.arguments(expected),
      actual = #spy.returnvals > 0 and list(spy.returnvals) or "no call that returned",
    }
  end
end

return checks
