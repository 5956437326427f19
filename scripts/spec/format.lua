-- Prints values for failure messages: bounded, and the same on every run.

---@type spec.Host
local host = ...
local values = host.load("values")

local MAX_ENTRIES = 24 -- of one table
local MAX_VALUES = 120 -- of one whole value
local MAX_STRING = 240

local ESCAPES = { ["\n"] = "\\n", ["\r"] = "\\r", ["\t"] = "\\t", ['"'] = '\\"', ["\\"] = "\\\\" }

local format = {}

---What a spec may change. A snapshot puts another table here for a while.
---@class spec.Settings
---@field formatters function[] The first to return a text for a value wins.
---@field parameters table<any, any>
format.settings = { formatters = {}, parameters = { TableFormatLevel = 4 } }

---Uses as many digits as tell `n` from every other number.
local function number(n)
  if n ~= n then
    return "nan"
  elseif n == math.huge or n == -math.huge then
    return n > 0 and "inf" or "-inf"
  end
  for digits = 14, 16 do
    local text = string.format("%." .. digits .. "g", n)
    if tonumber(text) == n then
      return text
    end
  end
  return string.format("%.17g", n)
end

local function escape(character)
  return ESCAPES[character] or string.format("\\%03d", character:byte())
end

local function quote(text)
  local quoted = '"' .. text:sub(1, MAX_STRING):gsub('[%c"\\]', escape) .. '"'
  return #text > MAX_STRING and quoted .. "... (" .. #text .. " bytes)" or quoted
end

---Prints a value without looking inside it or showing an address.
local function atom(value)
  local kind = type(value)
  if kind == "number" then
    return number(value)
  elseif kind == "string" then
    return quote(value)
  elseif kind == "table" or kind == "function" or kind == "thread" then
    return "<" .. kind .. ">"
  end
  return tostring(value)
end

local function is_name(key)
  return type(key) == "string" and #key <= MAX_STRING and key:find("^[%a_][%w_]*$") ~= nil
end

local function key_before(a, b)
  if type(a) ~= type(b) then
    return type(a) < type(b)
  elseif type(a) == "number" or type(a) == "string" then
    return a < b
  end
  return atom(a) < atom(b)
end

---Returns the keys of a table, sorted by type and then by value.
---@param t table
---@return any[]
function format.sorted_keys(t)
  local keys = {}
  for key in pairs(t) do
    keys[#keys + 1] = key
  end
  table.sort(keys, key_before)
  return keys
end

---Prints one step of a path, as `.name` or `[1]`.
---@param key any
---@return string
function format.step(key)
  return is_name(key) and "." .. key or "[" .. atom(key) .. "]"
end

local function is_too_deep(depth)
  local most = tonumber(format.settings.parameters.TableFormatLevel) or -1
  return most >= 0 and depth > most
end

local function render(value, depth, progress)
  progress.values = progress.values + 1
  if type(value) ~= "table" then
    return atom(value)
  elseif values.is_matcher(value) then
    return value.text .. (value.arguments and format.arguments(value.arguments) or "")
  elseif progress.open[value] then
    return "<cycle>"
  end
  local keys = format.sorted_keys(value)
  if #keys == 0 then
    return "{}"
  elseif is_too_deep(depth) then
    return "{...}"
  end

  progress.open[value] = true
  local parts, position = {}, 1
  for i, key in ipairs(keys) do
    if i > MAX_ENTRIES or progress.values > MAX_VALUES then
      parts[i] = "... " .. (#keys - i + 1) .. " more"
      break
    end
    parts[i] = render(value[key], depth + 1, progress)
    if key == position then
      position = position + 1
    else
      parts[i] = (is_name(key) and key or format.step(key)) .. " = " .. parts[i]
    end
  end
  progress.open[value] = nil
  return "{ " .. table.concat(parts, ", ") .. " }"
end

---Prints any value on one line.
---@param value any
---@param hints? any For the spec's own formatters.
---@return string
function format.value(value, hints)
  for _, formatter in ipairs(format.settings.formatters) do
    local text = formatter(value, hints)
    if text ~= nil then
      return tostring(text)
    end
  end
  return render(value, 1, { values = 0, open = {} })
end

---Prints the arguments of a call.
---@param arguments spec.List
---@return string
function format.arguments(arguments)
  local parts = {}
  for i = 1, math.min(arguments.n, MAX_ENTRIES) do
    parts[i] = format.value(arguments[i])
  end
  return "(" .. table.concat(parts, ", ") .. (arguments.n > MAX_ENTRIES and ", ...)" or ")")
end

return format
