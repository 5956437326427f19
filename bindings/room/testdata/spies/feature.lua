-- A game with every kind of secret. Each concealed value holds the id of its entity, so that a leak tells whose it is.
define.tags({
  "Agent", "Team.Red", "Team.Blue", "Role.Spy", "Role.Peeking", "Busy",
  "GameplayCue.Shout", "GameplayCue.Mask", "GameplayCue.Whisper", "GameplayCue.Echo", "GameplayCue.Coins",
})
define.attributes("purse", { Gold = 0, Note = 0, Health = 100 })
define.item("ring", { fragments = { equippable = { slot = "hand" }, stats = { Health = { min = 1, max = 1 } } } })
define.pickup("parcel", { item = "ring" })
define.structure_types({ "Post" })
define.structure("post", { type = "Post", size = vec3(10, 10, 10), anchor = true, free_placement = true })

local function secret_of(entity)
  return 7000000 + entity.id
end

define.effect("disguise", {
  duration = 0.1,
  period = 0.05,
  grants_tags = { "Role.Spy", "Busy" },
  modifiers = { { attribute = "Health", add = 1 } },
  cues = { "GameplayCue.Mask" },
  on_apply = function(x)
    x.target:cue("GameplayCue.Whisper", { word = secret_of(x.target) })
  end,
})
define.effect("wage", {
  modifiers = { { attribute = "Gold", override = { value = "amount" } } },
  cues = { "GameplayCue.Coins" },
})
define.ability("peek", {
  grants_tags = { "Role.Peeking" },
  activate = function(ctx)
    wait(0.02)
    world.game:cue("GameplayCue.Whisper", { word = secret_of(ctx.owner) })
  end,
})
define.ability("confess", { requires = { none = "Role" } })

define.pawn("agent", { tags = "Agent", attributes = "purse" })
define.ability("look")
define.loot("hoard", { pools = { { entries = { { item = "ring" } } } } })
define.pawn("hoard", { components = { ["lyrebird:loot"] = { table = "hoard", on = "Busy" } } })
define.screen("bag", {
  slot = "left",
  render = function(_, props)
    return { type = "column", props.of.exists and { type = "items", of = props.of } or nil }
  end,
})
define.screen("first_bag", {
  slot = "right",
  render = function()
    local first = world:find("Pawn")[1]
    return { type = "column", first and { type = "items", of = first } or nil }
  end,
})
define.map("field", { spawn_points = { { position = vec3(100, 0, 0) }, { position = vec3(2500, 0, 0) } } })

local secrets = {
  action.conceal({ tags = "Role", attributes = "Gold" }),
  action.conceal({ to = "Agent", items = true }),
  action.conceal({ to = "Pickup", items = true }),
  action.show_screens({ screens = "first_bag" }),
}
define.experience("open", { pawn = "agent", map = "field" })
define.experience("near", { based_on = "open", actions = secrets })
define.experience("far", { based_on = "near", view_distance = 1000 })

return {
  actions = {
    action.grant_abilities({ abilities = { "peek", "confess", "look" } }),
    action.add_widgets({ widgets = { { type = "bar", attribute = "Gold", overhead = true } } }),
    action.add_widgets({ widgets = { { type = "crosshair", ability = "look", range = 5000 } } }),
    action.on_join(function(player)
      player:tell("Welcome, " .. player.name)
    end),
    action.define_cues({
      ["GameplayCue.Whisper"] = {
        on_execute = function(entity, cue)
          entity:cue("GameplayCue.Echo", { word = cue.word })
        end,
      },
    }),
  },
}
