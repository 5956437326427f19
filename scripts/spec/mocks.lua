-- A mock is a table whose functions, at any depth, have all become spies or stubs.

---@type spec.Host
local host = ...
local misuse = host.load("misuse")
local spies = host.load("spies")
local stub = host.load("stubs")
local values = host.load("values")

local mock = {}

---Lists the entries of a table and of those within it, so that none is replaced while the search still needs it.
local function entries_of(object, found, seen)
  seen[object] = true
  for key, value in pairs(object) do
    found[#found + 1] = { target = object, key = key, value = value }
    if type(value) == "table" and not seen[value] and not values.is_spy(value) then
      entries_of(value, found, seen)
    end
  end
  return found
end

---Spies on every function of a table, or stubs each if `stubbed`. Given a function, it returns a spy or a stub for it.
---@param object table|function
---@param stubbed? boolean
---@param answer? any What the stubs return, or call if it is a function.
---@return table
function mock.new(object, stubbed, answer)
  if type(object) == "function" then
    return stubbed and stub.new(nil, nil, answer) or spies.spy.new(object)
  end
  misuse.unless(type(object) == "table", "mock", "a table or a function", object)
  if values.is_spy(object) then
    return object
  end
  for _, entry in ipairs(entries_of(object, {}, {})) do
    if type(entry.value) == "function" and stubbed then
      stub.new(entry.target, entry.key, answer)
    elseif type(entry.value) == "function" then
      spies.spy.on(entry.target, entry.key)
    end
  end
  return object
end

---Makes a function that calls a method of each spy in a mock.
---@param method string
---@return fun(object: any): any
local function for_each_spy(method)
  return function(object)
    if type(object) ~= "table" then
      return nil
    elseif values.is_spy(object) then
      return object[method](object)
    end
    for _, entry in ipairs(entries_of(object, {}, {})) do
      if values.is_spy(entry.value) then
        entry.value[method](entry.value)
      end
    end
    return object
  end
end

mock.clear = for_each_spy("clear")
mock.revert = for_each_spy("revert")

return values.callable_as_new(mock)
