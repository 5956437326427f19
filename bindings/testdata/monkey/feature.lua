-- Does random things with all that a save holds, from a component and timers, so with no task.
define.tags({ "Monkey.Bell", "Monkey.Mark", "Phase.Day", "Phase.Night" })
local state = define.state({ rung = 0, seen = {} })

define.loot("lucky", {
  entries = {
    { item = "gear:ring", chance = 0.2, pity = { after = 2, step = 0.2, guarantee = 6 } },
    { item = "building:wood", chance = 0.3, smooth = true },
  },
})
define.pickup("fountain", { item = "supplies:health_potion", respawn = 1.5, lifetime = 20, bob = { amplitude = 9, rate = 2 } })
define.effect("legacy", { duration = 3, modifiers = { { attribute = "MaxHealth", add = { attribute = "Health", coefficient = 0.1, snapshot = true } } } })
define.effect("whim", { duration = function() return math.random(4) end, modifiers = { { attribute = "Speed", add = function() return math.random(99) end } } })

define.effect("toll", {
  clock = "Monkey.Bell", duration = 2, period = { value = "every", default = 1 }, stacking = { limit = 5, expire = "one" },
  modifiers = { { attribute = "Stamina", add = -1, when = "Monkey.Mark" } },
  on_apply = function(ctx) ctx.handle.data.since = world.tick end,
  on_remove = function(ctx)
    local source = ctx.source:last_seen()
    state.rung = state.rung + (ctx.handle.data.since or 0) % 7 + (source and #source.tags or 0)
  end,
})

local function pick(list) return list[math.random(math.max(1, #list))] end
local function spot() return vec3(math.random(-600, 600), math.random(-600, 600), 0) end
local pieces = { Foundation = "foundation", Wall = "wall", Floor = "floor", Stairs = "stairs", Lamp = "lamp" }
local items = { "gear:jerkin", "gear:ring", "gear:amulet", "weapons:dirk", "weapons:longbow", "building:wood", "supplies:health_potion" }

local function snap()
  local host = pick(world:find("Structure"))
  local socket = host and pick(host:sockets())
  if socket and pieces[socket.type] then
    world:place("building:" .. pieces[socket.type], { host = host, socket = socket.name })
  end
end

local deeds = {
  snap, snap, snap, snap,
  function() world:place("building:foundation", { position = spot() + vec3(0, 0, 10), yaw = math.random(360) }) end,
  function() local piece = pick(world:find("Structure")) if piece and math.random(4) == 1 then piece:destroy() end end,
  function() local piece = pick(world:find("Structure")) if piece then piece.solid = not piece.solid end end,
  function(hero) hero:move(spot()) end,
  function(hero) hero:move_to(pick({ spot(), pick(world:find("Pawn")), pick(world:find("Structure")) }), { partial = true }) end,
  function(hero) hero:component("lyrebird:movement").pushes = math.random(3) > 1 end,
  function() if state.box then state.box:remove() end state.box = world:add_box({ position = spot(), size = vec3(200, 90, 200), steps = 4 }) end,
  function(hero) hero:aim(math.random(360), 0) hero:key_down(pick({ "W", "A" })) end,
  function(hero) hero:key_up("W") hero:key_up("A") hero:move(vec3()) end,
  function(hero) hero.velocity = spot() + vec3(0, 0, 400) end,
  function(hero) hero:activate("grenade:throw") end,
  function(hero) hero:give(pick(items)) end,
  function(hero) local item = pick(hero:items()) if item then hero:equip(item) state.seen[item] = hero end end,
  function(hero) local item = pick(hero:items()) if item then hero:drop(item) end end,
  function(hero) hero:set_quick_slot(math.random(4), pick(hero:items())) hero:select_quick_slot(math.random(4)) end,
  function(hero) for _, drop in ipairs(world:roll("lucky", { looter = pick({ hero, false }) or nil })) do hero:give(drop.item) end end,
  function(hero) world:spawn_pickup("fountain", { position = hero.position + spot() / 4 }) end,
  function() local pickup = pick(world:find("Pickup")) if pickup then pickup:spin(math.random(90)) pickup:bob(5, 3) end end,
  function(hero) state.effect = hero:apply(pick({ "statuses:burn", "statuses:frozen", "whim", "legacy" }), { source = state.gone }) end,
  function() if state.effect then state.effect:remove() end end,
  function(hero) state.grant = hero:grant("grenade:throw", { level = 2 }) end,
  function() if state.grant then state.grant:revoke() end end,
  function(hero) hero:add_tag("Monkey.Mark") hero:push_camera("ultimate:overhead") end,
  function(hero) if math.random(4) == 1 then state.gone = hero hero:destroy() end end,
  function(hero) pick({ hero, world }):start_timer("bell " .. math.random(3), math.random() * 3, "Monkey.Bell", { weight = math.random(9) }) end,
  function(hero) state.effect = hero:apply("toll", { source = state.gone, stacks = math.random(3), values = { every = math.random(2) } }) end,
  function(hero) hero:apply("shield:shield", { duration = math.random(5) }) hero:apply("haste:haste") hero:set_base("Resistance", 0.5) end,
  function(hero) local effect = pick(hero:effects()) if effect then effect:set_remaining(pick({ 0, 1, math.huge })) end end,
  function() if state.effect then state.effect:set_level(2) state.effect:set_stacks(math.random(0, 3)) state.effect:set_value("every", 3) end end,
  function(hero) hero:adjust_cooldown("grenade:throw", math.random(-2, 2)) if state.grant then state.grant:set_level(3) end end,
  function(hero) local fine, data = pcall(hero.export, hero) state.export = fine and #data.items < 6 and data or nil end,
  function(hero) if state.export then hero:import(state.export) end end,
  function() world:start_phase(pick({ "Phase.Day", "Phase.Night" })) end,
}

define.component("monkey", {
  fields = { deeds = 0 },
  every = 0.05,
  on_tick = function(self)
    local heroes = world:find("Hero")
    self.deeds = self.deeds + 1
    if #heroes < 4 then
      world:spawn("hero:hero", { position = spot() })
    else
      pick(deeds)(pick(heroes))
    end
  end,
})

define.experience("monkey", {
  features = { "armour", "auto_equip", "gear", "grenade", "haste", "resistance", "shield", "statuses", "supplies", "ultimate", "weapons" },
  actions = {
    action.add_components({ to = "Game", components = { monkey = {} } }),
    action.on_event("Monkey.Bell", function(_, bell) state.rung = state.rung * 3 % 1000 + bell.weight end),
  },
})

return { depends = { building = "*", hero = "*" } }
