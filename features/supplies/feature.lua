local supplies = {
  { id = "health_potion", name = "Health Potion", attribute = "Health", amount = 40, key = "H", icon = "❤️" },
  { id = "mana_crystal", name = "Mana Crystal", attribute = "Mana", amount = 40, key = "M", icon = "💎" },
}

local looks = {
  health_potion = {
    shape = "sphere",
    size = 36,
    color = "#e04848",
    glow = 0.4,
    parts = { { shape = "cylinder", size = vec3(13, 13, 18), offset = vec3(0, 0, 22), color = "#e8dcc0" } },
  },
  mana_crystal = { shape = "gem", size = vec3(34, 34, 60), color = "#5f8dff", glow = 0.4 },
}

-- The backpack declares the event too, so neither feature needs the other.
define.tags({ "Item.Consumable", "Event.Item.Use" })

local abilities = {} -- by the ID of the item that each one uses

---A click on a supply goes through the same ability as its key, with the same cooldown and the same care.
---@param hero lyrebird.Entity
---@param request { item: lyrebird.Item, handled: boolean }
local function on_use(hero, request)
  local ability = abilities[request.item.id]
  if ability then
    request.handled = true
    hero:activate(ability)
  end
end

local actions = { action.on_event("Event.Item.Use", on_use, { to = "Hero" }) }
for _, supply in ipairs(supplies) do
  local attribute, suffix = supply.attribute, supply.attribute:lower()
  local input = "InputTag.Restore." .. attribute
  define.tags({ input })

  local effect = define.effect("restore_" .. suffix, { modifiers = { { attribute = attribute, add = supply.amount } } })
  local item = define.item(supply.id, {
    name = supply.name,
    description = ("Restores %g %s. Key: %s"):format(supply.amount, attribute, supply.key),
    tags = { "Item.Consumable" },
    max_stack = 10,
    fragments = { consumable = effect, icon = supply.icon },
  })

  -- The runtime computes the motion when it is read, so no script runs while a pickup waits.
  define.pickup(supply.id .. "_pickup", {
    item = item,
    requires = { all = "Hero", none = "State.Dead" },
    spin = 45,
    bob = { amplitude = 10, rate = 4 },
    respawn = 20,
    look = looks[supply.id],
  })

  local ability = define.ability("use_" .. supply.id, {
    cooldown = 1,
    interrupted_by = { "State.Dead", "State.Helpless" },
    can_activate = function(ctx)
      local hero = ctx.owner
      if hero:count(item) == 0 then
        return false, "there is no " .. supply.name
      end
      return hero:get("Max" .. attribute) - hero:get(attribute) >= supply.amount / 2, "most of it would be wasted"
    end,
    activate = function(ctx)
      ctx.owner:use(item)
    end,
  })

  abilities[item] = ability

  table.insert(actions, action.grant_abilities({ to = "Hero", abilities = { { ability = ability, input = input } } }))
  table.insert(
    actions,
    action.bind_input({ to = "Hero", keys = { [supply.key] = supply.id }, tags = { [supply.id] = input } })
  )
end

return {
  version = "1.0.0",
  description = "Health potions and mana crystals, to find and to use.",
  depends = { combat = "^1.0", hero = "^1.0", spark = "^1.0" },
  actions = actions,
}
