-- Screens of the kinds that games have, for the browser tests. Between them they use every type of node.
define.tags({ "Bazaar.Buy", "Bazaar.Loot", "Bazaar.Set", "Bazaar.Say", "Bazaar.Show", "Bazaar.Hide", "InputTag.Shop" })
define.tags({ "InputTag.Idle" })

local state = define.state({
  gold = 100,
  stock = { potion = 1, elixir = 1, rope = 9, map = 9 },
  lines = {},
  -- What the form's controls hold, and every click that has reached the game.
  form = { music = false, volume = 40, size = 2, motto = "Onward", locked = false },
  heard = {},
})

local portrait = data.asset("portrait.png")
-- A test puts these in a tree of its own, and the page is served only what a script has named.
data.asset("upright.png")
data.asset("large.png")

local rarities = { { name = "Rare", weight = 1, color = "#5aa9ff" }, { name = "Epic", weight = 1, color = "#c07bff" } }
define.item("gem", { name = "Star sapphire", description = "Cold to the touch.", max_stack = 9, fragments = { icon = "◆" } })
define.item("blade", { name = "Moon blade", fragments = { icon = "†", stats = { power = 12, rarities = rarities } } })
define.item("bread", { name = "Bread", max_stack = 20 })
define.pawn("chest", { size = vec3(60, 60, 60) })

local function text(words, style)
  return { type = "text", text = words, style = style }
end

local function button(key, words, event, payload, hotkey)
  return { type = "button", key = key, text = words, event = event, payload = payload, hotkey = hotkey }
end

local wares = {
  { id = "potion", name = "Healing potion", price = 30 },
  { id = "elixir", name = "Elixir of haste", price = 5 },
  { id = "rope", name = "Rope", price = 5 },
  { id = "map", name = "Map of the sunken city", price = 1200 },
}

local function shop_line(index, ware)
  local buy = button(ware.id, "Buy", "Bazaar.Buy", ware, tostring(index))
  buy.enabled = state.stock[ware.id] > 0 and state.gold >= ware.price
  buy.tooltip = state.stock[ware.id] .. " in stock"
  return { type = "row", text(ware.name), text(ware.price .. " gold", "muted"), buy }
end

define.screen("shop", {
  title = "Mirela's wares",
  render = function()
    local list = { type = "column" }
    for index, ware in ipairs(wares) do
      -- Potions stay listed when they are sold out, and elixirs do not.
      list[index] = (ware.id ~= "elixir" or state.stock.elixir > 0) and shop_line(index, ware)
    end
    local talk = button("talk", "Talk", "Bazaar.Show", { screen = "dialogue" }, "t")
    talk.icon = "☺"
    return {
      type = "column",
      { type = "row", text("For sale", "title"), { type = "text", text = state.gold .. " gold left", color = "gold" } },
      list,
      { type = "row", talk, button("leave", "Leave", "Bazaar.Hide", { screen = "shop" }) },
    }
  end,
})

define.screen("dialogue", {
  title = "Mirela",
  render = function()
    local speech = "You have the look of someone who has been down the old well. Nobody comes back from there with full pockets."
    return {
      type = "column",
      { type = "row", { type = "image", image = portrait }, { type = "column", text(speech), text("She waits.", "muted") } },
      button("ask", "What is down there?", "Bazaar.Set", { name = "ask" }, "1"),
      button("boast", "My pockets are full enough.", "Bazaar.Set", { name = "boast" }, "2"),
      button("bye", "Goodbye.", "Bazaar.Hide", { screen = "dialogue" }, "3"),
    }
  end,
})

define.screen("chest", {
  title = "Old chest",
  render = function(player, props)
    local inside = { type = "items", key = "chest", of = props.chest, event = "Bazaar.Loot" }
    return {
      type = "row",
      { type = "column", text("In the chest", "muted"), inside },
      { type = "column", text("Your bag", "muted"), { type = "items", key = "bag", of = player.pawn } },
    }
  end,
})

local function control(node)
  node.event = "Bazaar.Set"
  node.payload = { name = node.key }
  node.value = state.form[node.key]
  return node
end

define.screen("form", {
  title = "Guild charter",
  render = function()
    local sizes = { { value = 1, text = "Small" }, { value = 2, text = "Medium" }, { value = 3, text = "Large" } }
    return {
      type = "column",
      state.warning and text(state.warning, "muted") or false,
      control({ type = "toggle", key = "music", text = "Music in the hall" }),
      control({ type = "toggle", key = "locked", text = "Locked by the king" }),
      control({ type = "slider", key = "volume", text = "Volume", min = 0, max = 100, step = 10 }),
      control({ type = "input", key = "motto", text = "Motto", max_length = 30 }),
      control({ type = "select", key = "size", text = "Hall", options = sizes }),
      { type = "bar", key = "renown", text = "Renown", value = 30, max = 120, color = "#f0b84f" },
      {
        type = "grid",
        columns = 3,
        control({ type = "column", key = "card", color = "#5fd08a", text("Forager"), text("Rank 1 of 3", "muted") }),
        control({ type = "text", key = "word", text = "Read the rules", tooltip = "All nine of them" }),
        control({ type = "image", key = "seal", image = "asset:bazaar/none.png" }),
      },
      {
        type = "row",
        control({ type = "button", key = "sign", text = "Sign", hotkey = "G", color = "#62b3ff" }),
        control({ type = "button", key = "burn", text = "Burn", enabled = state.form.motto == "Burn it" }),
      },
    }
  end,
})

local function standings(player)
  return {
    type = "table",
    columns = { "#", "Player", "Kills", "Deaths", "Damage" },
    rows = { { 1, "Brunhilde", 12, 3, 4210.5 }, { 2, player.name, 9, 11, 980 }, { 3, state.rival or "Osric", 0, 7, 35 } },
  }
end

define.screen("scores", { title = "Scores", slot = "center", render = standings })

define.screen("won", {
  title = "Victory",
  render = function(player)
    return { type = "column", text("Brunhilde wins", "title"), text("First to 12 kills", "muted"), standings(player) }
  end,
})

define.screen("quest", {
  title = "The old well",
  slot = "right",
  render = function()
    local track = button("track", "Track", "Bazaar.Set", { name = "track" }, "Q")
    local ping = button("ping", "Ping", "Bazaar.Set", { name = "ping" }, "MouseLeft")
    return { type = "column", { type = "bar", text = "Rats", value = 3, max = 8 }, { type = "row", track, ping } }
  end,
})

define.screen("chat", {
  slot = "bottom_left",
  render = function()
    local log = { type = "scroll", key = "log" }
    for index, line in ipairs(state.lines) do
      log[index] = text(line)
    end
    return { type = "column", log, { type = "input", key = "say", text = "Say", hotkey = "enter", event = "Bazaar.Say" } }
  end,
})

-- It draws whatever tree a test gives it.
define.screen("blank", {
  title = "Blank",
  render = function(_, props)
    return props.tree or false
  end,
})

define.ability("browse", {
  activate = function(ctx)
    ctx.owner.player:show("shop")
  end,
})

local function on(event, handler)
  return action.on_event("Bazaar." .. event, handler)
end

return {
  exports = {
    set = function(name, value)
      state[name] = value
    end,
    say = function(line)
      table.insert(state.lines, line)
    end,
    -- Tells a player the clicks since the last time.
    report = function(player, mark)
      player:tell(mark .. table.concat(state.heard, " ") .. mark)
      state.heard = {}
    end,
  },
  actions = {
    action.grant_abilities({ to = "Hero", abilities = { { ability = "browse", input = "InputTag.Shop" } } }),
    action.bind_input({
      to = "Hero",
      keys = { Space = "shop", B = "shop", Enter = "idle", Escape = "idle", Q = "idle" },
      tags = { shop = "InputTag.Shop", idle = "InputTag.Idle" },
    }),
    on("Buy", function(_, ware)
      state.gold = state.gold - ware.price
      state.stock[ware.id] = state.stock[ware.id] - 1
      table.insert(state.heard, ware.id)
    end),
    on("Loot", function(player, click)
      player.pawn:give(click.stack)
    end),
    on("Set", function(_, click)
      table.insert(state.heard, click.value == nil and click.name or click.name .. "=" .. tostring(click.value))
      if click.name ~= "locked" then
        state.form[click.name] = click.value
      end
    end),
    on("Say", function(_, click)
      table.insert(state.lines, "Me: " .. click.value)
    end),
    on("Show", function(player, click)
      player:show(click.screen)
    end),
    on("Hide", function(player, click)
      player:hide(click.screen)
    end),
  },
  depends = { hero = "*" },
}
