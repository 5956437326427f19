-- Offers the library to `require`, under the names that busted and luassert have.

---@type spec.Host
local host = ...
local format = host.load("format")
local misuse = host.load("misuse")
local values = host.load("values")

local LEFT_OUT = {
  "busted.done",
  "busted.fixtures",
  "busted.utils",
  "luassert.formatters",
  "luassert.formatters.binarystring",
  "luassert.namespaces",
  "luassert.state",
}

local modules = {}

local function refuse(what)
  misuse.raise(what .. ' is not part of runner test; see "Differences from busted" in the manual\'s page on testing')
end

---Returns a copy of a module in which a missing name is an error, and not a nil to stumble on later.
local function strict(name, module)
  return setmetatable(values.shallow_copy(module), {
    __index = function(_, key)
      refuse(name .. format.step(key))
    end,
  })
end

local function fail(message)
  error(message == nil and "the test called busted.fail" or message, 0)
end

---@param globals table<string, any> What a spec has without asking.
function modules.offer(globals)
  local preload = package.preload
  local ready = {
    ["luassert"] = globals.assert,
    ["luassert.assert"] = globals.assert,
    ["luassert.match"] = globals.match,
    ["luassert.mock"] = globals.mock,
    ["luassert.spy"] = globals.spy,
    ["luassert.stub"] = globals.stub,
    -- A spec calls this so that plain Lua can run it. Here it is already being run.
    ["busted.runner"] = function() end,
  }
  for name, module in pairs(ready) do
    preload[name] = function()
      return module
    end
  end

  preload["busted"] = function()
    local busted = strict("busted", globals)
    busted.fail = fail
    return busted
  end
  preload["luassert.util"] = function()
    return strict("luassert.util", host.load("util"))
  end
  preload["say"] = function()
    return host.load("say")
  end
  for _, name in ipairs(LEFT_OUT) do
    preload[name] = refuse
  end
end

return modules
