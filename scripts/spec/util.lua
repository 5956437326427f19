-- The module `luassert.util`, as far as a spec's own assertions use it.

---@type spec.Host
local host = ...
local compare = host.load("compare")
local values = host.load("values")

local util = {
  pack = values.pack,
  callable = values.is_callable,
  shallowcopy = values.shallow_copy,
  deepcopy = values.deep_copy,
}

---@param a any
---@param b any
---@param ignore_eq? boolean Whether to ignore the `__eq` of the two themselves.
---@return boolean
function util.deepcompare(a, b, ignore_eq)
  if ignore_eq then
    return compare.difference(a, b) == nil
  end
  return compare.same_item(a, b)
end

---@param value any
---@return boolean
function util.hastostring(value)
  return type(value) ~= "number" and values.text(value) ~= nil
end

local function length(list)
  return list.n or #list
end

---@param list table
---@param first? integer
---@param last? integer
---@return any ...
function util.unpack(list, first, last)
  return unpack(list, first or 1, last or length(list))
end

---Is table.insert for a list that has its count in `n`.
---@param list table
---@param ... any A value, or a position and a value.
function util.tinsert(list, ...)
  local count = length(list)
  local position, value = ...
  if select("#", ...) < 2 then
    position, value = count + 1, ...
  end
  for i = count, position, -1 do
    list[i + 1] = list[i]
  end
  list[position] = value
  list.n = math.max(count + 1, position)
end

---Is table.remove for a list that has its count in `n`.
---@param list table
---@param position? integer
---@return any
function util.tremove(list, position)
  local count = length(list)
  position = position or count
  local removed = list[position]
  for i = position, count - 1 do
    list[i] = list[i + 1]
  end
  list[math.max(position, count)] = nil
  list.n = position <= count and math.max(count - 1, 0) or count
  return removed
end

return util
