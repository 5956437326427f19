-- Between a hero and its player's profile.
local gear = require("gear")
local state = require("state")

local bank = {}

---@param player lyrebird.Entity
---@return lyrebird.Entity? hero
local function hero_of(player)
  local pawn = player.pawn
  return pawn and pawn:has_tag("Hero") and pawn or nil
end

---@param player lyrebird.Entity
local function withdraw_level(player)
  local profile, hero = player:profile(), hero_of(player)
  local before = hero and hero:get("MaxHealth")
  -- The level goes first, or the experience would earn each one again.
  player:set_base("Level", profile.level)
  player:set_base("Experience", profile.experience)
  if hero and not hero:has_tag("State.Dead") and hero:get("MaxHealth") > before then
    hero:set_base("Health", hero:base("Health") + hero:get("MaxHealth") - before)
  end
end

---@param player lyrebird.Entity
---@param hero lyrebird.Entity
local function withdraw_gear(player, hero)
  local banked = player:profile().gear
  local keeps_starting_items = not banked and state.status[player] == "waiting"
  banked = banked or { items = {} }
  if keeps_starting_items or gear.same(gear.of(hero), banked) then
    state.status[player] = "carrying"
    return
  end

  state.status[player] = "failed" -- so that nothing is deposited over gear that has not been given
  if hero:has_tag("State.Dead") then
    hero = player:spawn(hero.definition) -- the profile knows of no fall
  end
  local given, problem = pcall(gear.replace, hero, banked)
  if given then
    state.status[player] = "carrying"
  else
    log.warn(("the gear of %s stays in the bank: %s"):format(player.name, problem))
  end
end

---Makes a player what its profile says. One without a hero gets its gear at the first deposit that finds it with one.
---@param player lyrebird.Entity
function bank.withdraw(player)
  local hero = hero_of(player)
  if not hero or not state.status[player] then
    state.status[player] = "waiting"
  end
  withdraw_level(player)
  if hero then
    withdraw_gear(player, hero)
  end
end

---@param player lyrebird.Entity
---@return hero_bank.Gear? gear Nil if its profile is to keep what it has.
local function gear_to_deposit(player)
  if not state.status[player] then
    bank.withdraw(player) -- it was here before this feature was
  elseif state.status[player] == "waiting" and hero_of(player) then
    withdraw_gear(player, assert(hero_of(player)))
  end
  local hero = hero_of(player)
  return hero and state.status[player] == "carrying" and gear.of(hero) or nil
end

---Writes every hero to its profile. Doing all in one tick makes them one transaction, so an item that has passed from one
---to another is never stored with both.
function bank.deposit_all()
  local people, gear_of = {}, {}
  for _, player in ipairs(world:players()) do
    -- One that is away may be playing on another server, which has the say.
    if not player.away and not player:has_tag("Bot") then
      gear_of[player] = gear_to_deposit(player)
      table.insert(people, player)
    end
  end

  -- An export can fail, so no profile changes until all have been made.
  for _, player in ipairs(people) do
    local profile = player:profile()
    profile.level = player:base("Level")
    profile.experience = player:base("Experience")
    profile.gear = gear_of[player] or profile.gear
  end
end

---A player may leave before it has another pawn, so its profile must be right as this one goes.
---@param hero lyrebird.Entity
function bank.before_destruction(hero)
  if hero.player and state.status[hero.player] == "carrying" and not hero.player:has_tag("Bot") then
    bank.deposit_all()
  end
end

---@param player lyrebird.Entity
---@return table<string, true> ids The items of which its profile has more than its hero.
function bank.missing(player)
  local hero, banked = hero_of(player), player:profile().gear or {}
  local owed = {}
  for _, stack in ipairs(banked.items or {}) do
    owed[stack.item] = (owed[stack.item] or 0) + stack.count
  end
  for _, stack in ipairs(hero and hero:items() or {}) do
    owed[stack.id] = (owed[stack.id] or 0) - stack.count
  end

  local ids = {}
  for id, count in pairs(owed) do
    ids[id] = count > 0 or nil
  end
  return ids
end

---@param player lyrebird.Entity
function bank.forget(player)
  state.status[player] = nil
end

return bank
