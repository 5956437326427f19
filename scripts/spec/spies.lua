-- Spies record calls and pass them on.

---@type spec.Host
local host = ...
local calls = host.load("calls")
local format = host.load("format")
local misuse = host.load("misuse")
local values = host.load("values")

---A spy is a table that can be called.
---@class spec.Spy
---@field calls spec.Call[]
---@field returnvals spec.Call[] What the calls that have ended returned.
---@field callback function
---@field original any What it stands in for.
---@field slot spec.Slot? Nil unless it is in another's place.
local Spy = values.Spy
Spy.__index = Spy

---@class spec.Slot
---@field target table
---@field key any
---@field own any What to put back, which is nil for an inherited method.

local spies = {}

local spy = { is_spy = values.is_spy }
spies.spy = values.callable_as_new(spy)

---@type spec.Spy[]
local installed = {}

---While there is a snapshot, the spies installed since.
---@type spec.Spy[]?
spies.since_snapshot = nil

local function note_results(self, ...)
  local results = values.pack(...)
  -- Results that nobody may ask about must not fail the call, as a very long linked list would.
  local copied, record = pcall(calls.record, results)
  self.returnvals[#self.returnvals + 1] = copied and record or { refs = results, vals = results }
  return ...
end

function Spy:__call(...)
  self.calls[#self.calls + 1] = calls.record(values.pack(...))
  return note_results(self, self.callback(...))
end

---Forgets the calls so far.
---@return spec.Spy
function Spy:clear()
  self.calls = {}
  self.returnvals = {}
  return self
end

---Puts back what the spy replaced, and returns that. A second call changes nothing.
---@return any
function Spy:revert()
  misuse.unless(values.is_spy(self), "revert", "to be called with a colon, on a spy", self)
  local slot = self.slot
  self.slot = nil
  if slot then
    slot.target[slot.key] = slot.own
  end
  return self.original
end

---Reports whether the spy was called, or called so many times.
---@param times? integer
---@param holds? fun(made: integer, times: integer?): boolean In place of `==`.
---@return boolean, integer made
function Spy:called(times, holds)
  local made = #self.calls
  if holds then
    return holds(made, times), made
  end
  return made == times or not times and made > 0, made
end

---@param expected table Values and matchers, with their count in `n` if there are nils.
---@return boolean
function Spy:called_with(expected)
  return calls.any(self.calls, calls.expectation(expected), calls.has_arguments)
end

---@param expected table Values and matchers, with their count in `n` if there are nils.
---@return boolean
function Spy:returned_with(expected)
  return calls.any(self.returnvals, calls.expectation(expected), calls.has_exactly)
end

local function do_nothing() end

---Makes a spy that calls `callback`, if there is one.
---@param callback? function
---@return spec.Spy
function spy.new(callback)
  misuse.unless(callback == nil or values.is_callable(callback), "spy.new", "a function", callback)
  return setmetatable({ calls = {}, returnvals = {}, callback = callback or do_nothing, original = callback }, Spy)
end

---Puts a spy in the place of `target[key]` until the test ends.
---@param new spec.Spy
---@param target table
---@param key any
---@return spec.Spy
function spies.install(new, target, key)
  local own
  for name, value in pairs(target) do
    if name == key then
      own = value
    end
  end
  new.original = new.original or own
  new.slot = { target = target, key = key, own = own }
  installed[#installed + 1] = new
  local recent = spies.since_snapshot
  if recent then
    recent[#recent + 1] = new
  end
  target[key] = new
  return new
end

---Replaces `target[key]` with a spy on it until the test ends.
---@param target table
---@param key any
---@return spec.Spy
function spy.on(target, key)
  misuse.unless(type(target) == "table", "spy.on", "a table", target)
  local original = target[key]
  if not values.is_callable(original) then
    misuse.unless(false, "spy.on", "a function under the key " .. format.value(key), original)
  end
  return spies.install(spy.new(original), target, key)
end

---Hands over the spies installed since the last call.
---@return spec.Spy[]
function spies.take()
  local taken = installed
  installed = {}
  return taken
end

---Reverts spies, the latest first, so that one placed over another unwinds properly.
---@param list spec.Spy[]
function spies.revert(list)
  for i = #list, 1, -1 do
    list[i]:revert()
  end
end

local function occupant(placed)
  return placed.slot and rawget(placed.slot.target, placed.slot.key)
end

---Returns a function that reverts spies, but for those whose place the spec has meanwhile filled by hand.
---@param list spec.Spy[]
---@return function
function spies.revert_later(list)
  local before = {}
  for i = 1, #list do
    before[i] = occupant(list[i])
  end
  return function()
    for i = 1, #list do
      local now = occupant(list[i])
      if not rawequal(now, before[i]) and not values.is_spy(now) then
        list[i].slot = nil
      end
    end
    spies.revert(list)
  end
end

return spies
