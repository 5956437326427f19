-- Every kind of state that a game can have and a save leaves out. Each exhibit changes some, and prints what can be told of it.
local actions = {}
local state = define.state({ log = {} })

-- Runs a function with its own locals once, and then the function that it returns in every tick or so.
local function exhibit(name, prepare)
  actions[#actions + 1] = action.run(function()
    local visit = prepare()
    for turn = 1, math.huge do
      wait(0)
      local told = { visit(turn) }
      for i = 1, #told do
        told[i] = tostring(told[i])
      end
      print(name .. ": " .. table.concat(told, " "))
    end
  end)
end

local function keys(t)
  local list = {}
  for key in pairs(t) do
    list[#list + 1] = tostring(key)
  end
  return table.concat(list, ",")
end

define.tags({ "Event.Bell", "Input.Use", "GameplayCue.Roar", "Busy", "Phase.Day", "Phase.Night" })
define.camera_mode("near", { fov = 60, blend_time = 1 })
define.camera_mode("far", { fov = 100, blend_time = 1 })
define.item("bone", { max_stack = 3 })
define.item("ring", {
  fragments = { equippable = { slot = { "left", "right" } }, stats = { affixes = { { name = "Rich", effects = "plump" } } } },
})
define.item_redirects({ band = "ring" })
define.pickup("heap", { partial = true, respawn = 0.1 })
define.effect("fever", { duration = 0.3, period = 0.1, modifiers = { { attribute = "Health", add = -0.01 } } })
define.effect("plump", { duration = "infinite", modifiers = { { attribute = "Food", add = 1 } } })
define.component("diary", { fields = { pages = {} } })
define.ability("wave", {
  camera = "near",
  grants_tags = { "Busy" },
  activate = function(ctx)
    ctx.began = { world.tick }
    print("released after", wait.release())
    wait(0.2)
    print("old code", ctx.began[1], ctx.owner:has_tag("Busy"))
  end,
  on_end = function(ctx)
    print("wave of", ctx.began[1])
  end,
})
define.pawn("ape", { attributes = { "keeper:care" }, camera = "far", components = { "diary", "lyrebird:inventory" } })
define.experience("zoo", { pawn = "ape" })

exhibit("order of removed keys", function()
  local t = { a = 1, b = 2, c = 3 }
  return function(turn)
    local key = string.char(97 + math.random(0, 5)) .. (turn % 3 == 0 and turn or "")
    t[key] = not t[key] and turn or nil
    t["a" .. turn - 6] = nil
    return keys(t)
  end
end)

exhibit("holes and sparse indexes", function()
  local t = { 1, 2, 3, nil, 5 }
  return function()
    local index = math.random(2) == 1 and math.random(8) or 1000 * math.random(40)
    t[index] = not t[index] and 0.5 or nil
    return #t, keys(t)
  end
end)

exhibit("objects as keys, and their numbers", function()
  local ape = world:spawn("ape")
  local t = { [ape] = 1, [print] = 2, [{}] = 3, [coroutine.create(keys)] = 4, [vec3(1, 2, 3)] = 5, [io.stdout] = 6, [keys] = 7 }
  local task = world:run(function(ctx) t[ctx] = ctx.owner wait.forever() end)
  state.ape = ape
  return function()
    return t[state.ape], task.running, t[print], t[io.stdout], keys(t), {}
  end
end)

exhibit("changed libraries", function()
  return function(turn)
    string.turn, math.pi, table["of" .. turn % 3] = turn, math.pi + 1, turn
    getmetatable("").__call = function() return turn end
    rawset(_G, "visits", (rawget(_G, "visits") or 0) + 1)
    return (""):len(), ("").turn, ("")(), math.pi, keys(table), visits
  end
end)

exhibit("environments and loaded code", function()
  local count = setfenv(loadstring("n = n + 1 return n"), { n = 0 })
  return function(turn)
    local late = turn > 3 and require("late") or { calls = 0 }
    late.calls = late.calls + 1
    return count(), late.calls
  end
end)

exhibit("iterators and coroutines at rest", function()
  local short = ("ab"):rep(500):gmatch("()b")
  local long = ("ab"):rep(500):gmatch("()" .. ("x?"):rep(20) .. "a")
  local wrapped = coroutine.wrap(function(...)
    for i = 1, math.huge do
      pcall(coroutine.yield, i, ...)
    end
  end)
  return function(turn)
    return short(), long(), wrapped(turn)
  end
end)

exhibit("upvalues of a thread that failed, and of one that was dropped", function()
  local bump, nudge
  coroutine.resume(coroutine.create(function()
    local n = 0
    bump = function() n = n + 1 return n end
    error("stop")
  end))
  world:run(function()
    local n = 0
    nudge = function() n = n + 2 return n end
    wait.forever()
  end):cancel()
  return function()
    return bump(), nudge()
  end
end)

exhibit("live tables", function()
  local ape = world:spawn("ape")
  local own = { turns = 0 }
  state.own = own
  local pages = ape:component("diary").pages
  return function(turn)
    own.turns = own.turns + 1
    pages[turn % 4 + 1] = ("x"):rep(turn % 300)
    return state.own.turns, rawequal(state.own, own), keys(ape:component("diary").pages)
  end
end)

exhibit("exports", function()
  local feed, rules = world:feature("keeper").feed, world:feature("keeper").rules
  return function(turn)
    local native = world:feature("clockmaker")
    return feed(turn), rules.double(turn), feed == world:feature("keeper").feed, native and native.roll()
  end
end)

exhibit("patches and kinds", function()
  local ape = world:spawn("ape")
  return function()
    ape:apply("keeper:meal")
    return ape:get("Food"), #world:definitions("animal")
  end
end)

exhibit("lines, which an edit of comments moves", function()
  local ape = world:spawn("ape")
  ape:apply("plump")
  return function()
    return ape:explain("Food")
  end
end)

exhibit("input, casts and cameras", function()
  local ape = world:spawn("ape")
  ape:grant("wave", { input = "Input.Use" })
  return function(turn)
    if turn % 20 == 1 then
      ape:press("Input.Use")
    elseif turn % 20 == 4 then
      ape:release("Input.Use")
      ape:cue("GameplayCue.Roar")
    end
    return ape:view().fov, ape:view().yaw
  end
end)

exhibit("handles, and the order of what is due", function()
  local ape = world:spawn("ape")
  local effect, task, doomed, bone
  local order = {}
  return function(turn)
    if turn % 7 == 1 then
      effect = ape:apply("fever", { source = doomed })
      doomed = doomed and doomed:destroy() and nil or world:spawn("ape")
      ape:give("bone")
      bone = ape:items()[1]
      order = {}
      for i = 1, 4 do
        task = world:run(function()
          wait.event("Event.Bell", { timeout = math.random(3) / 60 })
          order[#order + 1] = i
        end)
      end
      ape:start_timer("bell", 2 / 60, "Event.Bell")
    end
    return effect.remaining, task.running, bone.count, table.concat(order)
  end
end)

exhibit("stacks that are changed, parted and imported", function()
  local far = vec3(0, 5000, 0)
  local ape = world:spawn("ape", { position = far })
  ape:component("lyrebird:inventory").capacity = 5
  world:spawn_pickup("heap", { position = far, item = "bone", count = 7, options = { level = 2 } })
  local _, first = ape:give("ring", 1, { level = 3, affixes = "Rich" })
  ape:equip(first, "right")
  local second
  return function(turn)
    -- These come late, so that some snapshots are from before their effects are linked and their items known.
    if turn == 9 then
      ape:take("bone", ape:count("bone"))
      _, second = assert(ape:import_item({ item = "zoo:band", affixes = { "Rich" } }))
      ape:equip(second)
    elseif turn > 12 then
      first:set_stat(turn > 30 and "Health" or "Food", turn % 5)
      first:rename("of " .. turn)
    end
    if turn % 11 == 0 then
      ape:take("bone", ape:count("bone"))
      assert(ape:import_item({ item = "gone:relic" .. turn }))
      assert(ape:take("gone:relic" .. turn))
    end
    local last = ape:items()[#ape:items()]
    local level = last:export().level
    if turn % 3 == 0 and last.id == "zoo:bone" then
      ape:take(last:split(1) or last, 1)
    end
    return first.name, first.slot, second and second.slot, ape:count("bone"), level, ape:explain("Food")
  end
end)

exhibit("callbacks that are switched off", function()
  local function spin(times)
    return function()
      for _ = 1, times do
        math.abs(0)
      end
      state.spun = world.tick
    end
  end
  return function(turn)
    world:run(spin(turn == 5 and math.huge or 1))
    return state.spun
  end
end)

exhibit("phases", function()
  return function(turn)
    if turn % 5 == 1 then
      world:start_phase(turn % 2 == 0 and "Phase.Day" or "Phase.Night")
    end
    return unpack(world:phases())
  end
end)

define.effect("grudge", {
  clock = "Event.Bell",
  duration = 3,
  period = function(ctx) return ctx.level end,
  tags = { "Busy" },
  stacking = { limit = 4, expire = "one" },
  modifiers = { { attribute = "Food", add = -0.01, when = { none = "Busy" } } },
  on_apply = function(ctx) ctx.handle.data.since = { world.tick } end,
  on_remove = function(ctx, reason) print("grudge", reason, ctx.source:last_seen().name, ctx.handle.data.since) end,
})
define.ability("stamp", { tags = { "Busy" }, cooldown = 2, cooldown_clock = "Event.Bell", charges = 2 })
actions[#actions + 1] = action.on_effect("Busy", { applying = function(_, spec) spec.duration = spec.duration + math.random(2) end })
actions[#actions + 1] = action.on_ability("Busy", { price = function(_, spec) spec.cooldown = spec.cooldown * spec.level end })

exhibit("running effects, turns and prices", function()
  local ape = world:spawn("ape")
  local grant = ape:grant("stamp")
  return function(turn)
    if turn % 7 == 1 then
      local rival = world:spawn("ape", { name = "rival " .. turn })
      ape:apply("grudge", { source = rival, stacks = math.random(2) })
      rival:destroy()
      grant:set_level(math.random(3))
    end
    local grudge = ape:effects({ effect = "grudge" })[1]
    if grudge and turn % 5 == 0 then
      grudge:set_level(math.random(2))
      grudge:set_remaining(math.random(0, 2))
      ape:adjust_cooldown("stamp", -1)
    end
    ape:activate("stamp")
    ape:send("Event.Bell")
    return ape:stacks("grudge"), ape:cooldown("stamp"), grudge and grudge.remaining, #ape:export().effects
  end
end)

exhibit("waits for any", function()
  local ape = world:spawn("ape")
  world:run(function()
    while true do
      local waits = { bell = { event = "Event.Bell", entity = ape }, food = { attribute = "Food", entity = ape } }
      state.woken = wait.any(waits, { timeout = 0.1 })
    end
  end)
  return function()
    local roll = math.random(9)
    if roll == 1 then
      ape:send("Event.Bell")
    elseif roll == 2 then
      ape:set_base("Food", math.random(9))
    end
    return state.woken
  end
end)

define.pawn("dart", { components = { ["lyrebird:projectile"] = { only = "Pawn", pierce = 1, lifetime = 0.3 } } })

exhibit("added boxes, and darts that pierce", function()
  local ape = world:spawn("ape", { position = vec3(300, 9000, 0) })
  local dart, fields
  return function(turn)
    if turn % 10 == 1 then
      dart = world:spawn("dart", { position = vec3(0, 9000, 90), velocity = vec3(4000, 0, 0) })
      fields = dart:component("lyrebird:projectile")
      fields.homing = ape
    end
    local removed = state.box and state.box:remove()
    state.box = world:add_box({ position = vec3(500 + turn, 9000, 50), size = vec3(99, 99, 99), steps = 3, look = { turn } })
    return removed, world:trace(vec3(400, 9000, 60), vec3(1, 0, 0), 1e9, { radius = 9 }).distance, dart.exists and dart.position, fields.turn_rate
  end
end)

define.pawn("ant", { components = { ["lyrebird:movement"] = { pushes = true } } })

exhibit("walkers, and waits for them", function()
  local nest = vec3(0, 20000, 0)
  local ants, wall = {}, nil
  for i = 1, 3 do
    ants[i] = world:spawn("ant", { position = nest })
    world:run(function()
      while true do
        ants[i]:move_to(math.random(3) == 1 and ants[i % 3 + 1] or nest + vec3(math.random(-200, 200), 0, 0))
        state.arrived = select(3, wait.any({ there = { arrival = true, entity = ants[i] } }, { timeout = 0.5 }))
        wait(0)
      end
    end)
  end
  return function(turn)
    if turn % 5 == 1 then
      local _ = wall and wall:remove()
      wall = world:add_box({ position = nest + vec3(math.random(-99, 99), 0, 0), size = vec3(9, 99, 300), yaw = turn })
    end
    ants[1]:point(nest * turn, ants[turn % 3 + 1])
    return ants[1].position, ants[1].cursor, ants[1].pointed, state.arrived, #(world:path(nest + vec3(-300, 0, 0), nest + vec3(300, 0, 0)) or {})
  end
end)

define.screen("cage", {
  render = function(player, props)
    return { type = "slider", key = "bars", max = 9, value = props.bars, text = player.name, event = "Event.Bell" }
  end,
  on_close = function(player)
    print("closed by", player)
  end,
})
define.message("knock", { event = "Event.Bell", fields = { loud = { 1, 2 } } })

exhibit("screens", function()
  local warden = world:join("Warden")
  return function(turn)
    if turn % 4 == 1 then
      warden:show("cage", { bars = turn % 9 })
      warden:click("cage", "bars", turn % 12)
    elseif turn % 4 == 3 then
      warden:close("cage")
      warden:send_message("knock")
    end
    return (warden:screen("cage") or {}).value
  end
end)

exhibit("secrets", function()
  local spy, mole = world:join("Spy"), world:spawn("ape")
  return function(turn)
    mole:show_to(({ "all", "owner", { none = "Pawn" }, "Pawn" })[turn % 4 + 1])
    mole:share_sight(turn % 3 == 0 and "Player" or nil)
    return spy:sees(mole)
  end
end)

define.profile({ visits = 0, seen = {} })

actions[#actions + 1] = action.on_leave(function(player, how)
  player:profile().left = how.reason
end)

exhibit("profiles", function()
  local seen = world:join("Regular"):profile().seen
  local tourist
  return function(turn)
    seen[turn % 5] = turn
    if tourist and turn % 3 == 0 then
      tourist:destroy()
      tourist = nil
    end
    tourist = tourist or world:join("Tourist")
    local profile = tourist and tourist:profile() or { visits = 0 }
    profile.visits = profile.visits + 1
    return keys(seen), profile.visits
  end
end)

exhibit("trials", function()
  local ape = world:spawn("ape")
  return function(turn)
    local results = turn % 8 == 1 and wait.trials({ 1, 2 }, function(times)
      for _ = 1, times do
        ape:apply("keeper:meal")
      end
      wait(0)
      return ape:get("Food")
    end)
    return unpack(results or {})
  end
end)

exhibit("trials that are switched off", function()
  local function try(spins)
    while spins do end
    return true
  end
  return function(turn)
    local results = turn % 3 == 0 and wait.trials({ turn < 10 }, try)
    return results and results[1]
  end
end)

actions[#actions + 1] = action.define_cues({
  ["GameplayCue.Roar"] = {
    camera = { { type = "shake", duration = 0.5 } },
    on_execute = function()
      print("roar", math.random(1000))
    end,
  },
})

return { depends = { "keeper" }, optional = { "clockmaker" }, actions = actions }
