local function declare(sources)
  local files = {}
  for feature, source in pairs(sources) do
    files[feature] = { ["feature.lua"] = source }
  end
  assert(world:reload(files))
end

local function activate(feature)
  local ok, _, message = world:activate_feature(feature)
  return ok, message
end

describe("a field that names a kind", function()
  it("names definitions of its own kind, of a later one, and of a built-in one", function()
    declare({
      tree = [[
      define.kind("talent", { fields = {
        needs = { kind = "talent", list = true, optional = true },
        school = { kind = "school" },
        gives = { kind = "effect", optional = true },
      } })
      define.kind("school", { fields = {} })
      define.talent("blaze", { needs = "spark", school = "fire", gives = "burn" })
      define.talent("spark", { school = "fire" })
      define.school("fire")
      define.effect("burn")
      return {}
    ]],
    })
    assert(activate("tree"))
    assert.same({
      { id = "tree:blaze", needs = { "tree:spark" }, school = "tree:fire", gives = "tree:burn" },
      { id = "tree:spark", school = "tree:fire" },
    }, world:definitions("talent"))
  end)

  it("leaves strings and other tables as defaults", function()
    declare({
      old = [[
      define.kind("talent", { fields = { a = "talent[]", b = { kind = "fire" }, c = { kind = "item", count = 2 } } })
      define.talent("x")
      return {}
    ]],
    })
    assert(activate("old"))
    assert.same(
      { { id = "old:x", a = "talent[]", b = { kind = "fire" }, c = { kind = "item", count = 2 } } },
      world:definitions("talent")
    )
    assert.same({}, world:events("log"))
  end)
end)

it("a kind with a field based_on keeps it, and does not inherit", function()
  declare({
    old = [[
    define.kind("film", { fields = { based_on = "string", stars = 1 } })
    define.film("book", { based_on = "a true story", stars = 5 })
    define.film("sequel", { based_on = "book" })
    define.patch("film", "book", { path = "based_on", set = "lies" })
    return {}
  ]],
  })
  assert(activate("old"))
  assert.same(
    { { id = "old:book", based_on = "lies", stars = 5 }, { id = "old:sequel", based_on = "book", stars = 1 } },
    world:definitions("film")
  )
end)

describe("a kind with the name of a later function of define", function()
  local old = [[
    define.item_redirects("first", { n = 1 })
    define.kind("item_redirects", { fields = { n = 0 } })
    define.item("new")
    return {}
  ]]
  local own = 'define.item_redirects("second", { n = 2 }) '
  local built_in = 'define.item_redirects({ gone = "old:new" }) '
  use_world({ features = { "old" }, files = { old = { ["feature.lua"] = old } } })

  it("stays its feature's", function()
    assert.same({ { id = "old:first", n = 1 } }, world:definitions("item_redirects"))
  end)

  for _, manifest in ipairs({ "return {}", 'return { runtime = "*", depends = { "old" } }' }) do
    it("is meant after " .. manifest, function()
      declare({ user = own .. manifest, other = built_in .. manifest })
      assert(activate("user"))
      assert.equal(2, #world:definitions("old:item_redirects"))
      assert.matches('feature.lua:1: .*define%["lyrebird:item_redirects"%]', select(2, activate("other")))
    end)
  end

  it("is not meant by a feature that gives its runtime, and does not depend on it", function()
    declare({ user = own .. 'return { runtime = "*" }', other = built_in .. 'return { runtime = "*" }' })
    assert(activate("other"))
    assert.matches("feature.lua:1: .*takes a table", select(2, activate("user")))
  end)

  it("is never meant by the full name of the function", function()
    declare({
      user = [[
      define["lyrebird:item_redirects"]({ gone = define["lyrebird:item"]("new") })
      return { depends = { "old" } }
    ]],
    })
    assert(activate("user"))
    assert.equal("user:new", world:definitions("lyrebird:item")[2].id)
  end)
end)
