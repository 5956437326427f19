local tree, heard, closed, ada
define.tags({ "Event.Click" })
define.pawn("chest", {})
define.item("gem", {})
define.item("ring", {})
define.screen("form", {
  render = function()
    return tree()
  end,
  on_close = function(player)
    table.insert(closed, player)
  end,
})
define.screen("tally", {
  slot = "left",
  render = function()
    return false
  end,
})

local function show(node)
  tree = function()
    return node
  end
  ada:show("form")
end

local function control(node)
  node.key, node.event = "it", "Event.Click"
  show({ type = "column", node })
end

-- Returns those of some values that the node lets through.
local function allowed(...)
  heard = {}
  for i = 1, select("#", ...) do
    ada:click("form", "it", (select(i, ...)))
  end
  world:step()
  local values = {}
  for _, payload in ipairs(heard) do
    table.insert(values, payload.value == nil and "none" or payload.value)
  end
  return values
end

before_each(function()
  heard, closed = {}, {}
  ada = world:join("Ada")
end)

describe("a click", function()
  it("sends the node's event and payload to the player, on the next tick", function()
    control({ type = "button", payload = { item = "potion" } })
    ada:click("form", "it")
    assert.same({}, heard)
    world:step()
    assert.same({ { item = "potion" } }, heard)
    assert.equal(ada, world:events("event")[1].entity)
  end)

  it("meets the screen as earlier clicks of the tick have left it", function()
    tree = function()
      return { type = "button", key = "it", event = "Event.Click", enabled = #heard < 2 }
    end
    ada:show("form")
    assert.same({ "none", "none" }, allowed(nil, nil, nil))
  end)

  it("does nothing on what is missing, disabled, inside something disabled, or without an event", function()
    show({
      type = "column",
      { type = "button", key = "off", event = "Event.Click", enabled = false },
      { type = "row", enabled = false, { type = "button", key = "inside", event = "Event.Click" } },
      { type = "button", key = "idle" },
    })
    for _, key in ipairs({ "off", "inside", "idle", "missing" }) do
      ada:click("form", key)
    end
    world:step()
    assert.same({}, heard)
  end)

  it("does nothing on a screen that has closed, or that is another player's", function()
    control({ type = "button" })
    world:join("Bo"):click("form", "it")
    ada:click("form", "it")
    ada:hide("form")
    world:step()
    assert.same({}, heard)
  end)

  it("finds a key that is a number by its digits too", function()
    show({ type = "row", key = 7, event = "Event.Click" })
    ada:click("form", 7)
    ada:click("form", "7")
    world:step()
    assert.equal(2, #heard)
  end)

  it("is a mistake on a pawn, or on a screen that does not exist", function()
    assert.error_matches(function()
      world:spawn("chest"):click("form", "it")
    end, "is not a player; use the player of a pawn")
    assert.error_matches(function()
      ada:click("from", "it")
    end, 'did you mean "[%w_]+:form"')
  end)
end)

describe("the value of a click", function()
  it("is none for a button, so that it cannot replace the payload's", function()
    control({ type = "button", payload = { value = 5 } })
    assert.same({ 5 }, allowed(nil, 1000, "x", true))
  end)

  it("is true or false for a toggle", function()
    control({ type = "toggle", value = false })
    assert.same({ true, false }, allowed(true, false, nil, 1, "true"))
  end)

  it("is on a slider's steps, and within its range", function()
    control({ type = "slider", min = 0.1, max = 1, step = 0.1 })
    assert.same({ 0.1, 0.3, 1 }, allowed(0, 0.1, 0.3, 0.35, 1, 1.1, "0.5", nil, 0 / 0, math.huge))
    control({ type = "slider", max = 10 })
    assert.same({ 0, 3.14 }, allowed(-1, 0, 3.14, 11))
  end)

  it("is an option of a select", function()
    control({ type = "select", options = { "red", 2, { value = "b", text = "Blue" } } })
    assert.same({ "red", 2, "b" }, allowed("red", 2, "2", "b", "Blue", 1, nil, {}))
  end)

  it("is a line of an input's length, in characters", function()
    control({ type = "input", max_length = 3 })
    assert.same({ "", "äöü", "<b>" }, allowed("", "äöü", "<b>", "four", "a\nb", "\27[m", "\255", 1, nil))
    control({ type = "input" })
    assert.same({ ("x"):rep(200) }, allowed(("x"):rep(200), ("x"):rep(201)))
  end)

  it("is the key of a stack that the entity holds now", function()
    local chest = world:spawn("chest")
    chest:give("gem")
    chest:give("ring")
    ada:give("gem")
    local gem, ring, own = chest:items()[1], chest:items()[2], ada:items()[1]
    control({ type = "items", of = chest })
    chest:take(ring)
    assert.same({ gem.key }, allowed(gem.key, ring.key, own.key, "gem", nil))
    assert.equal(gem, heard[1].stack)
    chest:destroy()
    assert.same({}, allowed(gem.key))
    assert.error_matches(function()
      ada:click("form", "it", own)
    end, "as in item.key")
  end)
end)

describe("closing", function()
  it("is input, and runs on_close once", function()
    show({ type = "column" })
    ada:close("form")
    ada:close("form")
    assert.truthy(ada:screen("form"))
    world:step()
    assert.is_nil(ada:screen("form"))
    assert.same({ ada }, closed)
  end)

  it("is not what hide does", function()
    show({ type = "column" })
    ada:hide("form")
    assert.is_nil(ada:screen("form"))
    assert.same({}, closed)
  end)

  it("leaves a screen in a slot open", function()
    ada:show("tally")
    ada:close("tally")
    world:step()
    assert.truthy(ada:screen("tally"))
  end)
end)

return {
  actions = {
    action.on_event("Event.Click", function(_, payload)
      local copy = {}
      for name, value in pairs(payload) do
        copy[name] = value
      end
      table.insert(heard, copy)
    end),
  },
}
