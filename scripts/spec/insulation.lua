--# selene: allow(global_usage)
-- `insulate` and `expose`. The bodies of all blocks run before any test does, so what the body of an insulated block
-- does to the globals and to package.loaded is undone when it ends, and done again around its tests.

---@class spec.Insulation
---@field enter function Runs before the block's setup.
---@field leave function Runs after its teardown.
---@field outside spec.Environment? What to go back to.

---@class spec.Environment
---@field metatable table? That of the globals.
---@field contents table<table, table> A copy of the globals, and one of package.loaded.

-- The globals are what changes here.
local G, loaded = _G, package.loaded
local getmetatable, setmetatable, next, rawequal, rawset = getmetatable, setmetatable, next, rawequal, rawset

local insulation = {}

---@return spec.Environment
local function capture()
  local contents = { [G] = {}, [loaded] = {} }
  for original, copy in next, contents do
    for key, value in next, original do
      copy[key] = value
    end
  end
  return { metatable = getmetatable(G), contents = contents }
end

---Makes the changes that lead from one environment to another, and leaves all else as it is.
---@param from spec.Environment
---@param to spec.Environment
local function change(from, to)
  for original, old in next, from.contents do
    local new = to.contents[original]
    for _, keys in next, { old, new } do
      for key in next, keys do
        if not rawequal(old[key], new[key]) then
          rawset(original, key, new[key])
        end
      end
    end
  end
  if not rawequal(from.metatable, to.metatable) then
    setmetatable(G, to.metatable)
  end
end

---Runs the body of a block whose changes no test outside it sees.
---@param block spec.Block
---@param body function
function insulation.insulate(block, body)
  local before = capture()
  local after
  local own = { outside = before }
  function own.enter()
    own.outside = capture()
    change(before, after)
  end
  function own.leave()
    change(capture(), own.outside)
  end
  block.insulation = own
  body()
  after = capture()
  own.leave()
end

---Runs the body of a block whose changes outlast the `insulate` that it is directly in.
---@param block spec.Block
---@param body function
function insulation.expose(block, body)
  body()
  local outer = block.parent and block.parent.insulation
  if not outer then
    return
  end
  local function keep_changes()
    outer.outside = capture()
  end
  keep_changes()
  block.insulation = { enter = function() end, leave = keep_changes }
end

return insulation
