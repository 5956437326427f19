define.tags({ "GameplayCue.Jolt" })
define.camera_mode("shoulder", { offset = vec3(-500, 60, 40) })
define.camera_mode("overhead", { offset = vec3(-900, 0, 0), pitch = -45 })
define.pawn("looker", { camera = "shoulder" })
define.pawn("strategist", { camera = "overhead" })
define.pawn("blind", {})
define.pawn("post", { size = vec3(20, 20, 300) })
define.structure_types({ "Tile" })
define.structure("tile", {
  type = "Tile",
  size = vec3(100, 100, 10),
  free_placement = true,
  sockets = { Tile_1 = vec3(100, 0, 0) },
})
define.ability("build", {
  activate = function(ctx)
    local placement = wait.placement("tile", { range = 600, from = ctx.payload.from, snap = ctx.payload.snap })
    world:place("tile", placement)
  end,
})
define.map("hall", { boxes = { { position = vec3(0, 1050, 200), size = vec3(2000, 20, 400) } } })
define.experience("hall", { map = "hall", pawn = "looker" })
use_world({ experience = "hall" })

local function post(x, y)
  return world:spawn("post", { position = vec3(x, y, 0) })
end

local function assert_at(expected, actual)
  assert.near(0, expected:distance(actual), 0.02, tostring(actual))
end

describe("the crosshair", function()
  local looker

  before_each(function()
    looker = world:join("Ada").pawn
  end)

  it("meets what the middle of the screen shows, and not what the eye faces", function()
    post(400, 0)
    local seen = post(300, 60)
    local hit = looker:crosshair(1000)
    assert.same({ seen, vec3(290, 60, 200), vec3(-1, 0, 0) }, { hit.entity, hit.position, hit.normal })
    assert.same(hit, looker.player:crosshair(1000))
  end)

  it("measures its range and distance from the eye", function()
    post(300, 60)
    local distance = vec3(290, 60, 200):distance(looker.eye)
    assert.near(distance, looker:crosshair(distance + 1).distance, 1e-9)
    assert.is_nil(looker:crosshair(distance - 1))
    assert.is_nil(looker:crosshair(0))
    assert.is_not_nil(looker:crosshair(math.huge))
  end)

  it("meets nothing that is hidden from the eye", function()
    post(300, 60)
    post(150, 30)
    assert.is_nil(looker:crosshair(1000))
  end)

  it("passes what is behind the pawn's back", function()
    post(-200, 60)
    local ahead = post(300, 60)
    assert.equal(ahead, looker:crosshair(1000).entity)
  end)

  it("is on the view's line at any aim", function()
    for yaw = 0, 350, 50 do
      looker.yaw, looker.pitch = yaw, -20 - yaw / 10
      local hit, view = looker:crosshair(1000), looker:view()
      assert.is_nil(hit.entity)
      assert_at(looker.forward, (hit.position - view.position):normalized())
    end
  end)

  it("is moved by no camera effect, and by no other mode", function()
    looker.pitch = -30
    local at_rest = assert(looker:crosshair(1000))
    looker:cue("GameplayCue.Jolt")
    looker:push_camera("overhead")
    world:advance(0.1)
    assert.same(at_rest, looker:crosshair(1000))
  end)

  it("follows a mode's own pitch, and starts at the eye without a mode", function()
    assert_at(vec3(160, 500, 0), world:spawn("strategist", { position = vec3(0, 500, 0) }):crosshair(1000).position)
    assert_at(
      vec3(160, -500, 0),
      world:spawn("blind", { position = vec3(0, -500, 0), pitch = -45 }):crosshair(1000).position
    )
  end)

  it("stays on this side of a wall at the pawn's shoulder", function()
    looker.position = vec3(0, 1000, 0)
    local ahead = post(300, 1025)
    assert.equal(ahead, looker:crosshair(1000).entity)
  end)

  it("aims targeting, if that is asked to", function()
    local faced, seen = post(400, 0), post(300, 60)
    assert.equal(faced, looker:target({ shape = "ray" }).entity)
    assert.equal(seen, looker:target({ shape = "ray", from = "crosshair" }).entity)
    looker.pitch = -45
    assert_at(looker:crosshair(1000).position, looker:target({ shape = "ground", from = "crosshair" }).position)
  end)

  it("refuses a range that is no length", function()
    assert.error_matches(function()
      looker:crosshair(-1)
    end, "a range cannot be %-1")
  end)
end)

describe("a placement", function()
  local looker

  local function preview(options)
    looker:cancel("build")
    looker:activate("build", options)
    return looker:preview()
  end

  before_each(function()
    looker = world:spawn("looker", { pitch = -45 })
    looker:grant("build")
  end)

  it("goes under the crosshair if it is asked to, and otherwise before the eye", function()
    assert_at(vec3(160, 0, 5), preview({}).position)
    local aimed = looker:crosshair(600).position + vec3(0, 0, 5)
    assert_at(aimed, preview({ from = "crosshair" }).position)
    looker:confirm_target()
    world:step()
    assert_at(aimed, world:find("Structure")[1].position)
  end)

  it("from the crosshair reaches no further from the eye", function()
    looker.pitch = 0
    assert.near(600, preview({ from = "crosshair" }).position:distance(looker.eye), 0.02)
  end)

  it("ignores sockets without snap", function()
    local host = world:place("tile", { position = vec3(30, 0, 5) })
    assert.equal(host, preview({}).host)
    local free = preview({ snap = false })
    assert.same({ vec3(160, 0, 5), true }, { free.position, free.valid, free.host })
  end)
end)

return {
  actions = {
    action.define_cues({ ["GameplayCue.Jolt"] = { camera = { { type = "shake", intensity = 90, duration = 1 } } } }),
  },
}
