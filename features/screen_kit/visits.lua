-- A visit is a screen that belongs to something in the world, its host, and stays open only beside that.
local reach = require("reach")

local look_every = 0.2 -- seconds

-- By player: `{ screen, host }`. In `state`, so that a visit still ends after a reload or a load.
local state = define.state({ visits = {} })

local visits = {}

---Closes the screen of a player's visit, if it has one.
---@param player lyrebird.Entity
function visits.leave(player)
  local visit = state.visits[player]
  state.visits[player] = nil
  if visit and player.exists then
    player:hide(visit.screen)
  end
end

---Shows a screen in place of that of the player's last visit, or gives the same one new props.
---@param player lyrebird.Entity
---@param screen string Its full ID.
---@param props { host: lyrebird.Entity }
function visits.visit(player, screen, props)
  local last = state.visits[player]
  if last and last.screen ~= screen then
    visits.leave(player)
  end
  state.visits[player] = { screen = screen, host = props.host }
  player:show(screen, props)
end

function visits.watch()
  while true do
    for player, visit in pairs(state.visits) do
      if not player.exists or not reach.hero_at(player, visit.host) then
        visits.leave(player)
      end
    end
    wait(look_every)
  end
end

return visits
