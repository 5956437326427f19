local quick_bar = require("quick_bar")

local slots = 4 -- what an inventory has, unless `lyrebird:inventory` says otherwise

define.tags({ "Event.Backpack.Item", "Event.Backpack.Slot", "Event.Item.Received", "Event.Item.Use" })

---The item's own feature may have rules for using it, such as a cooldown, so it gets the first word.
---@param hero lyrebird.Entity
---@param item lyrebird.Item
local function use(hero, item)
  local request = hero:send("Event.Item.Use", { item = item, handled = false })
  if not request.handled then
    hero:use(item)
  end
end

-- A widget only sends an event. Abilities answer, so that a hero who cannot act cannot change gear either.
define.ability("handle_item", {
  trigger = { event = "Event.Backpack.Item" },
  interrupted_by = { "State.Dead", "State.Helpless" },
  activate = function(ctx)
    local hero, item = ctx.owner, ctx.payload.item
    if item.equipped then
      hero:unequip(item)
    elseif not hero:equip(item) then
      use(hero, item)
    end
  end,
})

define.ability("draw_weapon", {
  trigger = { event = "Event.Backpack.Slot" },
  interrupted_by = { "State.Dead", "State.Helpless" },
  activate = function(ctx)
    local hero, slot = ctx.owner, ctx.payload.slot
    hero:select_quick_slot(slot)
    -- The slot may have been selected all along, while its weapon was taken off.
    local weapon = hero:quick_bar()[slot]
    if weapon and not weapon.equipped then
      hero:equip(weapon)
    end
  end,
})

local abilities, keys, tags = { "handle_item", "draw_weapon" }, {}, {}
for slot = 1, slots do
  local name, input = "weapon_" .. slot, "InputTag.Weapon.Slot" .. slot
  define.tags({ input })
  define.ability(name, {
    activate = function(ctx)
      ctx.owner:send("Event.Backpack.Slot", { slot = slot })
    end,
  })
  table.insert(abilities, { ability = name, input = input })
  keys[tostring(slot)], tags[name] = name, input
end

return {
  version = "1.0.0",
  description = "A quick bar of weapons on the number keys, and an inventory to click on.",
  depends = { combat = "^1.0", hero = "^1.0" },
  actions = {
    action.grant_abilities({ to = "Hero", abilities = abilities }),
    action.bind_input({ to = "Hero", keys = keys, tags = tags }),
    action.add_widgets({
      to = "Hero",
      widgets = {
        { type = "quick_bar", label = "Weapons", slot = "bottom_right", event = "Event.Backpack.Slot" },
        { type = "inventory", label = "Backpack", event = "Event.Backpack.Item" },
      },
    }),
    action.on_event("Pickup.Taken", quick_bar.on_pickup, { to = "Hero" }),
    action.on_event("Event.Item.Received", quick_bar.on_pickup, { to = "Hero" }),
    action.on_event("Item.Equipped", quick_bar.on_equipped, { to = "Hero" }),
  },
}
