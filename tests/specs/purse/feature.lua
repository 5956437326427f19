-- A feature with a profile, which notes who joins and leaves.
define.profile({ gold = 0, gifts = { sword = true }, title = false }, {
  version = 2,
  migrate = function(old)
    assert(old.coins, "no coins")
    return { gold = old.coins }
  end,
})

local state = define.state({ heard = {} })

define.tags({ "Event.Pay" })
define.pawn("hero")
define.experience("market", { pawn = "hero", max_players = 3 })

local function note(player, what)
  table.insert(state.heard, ("%s %s%s"):format(player.name, what, player.pawn and "" or " without a pawn"))
end

local function pay(payer, payment)
  payer:profile().gold = payer:profile().gold - payment.gold
  payment.to:profile().receipt = payment.receipt
  payment.to:profile().gold = payment.to:profile().gold + payment.gold
end

return {
  exports = {
    heard = function()
      return state.heard
    end,
    peek = function(player, feature)
      return player:profile(feature)
    end,
  },
  actions = {
    action.on_event("Event.Pay", pay),
    action.on_join(function(player, how)
      note(player, how.behind and "was behind" or "joined")
    end),
    action.on_leave(function(player, how)
      note(player, how.reason)
      player:profile().last = how.reason
    end),
  },
}
