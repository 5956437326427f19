-- The methods of `assert` that change how values print, and the snapshots that undo them.

---@type spec.Host
local host = ...
local format = host.load("format")
local misuse = host.load("misuse")
local spies = host.load("spies")
local values = host.load("values")

local settings = {}

---@class spec.Snapshot
---@field settings spec.Settings Those to go back to.
---@field spies spec.Spy[] Those installed since, and before any later snapshot.
---@field depth integer
local Snapshot = {}
Snapshot.__index = Snapshot

---The snapshots that have not been reverted, oldest first.
---@type spec.Snapshot[]
local snapshots = {}

---@param formatter fun(value: any): string? Returns nil for a value that it leaves to others.
function settings.add_formatter(formatter)
  misuse.unless(values.is_callable(formatter), "assert:add_formatter", "a function", formatter)
  table.insert(format.settings.formatters, 1, formatter)
end

local function remove(list, item)
  for i = #list, 1, -1 do
    if list[i] == item then
      table.remove(list, i)
    end
  end
end

---Removes a formatter for good: no snapshot brings it back.
---@param formatter function
function settings.remove_formatter(formatter)
  remove(format.settings.formatters, formatter)
  for _, snapshot in ipairs(snapshots) do
    remove(snapshot.settings.formatters, formatter)
  end
end

---@param name any
---@param value any
function settings.set_parameter(name, value)
  misuse.unless(name ~= nil, "assert:set_parameter", "a name", name)
  format.settings.parameters[name] = value
end

---@param name any
---@return any
function settings.get_parameter(name)
  return format.settings.parameters[name]
end

---@return spec.Snapshot
function settings.snapshot()
  local before = format.settings
  local snapshot = setmetatable({ settings = before, spies = {}, depth = #snapshots + 1 }, Snapshot)
  snapshots[snapshot.depth] = snapshot
  spies.since_snapshot = snapshot.spies
  format.settings = {
    formatters = values.shallow_copy(before.formatters),
    parameters = values.shallow_copy(before.parameters),
  }
  return snapshot
end

---Undoes the spies, stubs, formatters and parameters since the snapshot, which ends it and every later one.
---Called with a dot, it reverts the latest.
function Snapshot:revert()
  local oldest = self or snapshots[#snapshots]
  if type(oldest) ~= "table" or snapshots[oldest.depth] ~= oldest then
    misuse.raise("this snapshot was already reverted; take another with assert:snapshot()")
  end
  while #snapshots >= oldest.depth do
    spies.revert(table.remove(snapshots).spies)
  end
  format.settings = oldest.settings
  spies.since_snapshot = #snapshots > 0 and snapshots[#snapshots].spies or nil
end

Snapshot.__call = Snapshot.revert

return settings
