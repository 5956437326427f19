-- The screen. It keeps no list of its own, so all who have a container open see the same stacks.
local labels = require("@screen_kit/labels")
local reach = require("@screen_kit/reach")

return define.screen("window", {
  title = "Loot",
  ---@param player lyrebird.Entity
  ---@param props { host: lyrebird.Entity, warning: string? }
  render = function(player, props)
    local container = props.host
    -- A click is checked against a fresh render, so without a hero in reach there is nothing to click.
    if not reach.hero_at(player, container) then
      return false
    end

    local has_loot = #container:items() > 0
    local payload = { container = container }
    return {
      type = "column",
      { type = "items", key = "inside", of = container, event = "Event.LootWindow.Take", payload = payload },
      has_loot and { type = "text", text = "Choose a stack to take it.", style = "muted" },
      labels.warning(props.warning),
      {
        type = "row",
        {
          type = "button",
          key = "all",
          text = "Take all",
          hotkey = "R",
          enabled = has_loot,
          event = "Event.LootWindow.TakeAll",
          payload = payload,
        },
        { type = "button", key = "close", text = "Close", hotkey = "E", event = "Event.LootWindow.Close" },
      },
    }
  end,
})
