-- A yard that is played from above. Each click leaves what it was on in the pawn's attributes.
define.tags({ "Scout", "Post", "InputTag.Mark", "InputTag.Order" })

define.camera_mode("above", { fixed = true, cursor = true, yaw = 90, pitch = -60, offset = vec3(-1800, 0, 0) })
define.camera_mode("behind", { offset = vec3(-400, 0, 0) })

define.attributes("marks", { X = 0, Y = 0, Z = 0, On = 0, Clicks = 0 })
define.ability("mark", {
  activate = function(ctx)
    local scout = ctx.owner
    scout:set_base("X", scout.cursor.x)
    scout:set_base("Y", scout.cursor.y)
    scout:set_base("Z", scout.cursor.z)
    scout:set_base("On", scout.pointed and scout.pointed.id or 0)
    scout:set_base("Clicks", scout:get("Clicks") + 1)
  end,
})
define.ability("order", {
  activate = function(ctx)
    ctx.owner:move_to(ctx.owner.pointed or ctx.owner.cursor, { within = ctx.owner.pointed and 100 or 10 })
  end,
})

define.pawn("scout", { tags = { "Scout" }, camera = "above", components = { "lyrebird:movement" } })
define.pawn("post", { tags = { "Post" }, look = { color = "orange" } })

define.map("above", {
  spawn_points = { vec3(0, 0, 0) },
  entities = { { pawn = "post", position = vec3(-700, 300, 0) } },
  boxes = {
    { position = vec3(-350, 100, 100), size = vec3(40, 700, 200) },
    { position = vec3(700, 200, 80), size = vec3(400, 300, 160), steps = 4, look = { color = "tan" } },
  },
})

define.experience("above", {
  title = "From above",
  pawn = "scout",
  map = "above",
  actions = {
    action.grant_abilities({
      to = "Scout",
      attributes = { "marks" },
      abilities = { { ability = "mark", input = "InputTag.Mark" }, { ability = "order", input = "InputTag.Order" } },
    }),
    action.bind_input({
      to = "Scout",
      keys = { MouseLeft = "mark", Q = "mark", MouseRight = "order", W = "forward" },
      tags = { mark = "InputTag.Mark", order = "InputTag.Order", forward = "InputTag.Move.Forward" },
    }),
  },
})

return {}
