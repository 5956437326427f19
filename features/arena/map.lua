local half = 1200 -- from the centre to a wall
local wall = { height = 300, thickness = 100 }
local spawn_radius = 1000

---@param x number
---@param y number
---@param size lyrebird.vec3
---@param yaw? number
---@return table box One that stands on the ground. A box's own position is its centre.
local function standing(x, y, size, yaw)
  local coping = { size = vec3(size.x + 16, size.y + 16, 24), offset = vec3(0, 0, size.z / 2 - 10), color = "#b5654a" }
  local look = { shape = "box", color = "#d6c6a8", parts = { coping } }
  return { position = vec3(x, y, size.z / 2), size = size, yaw = yaw, look = look }
end

local boxes = {
  standing(0, 0, vec3(240, 240, 300), 45),
  standing(520, 380, vec3(160, 320, 220)),
  standing(-520, -380, vec3(160, 320, 220)),
  standing(-380, 560, vec3(180, 180, 120), 20),
  standing(380, -560, vec3(180, 180, 120), 20),
}

for yaw = 0, 270, 90 do
  local centre = vec3(half + wall.thickness / 2, 0, 0):rotated(yaw)
  local size = vec3(wall.thickness, 2 * (half + wall.thickness), wall.height)
  table.insert(boxes, standing(centre.x, centre.y, size, yaw))
end

-- Points are used in turn, so each is across the ring from the one before. All face the centre.
local spawn_points = {}
for _, yaw in ipairs({ 0, 180, 90, 270, 45, 225, 135, 315 }) do
  table.insert(spawn_points, { position = vec3(spawn_radius, 0, 0):rotated(yaw), yaw = (yaw + 180) % 360 })
end

-- The parts of a map's look are scenery, and stop nothing.
local towers = {}
for yaw = 0, 270, 90 do
  table.insert(towers, {
    offset = vec3(half + wall.thickness, half + wall.thickness, 0):rotated(yaw),
    parts = {
      { shape = "cylinder", size = vec3(280, 280, 520), offset = vec3(0, 0, 260), color = "#d6c6a8" },
      { shape = "cone", size = vec3(370, 370, 240), offset = vec3(0, 0, 640), color = "#b5654a" },
    },
  })
end

define.map("courtyard", {
  boxes = boxes,
  spawn_points = spawn_points,
  look = { ground = "#8b7858", sky = "#3f7fd0", horizon = "#dfe3e0", parts = towers },
})
