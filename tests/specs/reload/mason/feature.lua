-- Builds when it is asked to, and has pawns whose components its specs change in tuning.lua.
local tuning = require("tuning")

define.pawn("walker", { components = { ["lyrebird:movement"] = tuning.movement or {} } })
define.pawn("bullet", { components = { ["lyrebird:projectile"] = tuning.projectile or {} } })
define.map("yard", { boxes = tuning.boxes })
define.experience("yard", { map = "yard" })
if tuning.patch then
  define.patch("pawn", "bullet", tuning.patch)
end

local state = define.state({})

return {
  exports = {
    build = function(x)
      state.wall = world:add_box({ position = vec3(x + 50, 0, 100), size = vec3(100, 1000, 200) })
      return state.wall
    end,
    raze = function()
      return state.wall:remove()
    end,
  },
}
