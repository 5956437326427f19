-- A valid feature that uses every field of the schema. Tests spoil it, one place at a time.
-- Keys that are the author's own are capitalised or in brackets.
local function nothing() end

define.tags({ "Kind.Hero", "State.On", "State.Off", "Ability.Hit", "Event.Go", "InputTag.Hit", "GameplayCue.Hit" })
define.tag_redirects({ Old = "State.On" })
define.state({ Count = 0 }, { version = 1, migrate = nothing })
define.profile({ Wins = 0 }, { version = 1, migrate = nothing })

define.attributes("body", {
  Most = 100,
  Health = { base = 100, min = 0, max = "Most" },
  Damage = { meta = true, on_execute = nothing, on_empty = nothing, overdraw = false },
})

define.effect("hurt", {
  modifiers = {
    { attribute = "Damage", add = { value = "Amount", default = 1 } },
    { attribute = "Health", percent = { curve = { { 1, 1 }, { 2, 2 } } } },
    { attribute = "Health", divide = 2 },
    { attribute = "Health", multiply = 2 },
    { attribute = "Health", override = 2 },
  },
  execute = nothing,
  chance = 0.5,
})
define.effect("burn", {
  name = "Burn",
  icon = "B",
  description = "It hurts.",
  duration = 5,
  period = 1,
  clock = "Event.Go",
  on_apply = nothing,
  on_stack = nothing,
  on_remove = nothing,
  execute_on_apply = true,
  on_resume = "restart",
  modifiers = {
    {
      attribute = "Health",
      add_final = { attribute = "Most", from = "target", snapshot = true, coefficient = 1, pre = 0, post = 0 },
    },
  },
  tags = { "State.On" },
  grants_tags = { "State.On" },
  grants_abilities = { { ability = "hit", level = 2, input = "InputTag.Hit" } },
  blocks = { "Ability.Hit" },
  requires = {
    apply = { all = { "Pawn" }, any = { "Kind", { none = { "Player" } } }, exact = false },
    ongoing = "Pawn",
    remove = "State.Off",
    source = "Pawn",
  },
  immune_to = "State.Off",
  removes = "State.Off",
  cues = { "GameplayCue.Hit" },
  stacking = {
    by = "source",
    limit = 3,
    refresh_duration = true,
    reset_period = true,
    execute_on_stack = true,
    expire = "one",
    overflow = { deny = true, clear = true, effects = { "hurt" } },
  },
})
define.effect("tough", {
  duration = "infinite",
  modifiers = { { attribute = "Most", add = 1, channel = 1, strongest = "Armour", when = "Pawn" } },
})

define.ability("hit", {
  name = "Hit",
  icon = "H",
  description = "It hits.",
  cooldown_clock = "Event.Go",
  tags = { "Ability.Hit" },
  grants_tags = { "State.On" },
  requires = "Pawn",
  interrupted_by = "State.Off",
  blocks = "Ability.Hit",
  cancels = "Ability.Hit",
  cancellable = true,
  cost = { Health = 1 },
  cooldown = 1,
  cooldown_tags = { "State.On" },
  charges = 2,
  commit = "start",
  policy = "press",
  group = "blocking",
  instancing = "owner",
  retrigger = true,
  trigger = { { event = "Event.Go", priority = 1 }, { tag_added = "State.Off" }, { tag_present = "State.Off" } },
  camera = "close",
  can_activate = nothing,
  activate = nothing,
  on_end = nothing,
})
define.ability_set("kit", {
  attributes = { "body" },
  abilities = { "hit" },
  effects = { { effect = "tough", level = 1 } },
})
define.relationships("rules", { { ability = "Ability", blocks = "Ability", cancels = "Ability", requires = "Pawn" } })
define.input("keys", { keys = { Q = "Hit" }, tags = { Hit = "InputTag.Hit" } })
define.camera_mode("close", {
  fixed = true,
  cursor = true,
  fov = 60,
  offset = vec3(1, 2, 3),
  yaw = 1,
  pitch = 1,
  roll = 1,
  blend_time = 1,
  blend = "ease_in",
})
define.camera_effect("sway", { offset = nothing })
define.component("meter", {
  fields = { Rate = 1 },
  every = 0.01,
  on_add = nothing,
  on_remove = nothing,
  on_tick = nothing,
})
define.fragment("charge", { fields = { Left = 1 }, on_create = nothing })
define.item("coin", { name = "Coin", description = "It shines.", tags = { "Kind.Hero" }, max_stack = 9, drop_weight = 2 })
define.item("sword", {
  fragments = {
    equippable = { slot = "hand", ability_sets = { "kit" }, look = {} },
    stats = {
      Most = { min = 1, max = 2 },
      rarities = { { name = "rare", weight = 1, affixes = 1, color = "gold", min_level = 1 } },
      affixes = {
        { name = "keen", weight = 1, group = "edge", rarities = { "rare" }, stats = { Most = 1 } },
        { name = "hot", min_level = 2, effects = { "burn" } },
      },
    },
    consumable = { effect = "hurt", effects = { "burn" }, on_use = nothing },
    icon = {},
    ["charge"] = { Left = 2 },
  },
})
define.item("ring", {
  fragments = {
    equippable = { slot = { "left", "right" } },
    stats = { Most = { min = 1, max = { curve = { { 1, 2 } } } } },
  },
})
define.loot("purse", {
  rolls = { min = 1, max = 2 },
  bonus_rolls = 1,
  unique = true,
  when = "Pawn",
  entries = {
    { item = "coin", count = 2, weight = 2, quality = 1, when = "Pawn" },
    { any_item = "Kind.Hero" },
    { nothing = true },
  },
})
define.loot("hoard", {
  max_drops = 3,
  pools = {
    {
      entries = {
        { table = "purse", chance = 0.5, smooth = true },
        { item = "sword", chance = 0.1, pity = { after = 1, step = 0.1, guarantee = 5 } },
        { item = "sword", chance = 0.1, bonus_count = 1, level = 2, rarities = { ["rare"] = 1 } },
      },
    },
  },
})
define.pickup("gift", {
  effect = "hurt",
  item = "coin",
  count = 2,
  partial = true,
  radius = 1,
  requires = "Pawn",
  can_take = nothing,
  spin = 1,
  bob = { amplitude = 1, rate = 1 },
  lifetime = 1,
  respawn = 1,
  tags = { "State.On" },
  look = {},
})
define.pawn("chest", {
  components = {
    ["lyrebird:inventory"] = { capacity = 2, quick_slots = 2 },
    ["lyrebird:loot"] = {
      table = "purse",
      on = "Event.Go",
      uses = 1,
      rolls = 1,
      weights = { ["coin"] = 1 },
      level = 2,
      into = "self",
      pickup = "gift",
      scatter = 1,
      luck_attribute = "Most",
    },
  },
})
define.pawn("hero", {
  tags = { "Kind.Hero" },
  attributes = { "body" },
  base = { Health = 50 },
  ability_sets = { "kit" },
  relationships = { "rules" },
  input = { "keys" },
  camera = "close",
  components = { ["meter"] = { Rate = 2 } },
  size = vec3(1, 1, 1),
  eye = 1,
  look = { ["color"] = "red" },
})
define.structure_types({ "Stairs" })
define.structure("stairs", {
  name = "Stairs",
  icon = {},
  type = "Stairs",
  size = vec3(1, 1, 1),
  free_placement = true,
  floating = true,
  anchor = true,
  steps = 2,
  sockets = { Stairs1 = { position = vec3(1, 0, 1), yaw = 0 } },
  cost = { ["coin"] = 1 },
  tags = { "State.On" },
  attributes = { "body" },
  base = { Health = 50 },
  ability_sets = { "kit" },
  components = { ["meter"] = { Rate = 2 } },
  look = {},
})
define.map("yard", {
  ground = 0,
  boxes = { { position = vec3(), size = vec3(1, 1, 1), yaw = 0, steps = 2, look = {} } },
  spawn_points = { { position = vec3(), yaw = 0 } },
  pickups = {
    { pickup = "gift", position = vec3(), yaw = 0, item = "coin", count = 1 },
    { pickup = "gift", item = "sword", options = { level = 2, rarity = "rare", affixes = { "keen" }, stats = { Most = 3 } } },
  },
  entities = {
    {
      pawn = "hero",
      position = vec3(),
      yaw = 0,
      pitch = 0,
      velocity = vec3(),
      name = "Ada",
      base = { Health = 1 },
      tags = { "State.On" },
      components = { ["meter"] = { Rate = 3 } },
    },
  },
  look = {},
})
define.kind("quest", { fields = { Reward = "effect" }, description = "A job." })
define.quest("errand", { Reward = "hurt" })
define.quest("chore", { based_on = "errand" })
define.effect("scorch", { based_on = "burn" })
define.ability("slap", { based_on = "hit" })
define.camera_mode("closer", { based_on = "close" })
define.item("dirk", { based_on = "sword" })
define.pickup("present", { based_on = "gift" })
define.pawn("twin", { based_on = "hero" })
define.structure("ramp", { based_on = "stairs" })
define.patch("ability", "hit", { { path = "cooldown", set = 2 }, { path = "tags", append = "State.On" } })
define.action_set("extras", { action.run(nothing) })
define.experience("basis")
define.experience("game", {
  based_on = "basis",
  features = { "whole" },
  pawn = "hero",
  actions = {},
  action_sets = { "extras" },
  map = "yard",
  tick_rate = 30,
  max_players = 2,
  view_distance = 5000,
  args = { Rounds = 1 },
  title = "Game",
  subtitle = "A game",
  description = "A whole game.",
  icon = "Sw",
  loading_screen = { ["text"] = "Wait" },
  default = true,
  listed = true,
  record = false,
})

define.screen("menu", { title = "Menu", modal = true, render = nothing, on_close = nothing })
define.screen("tally", { slot = "left", render = nothing })
define.message("order", { fields = { Count = "integer" }, event = "Event.Go" })

return {
  name = "whole",
  version = "1.0.0",
  description = "Everything.",
  author = "Ann",
  license = "MIT",
  homepage = "https://example.org",
  runtime = ">=0.1",
  third_party = {},
  depends = {},
  optional = { Absent = "*" },
  conflicts = { Rival = "*" },
  extends = { "game" },
  exports = { Nothing = nothing },
  actions = {
    action.grant_abilities({
      to = "Kind.Hero",
      attributes = { "body" },
      abilities = { "hit" },
      effects = { "burn" },
      ability_sets = { "kit" },
    }),
    action.add_components({ to = "Pawn", components = { "meter" } }),
    action.define_cues({
      ["GameplayCue.Hit"] = {
        on_execute = nothing,
        on_active = nothing,
        on_removed = nothing,
        override = false,
        camera = { type = "sway", intensity = 1, duration = 1, amount = 1, radius = 1, direction = "none" },
        look = {},
      },
    }),
    action.bind_input({ to = "Pawn", keys = { E = "Use" }, tags = { Use = "InputTag.Hit" } }),
    action.add_widgets({
      to = "Pawn",
      widgets = {
        { type = "bar", label = "Life", attribute = "Health", max = "Most", slot = "top", color = "red", overhead = true },
        { type = "cooldown", ability = "hit" },
        { type = "crosshair", input = "InputTag.Hit", range = 400 },
      },
    }),
    action.conceal({ to = "Pawn", tags = { "State" }, attributes = { "Health" }, items = true }),
    action.show_screens({ to = "Player", screens = { "tally" } }),
    action.on_event("Event.Go", nothing, { to = "Pawn", priority = 1 }),
    action.on_tag("State.On", nothing, { to = "Pawn" }),
    action.on_attribute("Health", nothing, { to = "Pawn" }),
    action.on_effect("State", { applying = nothing, applied = nothing, removed = nothing }, { to = "Pawn", priority = 1 }),
    action.on_ability("Ability", { price = nothing, started = nothing, ended = nothing }, { to = "Pawn", priority = 1 }),
    action.on_spawn(nothing, { to = "Pawn" }),
    action.on_destroy(nothing, { to = "Pawn" }),
    action.on_join(nothing),
    action.on_leave(nothing),
    action.custom({ to = "Pawn", apply = nothing, undo = nothing }),
  },
}
