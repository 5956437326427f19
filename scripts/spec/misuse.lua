-- Errors for a spec that is written wrongly, as opposed to one that fails.

---@type spec.Host
local host = ...
local format = host.load("format")

local misuse = {}

-- A spec may stub the global.
local error = error

---Starts a message with the spec's own line.
---@param message string
---@return string
function misuse.placed(message)
  local file, line = host.where()
  return file and file .. ":" .. line .. ": " .. message or message
end

---Raises an error at the spec's own line.
---@param message string
function misuse.raise(message)
  error(misuse.placed(message), 0)
end

---Raises an error about an argument unless `ok`.
---@param ok any
---@param name string The function that was called.
---@param wanted string What it needs, such as "a function".
---@param got any
function misuse.unless(ok, name, wanted, got)
  if not ok then
    misuse.raise(name .. " needs " .. wanted .. ", got " .. format.value(got))
  end
end

return misuse
