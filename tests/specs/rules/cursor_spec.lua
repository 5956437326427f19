define.tags({ "InputTag.Click" })
define.camera_mode("above", { fixed = true, cursor = true, yaw = 90, pitch = -60, offset = vec3(-1000, 0, 0) })
define.camera_mode("tripod", { fixed = true, yaw = 90, pitch = -45, offset = vec3(-500, 0, 0), blend_time = 1 })
define.camera_mode("behind", { offset = vec3(-300, 0, 0) })
local walks = { ["lyrebird:movement"] = { speed = 100 } }
define.pawn("general", { camera = "above", components = walks })
define.pawn("filmed", { camera = "tripod" })
define.pawn("scout", { camera = "behind", components = walks })
define.pawn("post", { size = vec3(40, 40, 200) })
define.structure_types({ "Tile" })
define.structure("tile", { type = "Tile", size = vec3(100, 100, 10), free_placement = true })
define.ability("build", {
  activate = function()
    world:place("tile", wait.placement("tile", { range = 600, from = "crosshair" }))
  end,
})
define.ability("survey", {
  camera = "above",
  activate = function()
    wait(10)
  end,
})
local clicks
define.ability("click", {
  activate = function(ctx)
    table.insert(clicks, ctx.owner.pointed or ctx.owner.cursor)
  end,
})
define.map("yard", {
  boxes = {
    { position = vec3(1000, 0, 150), size = vec3(20, 400, 300) },
    { position = vec3(-2000, 0, 310), size = vec3(1500, 1500, 20) },
  },
})
define.experience("yard", { map = "yard", pawn = "general" })
use_world({ experience = "yard" })

local function assert_at(expected, actual)
  assert.near(0, expected:distance(actual), 0.02, tostring(actual))
end

local function point(who, position, entity)
  who:point(position, entity)
  world:step()
end

local ada, general

before_each(function()
  clicks = {}
  ada = world:join("Ada")
  general = ada.pawn
end)

describe("a fixed camera", function()
  it("follows the pawn, and does not turn with it", function()
    general.yaw, general.pitch, general.position = 200, 30, vec3(300, 0, 0)
    local view = general:view()
    assert.same({ 90, -60 }, { view.yaw, view.pitch })
    assert_at(general.eye + vec3(0, -500, 866.025), view.position)
  end)

  it("blends with a mode that turns", function()
    local scout = world:spawn("scout", { yaw = 10, pitch = -5 })
    scout:push_camera("tripod")
    world:advance(0.5)
    assert.near(50, scout:view().yaw, 1e-6)
    assert.near(-25, scout:view().pitch, 1e-6)
  end)

  it("has its crosshair in the middle of the screen, wherever the pawn aims or points", function()
    local filmed = world:spawn("filmed", { position = vec3(0, 2000, 0), yaw = 180 })
    point(filmed, vec3(50, 2000, 0))
    assert_at(vec3(0, 2160, 0), filmed:crosshair(1000).position)
  end)

  it("has the movement keys walk along the screen", function()
    general.yaw = 200
    general:press("InputTag.Move.Forward")
    world:advance(1)
    assert.near(0, general.position.x, 1e-6)
    assert.is_true(general.position.y > 90)
    assert.equal(200, general.yaw)
  end)

  it("does not steer the keys if it was only pushed", function()
    local scout = world:spawn("scout", {})
    scout:push_camera("above")
    scout:press("InputTag.Move.Forward")
    world:advance(1)
    assert.equal(0, scout.position.y)
  end)
end)

describe("the cursor", function()
  it("is nil until a point is read, on the next tick", function()
    local post = world:spawn("post", {})
    general:point(vec3(1, 2, 3), post)
    assert.is_nil(general.cursor or general.pointed)
    world:step()
    assert.same({ vec3(1, 2, 3), post }, { general.cursor, general.pointed })
    point(general, vec3(4, 5, 6))
    assert.same({ vec3(4, 5, 6) }, { general.cursor, general.pointed })
  end)

  it("is shared by a player and its pawn, and stays for the next pawn", function()
    point(general, vec3(1, 0, 0))
    assert.equal(vec3(1, 0, 0), ada.cursor)
    point(ada, vec3(2, 0, 0))
    assert.equal(vec3(2, 0, 0), general.cursor)
    assert.equal(vec3(2, 0, 0), ada:spawn().cursor)
  end)

  it("forgets an entity that is destroyed, before or after the point is read", function()
    local post = world:spawn("post", {})
    point(general, vec3(1, 0, 0), post)
    post:destroy()
    world:spawn("post", {})
    assert.same({ vec3(1, 0, 0) }, { general.cursor, general.pointed })
    point(general, vec3(2, 0, 0), post)
    assert.same({ vec3(2, 0, 0) }, { general.cursor, general.pointed })
  end)

  it("is there for a click in the same tick, and not for one before it", function()
    general:grant("click", { input = "InputTag.Click" })
    for x = 1, 2 do
      general:point(vec3(x, 0, 0))
      general:press("InputTag.Click")
      general:release("InputTag.Click")
    end
    point(general, vec3(3, 0, 0))
    assert.same({ vec3(1, 0, 0), vec3(2, 0, 0) }, clicks)
  end)

  it("refuses what is no position or no entity", function()
    assert.error_matches(function()
      general:point(vec3(1e30, 0, 0))
    end, "a position cannot be")
    assert.error_matches(function()
      general:point(vec3(0, 0, 0), "post")
    end, "entity")
  end)
end)

describe("the crosshair of a mode with a cursor", function()
  it("follows the cursor, as far as its range", function()
    point(general, vec3(-400, 300, 0))
    assert_at(vec3(-400, 300, 0), general:crosshair(600).position)
    assert.is_nil(general:crosshair(400))
  end)

  it("finds the pawn that is pointed at", function()
    local post = world:spawn("post", { position = vec3(400, -200, 0) })
    point(general, post.position, post)
    assert.equal(post, general:crosshair(600).entity)
    assert.equal(post, general:target({ shape = "ray", from = "crosshair" }).entity)
  end)

  it("meets nothing that a wall hides from the eye", function()
    point(general, vec3(1500, 0, 0))
    assert.is_nil(general:crosshair(2000))
    assert.is_nil(general:crosshair(1200))
  end)

  it("finds the floor under a roof", function()
    general.position = vec3(-2000, 0, 0)
    point(general, vec3(-2200, 100, 0))
    assert_at(vec3(-2200, 100, 0), general:crosshair(600).position)
  end)

  it("targets the ground there, or as near to it as the range allows", function()
    local ground = { shape = "ground", from = "crosshair", range = 500 }
    point(general, vec3(0, -300, 0))
    assert_at(vec3(0, -300, 0), general:target(ground).position)
    point(general, vec3(0, -1200, 0))
    assert_at(vec3(0, -495.61, 0), general:target(ground).position)
  end)

  it("builds where the cursor is at the click, even if it has only just got there", function()
    point(general, vec3(300, 0, 0))
    general:grant("build")
    general:activate("build")
    assert_at(vec3(300, 0, 5), general:preview().position)
    general:point(vec3(0, -300, 0))
    general:confirm_target()
    world:step()
    assert_at(vec3(0, -300, 5), world:find("Structure")[1].position)
  end)

  it("follows it under an ability's mode, and not under a pushed one", function()
    local scout = world:spawn("scout", { position = vec3(0, 2000, 0), pitch = -45 })
    point(scout, vec3(-200, 2000, 0))
    scout:push_camera("above")
    assert_at(vec3(160, 2000, 0), scout:crosshair(600).position)
    scout:grant("survey")
    scout:activate("survey")
    assert_at(vec3(-200, 2000, 0), scout:crosshair(600).position)
  end)
end)

return {}
