local render, ada
local state = define.state({ count = 0 })
define.tags({ "Event.Click", "GameplayCue.Ping" })
define.screen("page", {
  render = function(player, props)
    return render(player, props)
  end,
})

before_each(function()
  ada = world:join("Ada")
  ada:show("page")
end)

local function tree_of(node)
  render = function()
    return node
  end
  return ada:screen("page")
end

-- Returns the one fault of the present render, after seeing that it stands in the tree's place.
local function fault()
  local tree = ada:screen("page")
  local faults = world:take_faults()
  assert.equal(1, #faults)
  assert.equal("fault", tree.type)
  assert.truthy(tree.text:find(faults[1].message, 1, true))
  assert.matches("trees_spec.lua$", faults[1].file)
  return tree.text
end

local function fault_of(node)
  tree_of(node)
  return fault()
end

describe("a tree", function()
  it("closes up where a child is false or nil, and drops fields that are false", function()
    local a, b = { type = "text", text = "a" }, { type = "text", text = 2 }
    assert.same({ type = "row", a, b }, tree_of({ type = "row", false, a, nil, b, color = false }))
    assert.same(
      { type = "toggle", value = false, enabled = false },
      tree_of({ type = "toggle", value = false, enabled = false })
    )
  end)

  it("is an empty column if render returns false", function()
    assert.same({ type = "column" }, tree_of(false))
  end)

  it("gets a copy of the props, which render cannot change for the next time", function()
    local props = { names = { "b", "a" } }
    ada:show("page", props)
    props.names[1] = "changed"
    render = function(player, given)
      table.insert(given.names, player.name)
      return { type = "text", text = table.concat(given.names, " ") }
    end
    ada:screen("page")
    assert.equal("b a Ada", ada:screen("page").text)
  end)

  it("takes every form of colour", function()
    for _, color in ipairs({
      "gold",
      "#fa0",
      "#E6BB4A80",
      "rgb(1, 2, 3)",
      "hsl(120deg 50% 50% / 0.5)",
      "oklch(0.7 0.1 200)",
    }) do
      assert.equal(color, tree_of({ type = "text", color = color }).color)
    end
  end)
end)

describe("a faulty tree", function()
  local button = { type = "button", key = "a" }
  local cases = {
    { { { type = "text" } }, "tree has no type" },
    { { type = "row", { type = "buton" } }, 'tree[1] has the unknown type "buton"; did you mean "button"?' },
    {
      { type = "row", false, { type = "text", txt = "" } },
      'tree[2], of the type text, has no field "txt"; did you mean "text"?',
    },
    { { type = "row", "Hello" }, 'tree[1] must be a node or false, but it is "Hello"' },
    { { type = "text", "Hello" }, "cannot have children" },
    { { type = "text", text = {} }, "tree.text must be a string or a number, but it is a table" },
    { { type = "row", button, { type = "row", button } }, 'tree[2][1] has the key "a", as tree[1] does' },
    { { type = "button", event = "Event.Click" }, "has an event, but no key" },
    {
      { type = "button", key = "a", event = "Event.Clik" },
      'tree.event: unknown tag "Event.Clik" (in the node "a"); did you mean "Event.Click"?',
    },
    { { type = "button", enabled = 1 }, "tree.enabled must be true or false" },
    { { type = "button", payload = { print } }, "tree.payload[1] is a function" },
    { { type = "text", color = "url(//example.org/a.png)" }, "must be a CSS colour" },
    { { type = "text", color = "red; background: blue" }, "must be a CSS colour" },
    { { type = "button", icon = { text = "A", color = "url(a)" } }, "tree.icon.color must be a CSS colour" },
    { { type = "image", image = "https://example.org/a.png" }, "must be an asset" },
    { { type = "table", rows = { { "a" }, { "b", true } } }, "tree.rows[2][2] must be a string or a number" },
    { { type = "table", rows = { { name = "a" } } }, "tree.rows[1] must be a list" },
    {
      { type = "row", title = "Shop", { type = "row", title = "Wares" } },
      "tree[1] has a title, which only the root may have",
    },
    { { type = "row", key = "ware", { type = "text", style = "bold" } }, '"bold" (in the node "ware")' },
    { { type = "row", children = {} }, "list them in the node itself" },
    { { type = "button", on_click = print }, "give the node a key and an event" },
    { { type = "button", hotkey = "Ctrl+S" }, "tree.hotkey must be one key" },
    { { type = "button", icon = "a.png" }, "tree.icon must be an asset" },
    { { type = "slider", value = 50 }, "has a value of 50, and no max" },
    { { type = "table", rows = { { "a", nil, "c" } } }, "tree.rows[1][2] is nil" },
    { { type = "select" }, 'lacks its field "options"' },
    { { type = "slider", min = 5, max = 1 }, "above its max" },
    { { type = "bar", value = 0 / 0 }, "only finite numbers" },
    { { type = "text", text = ("x"):rep(300000) }, "over 256 KB of text" },
  }
  for _, case in ipairs(cases) do
    it("says " .. case[2], function()
      local text = fault_of(case[1])
      assert.truthy(text:find(case[2], 1, true), text)
    end)
  end

  it("may be missing", function()
    assert.matches("render returned nil; it must return a node, or false", fault_of(nil))
  end)

  it("may hold itself", function()
    local node = { type = "row" }
    node[1] = { type = "row", node }
    assert.matches("tree%[1%]%[1%] holds itself", fault_of(node))
  end)

  for _, depth in ipairs({ 33, 5000 }) do
    it("may be " .. depth .. " deep", function()
      local node = { type = "row" }
      for _ = 2, depth do
        node = { type = "row", node }
      end
      local text = fault_of(node)
      assert.matches("nested more than", text)
      assert.is_true(#text < 400)
    end)
  end

  it("may be a few tables that stand for a billion nodes", function()
    local node = { type = "text" }
    for _ = 1, 30 do
      node = { type = "row", node, node }
    end
    assert.matches("too large", fault_of(node))
  end)

  it("is reported once, and takes no click", function()
    tree_of({ type = "row", { type = "button", key = "a", event = "Event.Click" }, { type = "?" } })
    ada:click("page", "a")
    world:step()
    assert.equal(1, #world:events("fault"))
    assert.same({}, world:events("event"))
    world:take_faults()
  end)
end)

describe("render", function()
  local count = 0
  local deeds = {
    ["change state"] = function()
      state.count = 1
    end,
    ["assign to an upvalue"] = function()
      count = count + 1
    end,
    ["roll"] = function()
      return math.random()
    end,
    ["send a cue"] = function(player)
      player:cue("GameplayCue.Ping")
    end,
    ["hide"] = function(player)
      player:hide("page")
    end,
    ["click"] = function(player)
      player:click("page", "a")
    end,
    ["tell"] = function(player)
      player:tell("hello")
    end,
    ["notify"] = function(player)
      player:notify("hello")
    end,
    ["render itself"] = function(player)
      player:screen("page")
    end,
  }
  for name, deed in pairs(deeds) do
    it("cannot " .. name, function()
      local before = world:hash()
      render = deed
      assert.matches("a pure function, such as price or render, cannot", fault())
      assert.equal(before, world:hash())
    end)
  end
end)
