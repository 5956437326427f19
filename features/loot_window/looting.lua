-- Opening a container, and taking from it.
local bag = require("@screen_kit/bag")
local reach = require("@screen_kit/reach")
local window = require("window")

local looting = {}

---@param container lyrebird.Entity
---@param interaction { source: lyrebird.Entity }
function looting.open(container, interaction)
  local person = reach.person(interaction.source)

  -- Whoever cannot read a screen finds the loot on the ground. The component answers only as often as it has `uses`.
  local loot = assert(container:component("lyrebird:loot"))
  if loot.table ~= "" then -- one that a script has filled may have no table
    loot.into = person and "self" or "ground"
    container:send("Event.LootWindow.Fill", { source = interaction.source })
  end

  if person then
    world:feature("screen_kit").visit(person, window, { host = container })
  end
end

---Moves each of the stacks that fits, and says so if one does not.
---@param player lyrebird.Entity
---@param container lyrebird.Entity
---@param stacks lyrebird.Item[]
local function take(player, container, stacks)
  local hero = assert(player.pawn)
  local warning
  for _, stack in ipairs(stacks) do
    local taken, result = hero:give(stack)
    if taken then
      bag.received(hero, result)
    elseif result == "full" then
      warning = ("Your bag is full: there is no room for the %s."):format(stack.name)
    end
  end
  world:feature("screen_kit").visit(player, window, { host = container, warning = warning })
end

---The runtime has checked that the stack is still inside, so of two players who click on it only the first gets here.
---@param player lyrebird.Entity
---@param click { container: lyrebird.Entity, stack: lyrebird.Item }
function looting.take_one(player, click)
  take(player, click.container, { click.stack })
end

---@param player lyrebird.Entity
---@param click { container: lyrebird.Entity }
function looting.take_all(player, click)
  take(player, click.container, click.container:items())
end

---@param player lyrebird.Entity
function looting.close(player)
  world:feature("screen_kit").leave(player)
end

return looting
