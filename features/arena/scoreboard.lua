-- The scores, which a key shows and hides while play goes on.
local standings = require("standings")

define.tags({ "InputTag.Scoreboard" })

local screen = define.screen("scoreboard", {
  title = "Scores",
  slot = "center",
  -- It never reads its player, so one render serves everyone who has it open.
  render = function()
    return standings.table(standings.rows())
  end,
})

---@param player lyrebird.Entity
---@return boolean
local function is_open(player)
  for _, open in ipairs(player:screens()) do
    if open == screen then
      return true
    end
  end
  return false
end

-- It is granted to the player and not to the pawn, so that the dead can look too.
define.ability("toggle_scoreboard", {
  activate = function(ctx)
    local player = ctx.owner
    if is_open(player) then
      player:hide(screen)
    else
      player:show(screen)
    end
  end,
})
