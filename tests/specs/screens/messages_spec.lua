local ada
define.tags({ "Event.Order", "Mood.Calm" })
define.pawn("cart", {})
define.item("gem", {})
define.kind("talent", { fields = {} })
define.talent("haggle", {})
define.message("order", {
  event = "Event.Order",
  fields = {
    count = "integer",
    note = "string?",
    rush = false,
    to = "vec3?",
    carts = "entity[]?",
    item = "item?",
    mood = "tag?",
    talent = { kind = "talent", optional = true },
  },
})

before_each(function()
  ada = world:join("Ada")
end)

local function delivered(fields)
  ada:send_message("order", fields)
  world:step()
  local events = world:events("event")
  assert.equal(ada, events[#events].entity)
  return events[#events].payload
end

describe("a message", function()
  it("reaches its player with its defaults", function()
    assert.same({ count = 2, rush = false }, delivered({ count = 2 }))
  end)

  it("has vectors, entities and full IDs", function()
    local cart = world:spawn("cart")
    local got = delivered({
      count = 1,
      to = { x = 1, y = 2, z = 3 },
      carts = { cart },
      item = "gem",
      talent = "haggle",
      mood = "mood.calm",
    })
    assert.equal(vec3(1, 2, 3), got.to)
    assert.same({ cart }, got.carts)
    assert.matches("^.+:gem$", got.item)
    assert.matches("^.+:haggle$", got.talent)
    assert.equal("Mood.Calm", got.mood)
  end)

  local cases = {
    { {}, 'needs the field "count": a whole number' },
    { { count = 1.5 }, '"count" .* must be a whole number' },
    { { count = "1" }, "must be a whole number" },
    { { count = 1, cuont = 1 }, 'has no field "cuont"; did you mean "count"' },
    { { count = 1, rush = 1 }, "must be true or false" },
    { { count = 1, to = { x = 1, y = 2 } }, "must be a vector" },
    { { count = 1, carts = { 1 } }, "a list, of which each entry is an entity" },
    { { count = 1, item = "gold" }, "the name of any item" },
    { { count = 1, talent = "steal" }, "talent that is defined" },
    { { count = 1, mood = "Mood.Angry" }, "a tag that is declared" },
  }
  for _, case in ipairs(cases) do
    it("is refused with " .. case[2], function()
      assert.error_matches(function()
        ada:send_message("order", case[1])
      end, case[2])
      world:step()
      assert.same({}, world:events("event"))
    end)
  end
end)

it("tells and notifies one player, and changes nothing", function()
  local before = world:hash()
  local payload = { gold = 5 }
  ada:tell("Psst")
  ada:notify("purse", payload)
  payload.gold = 0
  assert.same({ { tick = 0, kind = "announce", entity = ada, message = "Psst" } }, world:events("announce"))
  assert.same(
    { { tick = 0, kind = "notice", entity = ada, name = "purse", payload = { gold = 5 } } },
    world:events("notice")
  )
  assert.equal(before, world:hash())
end)
