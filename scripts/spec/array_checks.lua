-- The assertion that follows `assert.array(list)`.

---@type spec.Host
local host = ...
local format = host.load("format")
local misuse = host.load("misuse")
local values = host.load("values")

---@type table<string, spec.Check>
local checks = {}

local function last_index(list)
  local last = 0
  for key in pairs(list) do
    if type(key) == "number" and key % 1 == 0 then
      last = math.max(last, key)
    end
  end
  return last
end

---The assertion returns the index of the first hole.
function checks.holes(wanted, list, length)
  misuse.unless(length == nil or type(length) == "number", "holes", "a length or nothing", length)
  local filled = 0
  length = length or last_index(list)
  while filled < length and list[filled + 1] ~= nil do
    filled = filled + 1
  end
  local hole = filled < length and filled + 1 or nil
  if (hole ~= nil) == wanted then
    return nil, values.pack(hole)
  end
  return {
    headline = hole and "the list should have no holes, but [" .. hole .. "] is nil" or "the list should have a hole",
    expected = (wanted and "a" or "no") .. " nil among its first " .. length .. " items",
    actual = format.value(list),
  }
end

return checks
