-- The hunt's trader: what she sells, what she buys, and what she has to say.
define.pawn("maud", {
  based_on = "trading_post:trader",
  components = { ["trading_post:stall"] = { greeting = "Still in one piece? Good. The dead never pay." } },
})

-- No ware or recipe names a weapon: those are rows of a sheet, and deleting one should not break the hunt.
define.trade_ware("potion", { trader = "maud", item = "supplies:health_potion", price = 8, stock = 6 })
define.trade_ware("crystal", { trader = "maud", item = "supplies:mana_crystal", price = 8, stock = 6 })
define.trade_ware("draught", { trader = "maud", item = "swift_draught", price = 10, stock = 3 })
define.trade_ware("hauberk", { trader = "maud", item = "gear:hauberk", price = 30, stock = 1 })
define.trade_ware("amulet", { trader = "maud", item = "gear:amulet", price = 45, stock = 1 })

define.trade_bid("supplies", { trader = "maud", tag = "Item.Consumable", price = 3 })
define.trade_bid("weapons", { trader = "maud", tag = "Item.Weapon", price = 10, per_affix = 5 })
define.trade_bid("armour", { trader = "maud", tag = "Item.Armor", price = 10 })
define.trade_bid("jewels", { trader = "maud", tag = "Item.Jewelry", price = 15 })

define.trade_topic("coins", {
  trader = "maud",
  question = "How do I come by coins?",
  answer = "Bring me what the goblins drop. I pay best for jewels, and for a weapon with something special about it.",
})

define.trade_topic("crafting", {
  trader = "maud",
  after = "coins",
  question = "And if I would rather keep it?",
  answer = "Then make something of it. Press C out there: two jerkins will give you a hauberk.",
})

define.trade_topic("goblins", {
  trader = "maud",
  question = "What do you know of the goblins?",
  answer = "Each wave is two more than the last, and carries better weapons.",
})

define.trade_topic("chests", {
  trader = "maud",
  after = "goblins",
  question = "Do the chests get better too?",
  answer = "While they stay shut. But wait too long, and your friends will open all but one.",
})

define.trade_topic("safety", {
  trader = "maud",
  after = "goblins",
  question = "Why do they leave you alone?",
  answer = "Who do you think sells them all those daggers?",
})
