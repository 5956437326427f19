-- Tells kinds of value apart, and copies them.

local values = {}

---Arguments or results, which may have nils among them.
---@alias spec.List { n: integer, [integer]: any }

-- The metatables of spies and matchers are here because every part of the library must know one when it sees it.
values.Spy = {}
values.Matcher = {}

---The assertions and matchers that take nothing but the value.
---@type table<string, { description: string, holds: fun(value: any): boolean }>
values.kinds = {
  truthy = {
    description = "truthy",
    holds = function(value)
      return value ~= nil and value ~= false
    end,
  },
  falsy = {
    description = "falsy",
    holds = function(value)
      return not value
    end,
  },
}

for _, constant in ipairs({ true, false }) do
  values.kinds[tostring(constant)] = {
    description = tostring(constant),
    holds = function(value)
      return value == constant
    end,
  }
end

for _, kind in ipairs({ "nil", "boolean", "number", "string", "table", "function", "userdata", "thread" }) do
  values.kinds[kind] = {
    description = kind == "nil" and kind or "a " .. kind,
    holds = function(value)
      return type(value) == kind
    end,
  }
end

---@param ... any
---@return spec.List
function values.pack(...)
  return { n = select("#", ...), ... }
end

---@param value any
---@return boolean
function values.is_spy(value)
  return rawequal(getmetatable(value), values.Spy)
end

---@param value any
---@return boolean
function values.is_matcher(value)
  return rawequal(getmetatable(value), values.Matcher)
end

local function has_metamethod(value, name)
  local metatable = getmetatable(value)
  return type(metatable) == "table" and metatable[name] ~= nil
end

---@param value any
---@return boolean
function values.is_callable(value)
  return type(value) == "function" or has_metamethod(value, "__call")
end

---Returns the text of a string, a number or an object with a `__tostring`, or else nil.
---@param value any
---@return string?
function values.text(value)
  if type(value) == "string" or type(value) == "number" or has_metamethod(value, "__tostring") then
    return tostring(value)
  end
  return nil
end

---Returns the number that a string spells, or else the value.
---@param value any
---@return any
function values.numeric(value)
  return type(value) == "string" and tonumber(value) or value
end

local function with_class_of(original, copy)
  local class = getmetatable(original)
  return type(class) == "table" and setmetatable(copy, class) or copy
end

---Copies one level of a table, with its metatable.
---@generic T
---@param value T
---@return T
function values.shallow_copy(value)
  if type(value) ~= "table" then
    return value
  end
  local copy = {}
  for key, item in pairs(value) do
    copy[key] = item
  end
  return with_class_of(value, copy)
end

local function deep_copy(value, copies)
  if type(value) ~= "table" or values.is_spy(value) or values.is_matcher(value) then
    return value
  elseif copies[value] then
    return copies[value]
  end
  local copy = {}
  copies[value] = copy
  for key, item in pairs(value) do
    copy[key] = deep_copy(item, copies)
  end
  return with_class_of(value, copy)
end

---Copies every level of a table, with the metatables. Spies and matchers stay themselves.
---@generic T
---@param value T
---@return T
function values.deep_copy(value)
  return deep_copy(value, {})
end

---Makes `maker(...)` mean `maker.new(...)`.
---@generic T: table
---@param maker T
---@return T
function values.callable_as_new(maker)
  return setmetatable(maker, {
    __call = function(self, ...)
      return self.new(...)
    end,
  })
end

return values
