use_world({ features = { "building" } })

define.tags({ "Lever", "InputTag.Pull" })
define.item("coin")
define.pickup("purse", { item = "coin" })
define.pawn("lever", { tags = { "Lever" } })
define.errand("collect", { seek = "Pickup" })
define.errand("pull", { seek = "Lever", input = "InputTag.Pull" })
define.ability("pull", {
  activate = function()
    world:find("Lever")[1]:destroy()
  end,
})
define.ability_set("puller", { abilities = { { ability = "pull", input = "InputTag.Pull" } } })
define.patch("pawn", "hero:hero", { { path = "ability_sets", append = { "puller" } } })

-- The bot starts at B, and its goal is at G, just behind a wall. North, which is X, is up.
--
--     G
--   +---+---+
--   | B |   |
--   +   +   +
--   |       |
--   +---+   +
local rooms = {
  { position = vec3(0, 0, 10), walls = { "North", "West", "East" } },
  { position = vec3(0, 300, 10), walls = { "North", "East" } },
  { position = vec3(-300, 0, 10), walls = { "West", "South" } },
  { position = vec3(-300, 300, 10), walls = { "East" } },
}
local start, goal = vec3(100, 0, 20), vec3(220, 0, 0)

describe("a bot in a maze", function()
  local pawn, last_room

  before_each(function()
    for _, room in ipairs(rooms) do
      last_room = assert(world:place("building:foundation", { position = room.position }))
      for _, side in ipairs(room.walls) do
        assert(world:place("building:wall", { host = last_room, socket = "Wall_" .. side }))
      end
    end
    pawn = world:feature("bots").add():spawn("hero:hero", { position = start })
  end)

  it("finds the way to an enemy", function()
    local enemy = world:spawn("hero:hero", { position = goal })
    world:advance(7)
    assert.is_true(enemy:get("Health") < 100)
  end)

  it("finds the way to a pickup", function()
    world:spawn_pickup("purse", { position = goal })
    world:advance(6)
    assert.equal(1, pawn:count("coin"))
  end)

  it("taps an errand's input only once it sees the goal", function()
    local lever = world:spawn("lever", { position = goal })
    world:advance(2)
    assert.is_true(lever.exists)
    world:advance(4)
    assert.is_false(lever.exists)
  end)

  it("waits while it is shut in, and goes on when the door opens", function()
    local door = assert(world:place("building:doorway", { host = last_room, socket = "Wall_South" }))
    local enemy = world:spawn("hero:hero", { position = goal })
    world:advance(7)
    assert.equal(100, enemy:get("Health"))
    door:add_tag("State.Open")
    world:advance(7)
    assert.is_true(enemy:get("Health") < 100)
  end)
end)
