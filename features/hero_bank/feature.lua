local bank = require("bank")
local loose = require("loose")
local state = require("state")

local every = 0.5 -- seconds between two deposits

-- `gear` is false until the first deposit, so that a new hero keeps what a game starts it with.
define.profile({ level = 1, experience = 0, gear = false })

-- bots declares the tag too, so neither feature needs the other.
define.tags({ "Bot" })

-- No store keeps a bot's profile. It earns no levels either, so that it is the same ally in every match.
define.effect("novice", {
  duration = "infinite",
  modifiers = { { attribute = "Experience", override = 0 } },
  requires = { ongoing = "Bot" },
})

---@param player lyrebird.Entity
---@param how { behind: boolean }
local function on_join(player, how)
  if player.account then
    loose.remove_stale()
  end
  if how.behind then
    loose.remove(bank.missing(player))
  end
  bank.withdraw(player)
end

---@param player lyrebird.Entity
---@param how { reason: string }
local function on_leave(player, how)
  bank.deposit_all()
  if how.reason == "left" then
    bank.forget(player)
  end
end

-- A save may be older than the store, so what is not in a profile may be in someone else's by now.
local function distrust_the_save()
  loose.mark_stale()
  for _, player in ipairs(world:players()) do
    if player.account then
      loose.remove_stale()
      if not player.away then
        bank.withdraw(player)
      end
    end
  end
end

---@param ctx lyrebird.Context
local function keep_banking(ctx)
  if ctx.loaded and state.has_banked then
    distrust_the_save()
  end
  state.has_banked = true
  while true do
    wait(every)
    bank.deposit_all()
  end
end

return {
  version = "1.0.0",
  description = "A hero keeps its gear and its level from match to match.",
  runtime = ">=0.1", -- so that `define.profile` is the built-in one, whatever kinds other mods have
  depends = { combat = "^1.0", hero = "^1.0", levels = "^1.0" },
  actions = {
    action.grant_abilities({ to = "Player", effects = { "novice" } }),
    action.on_join(on_join),
    action.on_leave(on_leave),
    action.on_destroy(bank.before_destruction, { to = "Hero" }),
    action.run(keep_banking),
  },
}
