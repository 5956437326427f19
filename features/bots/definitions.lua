-- `world:definitions` makes new tables at every call, so the bots that decide in one tick share its answer.
-- To keep it for longer would miss what a reload brings.
local definitions = {}

local lists, listed_at = {}, {}

---@param kind string
---@return table[] list Not to be changed.
function definitions.of(kind)
  if listed_at[kind] ~= world.tick then
    lists[kind], listed_at[kind] = world:definitions(kind), world.tick -- lyrebird: cache
  end
  return lists[kind]
end

return definitions
