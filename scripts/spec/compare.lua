-- Compares values by content. Tables may be proxies, so only `pairs` and indexing touch them.

---@type spec.Host
local host = ...
local format = host.load("format")

local compare = {}

---@class spec.Difference
---@field path string Such as `.items[2]`; empty if the values differ at the top.
---@field expected any
---@field actual any

---Returns true or false if two tables are of one class that defines `==`, and nil if their content must decide.
local function equal_by_class(a, b)
  local class = getmetatable(a)
  if class == nil or not rawequal(class, getmetatable(b)) then
    return nil
  elseif a == b then
    return true
  elseif type(class) == "table" and rawget(class, "__eq") then
    return false
  end
  return nil
end

local function index(t, key)
  return t[key]
end

---Returns what a table gets from its class for a key that it lacks. A strict class that raises an error gives nothing.
local function inherited(t, key)
  if type(getmetatable(t)) ~= "table" then
    return nil
  end
  local ok, value = pcall(index, t, key)
  if ok then
    return value
  end
  return nil
end

local differ

local function differ_in_content(expected, actual, visited)
  visited[expected] = visited[expected] or {}
  if visited[expected][actual] then
    return nil
  end
  visited[expected][actual] = true

  -- Copies, because a proxy may raise an error for a key that it lacks.
  local left, right, either = {}, {}, {}
  for key, value in pairs(expected) do
    left[key], either[key] = value, true
  end
  for key, value in pairs(actual) do
    right[key], either[key] = value, true
  end
  for _, key in ipairs(format.sorted_keys(either)) do
    if left[key] == nil then
      left[key] = inherited(expected, key)
    elseif right[key] == nil then
      right[key] = inherited(actual, key)
    end
    local difference = differ(left[key], right[key], visited)
    if difference then
      difference.path = format.step(key) .. difference.path
      return difference
    end
  end
  return nil
end

function differ(expected, actual, visited)
  if type(expected) == "table" and type(actual) == "table" and not rawequal(expected, actual) then
    return differ_in_content(expected, actual, visited)
  end
  return expected ~= actual and { path = "", expected = expected, actual = actual } or nil
end

---Returns the first difference in key order, or nil if the values have the same content. No table's `__eq` has a say,
---at any depth, since it may call tables equal whose contents differ.
---@param expected any
---@param actual any
---@return spec.Difference?
function compare.difference(expected, actual)
  return differ(expected, actual, {})
end

---Compares two values as items of a list, such as arguments. As in luassert, their own `__eq` decides if they share one.
---@param expected any
---@param actual any
---@return boolean
function compare.same_item(expected, actual)
  if type(expected) == "table" and type(actual) == "table" then
    local equal = equal_by_class(expected, actual)
    if equal ~= nil then
      return equal
    end
  end
  return compare.difference(expected, actual) == nil
end

---Returns the keys of two items that are equal, or with `deep` have the same content; or else nothing.
---@param list table
---@param deep? boolean
---@return any, any
function compare.duplicates(list, deep)
  local keys = format.sorted_keys(list)
  for i, first in ipairs(keys) do
    for j = i + 1, #keys do
      local a, b = list[first], list[keys[j]]
      if a == b or deep and not compare.difference(a, b) then
        return first, keys[j]
      end
    end
  end
end

local function read_coordinates(value)
  return value.x, value.y, value.z
end

---Returns the coordinates of a userdata or table that has numbers for x, y and z, or else nil.
---@param value any
---@return number[]?
function compare.coordinates(value)
  if type(value) ~= "userdata" and type(value) ~= "table" then
    return nil
  end
  local ok, x, y, z = pcall(read_coordinates, value)
  if ok and type(x) == "number" and type(y) == "number" and type(z) == "number" then
    return { x, y, z }
  end
  return nil
end

local function gap(a, b)
  return a == b and 0 or math.abs(a - b)
end

---Returns the distance between two numbers or two vectors, or nil for any other pair.
---@param a any
---@param b any
---@return number?
function compare.distance(a, b)
  if type(a) == "number" and type(b) == "number" then
    return gap(a, b)
  end
  local p, q = compare.coordinates(a), compare.coordinates(b)
  if not (p and q) then
    return nil
  end
  local x, y, z = gap(p[1], q[1]), gap(p[2], q[2]), gap(p[3], q[3])
  return math.sqrt(x * x + y * y + z * z)
end

---Reports whether two numbers or two vectors are within a tolerance.
---@param expected any
---@param actual any
---@param tolerance number
---@return boolean
function compare.is_near(expected, actual, tolerance)
  local distance = compare.distance(expected, actual)
  if distance and distance <= tolerance then
    return true
  end
  -- Rounding puts 1.1 a little over 0.1 from 1, and yet not past 1 + 0.1.
  local are_numbers = type(expected) == "number" and type(actual) == "number"
  return are_numbers and expected - tolerance <= actual and actual <= expected + tolerance
end

return compare
