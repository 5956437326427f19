-- Homestead's clearing, with very many of its pieces. They stand far from its trees.
local corner = vec3(5000, 0, 10)
local grid = 300

---@param structure string
---@param placement lyrebird.Placement
---@return lyrebird.Entity piece
local function place(structure, placement)
  return (assert(world:place("building:" .. structure, placement)))
end

---Lays one connected square of foundations.
---@param origin lyrebird.vec3
---@param count integer
---@return lyrebird.Entity[] slabs
local function lay_floor(origin, count)
  local side = math.ceil(math.sqrt(count))
  local slabs = { place("foundation", { position = origin }) }
  for i = 2, count do
    if (i - 1) % side == 0 then
      slabs[i] = place("foundation", { host = slabs[i - side], socket = "Foundation_East" })
    else
      slabs[i] = place("foundation", { host = slabs[i - 1], socket = "Foundation_North" })
    end
  end
  return slabs
end

---Stacks walls on one foundation.
---@param origin lyrebird.vec3
---@param count integer
local function raise_tower(origin, count)
  local top = place("wall", { host = place("foundation", { position = origin }), socket = "Wall_North" })
  for _ = 3, count do
    top = place("wall", { host = top, socket = "Wall_Above" })
  end
end

---Builds 25 foundations, each with a wall, a floor and a lamp.
---@param origin lyrebird.vec3
local function build_base(origin)
  for _, slab in ipairs(lay_floor(origin, 25)) do
    local wall = place("wall", { host = slab, socket = "Wall_North" })
    place("floor", { host = wall, socket = "Floor_Inside" })
    place("lamp", { host = wall, socket = "Lamp_Inside" })
  end
end

---@param plot integer From 1.
---@return lyrebird.vec3
local function origin_of(plot)
  return corner + vec3(plot % 32, math.floor(plot / 32), 0) * 10 * grid
end

---@type table<string, fun(pieces: integer)>
local layouts = {
  floor = function(pieces)
    lay_floor(corner, pieces)
  end,
  bases = function(pieces)
    for plot = 1, pieces / 100 do
      build_base(origin_of(plot))
    end
  end,
  towers = function(pieces)
    for plot = 1, 10 do
      raise_tower(origin_of(plot), pieces / 10)
    end
  end,
}

define.experience("town", {
  based_on = "homestead:homestead",
  args = { settler = true, layout = "bases", pieces = 10000 },
  actions = {
    action.run(function()
      if #world:find("Structure") == 0 then
        layouts[world.args.layout](world.args.pieces)
      end
    end),
  },
})

return { version = "1.0.0", depends = { building = "^1.0", homestead = "^1.0" } }
