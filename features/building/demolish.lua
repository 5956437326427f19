local ownership = require("ownership")
local tuning = require("tuning")

define.tags({ "Ability.Demolish", "InputTag.Demolish" })

---@param piece lyrebird.Entity
---@return table<string, integer> cost
local function cost_of(piece)
  for _, structure in ipairs(world:definitions("structure")) do
    if structure.id == piece.definition then
      return structure.cost or {}
    end
  end
  return {}
end

---@param hero lyrebird.Entity
---@param piece lyrebird.Entity
local function take_contents(hero, piece)
  for _, stack in ipairs(piece:items()) do
    hero:give(stack)
  end
  piece:drop_all() -- what did not fit
end

---@param hero lyrebird.Entity
---@param piece lyrebird.Entity
---@return { item: string, count: integer }[] rest What did not fit.
local function give_refund(hero, piece)
  local rest = {}
  for item, cost in pairs(cost_of(piece)) do
    local count = math.floor(cost * tuning.refund)
    if count > 0 and not hero:give(item, count) then
      table.insert(rest, { item = item, count = count })
    end
  end
  return rest
end

---@param position lyrebird.vec3
---@return lyrebird.vec3
local function floor_below(position)
  local floor = world:trace(position, vec3(0, 0, -1), math.huge, { only = "Structure" })
  return floor and floor.position or position
end

---@param hero lyrebird.Entity
---@return lyrebird.Entity? piece The one under the crosshair, if it is the hero's own.
local function aimed_piece(hero)
  local hit = hero:crosshair(tuning.demolition_range)
  local piece = hit and hit.entity
  if piece and piece:has_tag("Structure") and piece.owner == ownership.of(hero) then
    return piece
  end
  return nil
end

define.ability("demolish", {
  tags = { "Ability.Demolish" },
  interrupted_by = { "State.Dead", "State.Helpless" },
  -- The crosshair widget asks this too, so it marks just the piece that would go.
  can_activate = function(ctx)
    return aimed_piece(ctx.owner) ~= nil, "aim at a piece of your own, from nearby"
  end,
  activate = function(ctx)
    local hero = ctx.owner
    local piece = aimed_piece(hero)
    if not piece then
      return
    end
    local eye = hero.eye
    take_contents(hero, piece)
    local rest = give_refund(hero, piece)
    piece:destroy() -- the world brings down whatever only this held up
    -- Only now is it known what is left for the rest to lie on.
    for _, drop in ipairs(rest) do
      world:spawn_pickup("lyrebird:drop", { position = floor_below(eye), item = drop.item, count = drop.count })
    end
  end,
})
