local function mod(manifest)
  return { ["feature.lua"] = "return { exports = {}, " .. manifest .. " }" }
end

local function activated()
  local ids = {}
  for _, event in ipairs(world:events("feature")) do
    table.insert(ids, event.feature)
  end
  return ids
end

describe("features that list each other as optional", function()
  use_world({
    features = { "b", "z" },
    files = { a = mod('optional = { "b" }'), b = mod('optional = { "a", "b" }'), z = mod("") },
  })

  it("can be turned on and off", function()
    assert.is_true(world:activate_feature("a"))
    assert.is_true(world:deactivate_feature("b"))
    assert.is_true(world:activate_feature("b"))
    assert.is_not_nil(world:feature("a"))
    assert.is_not_nil(world:feature("b"))
  end)

  it("reload, until both depend on the other", function()
    world:activate_feature("a")
    assert.is_true(world:reload("a", mod('depends = { "b" }')))
    local _, refusal = world:reload("b", mod('depends = { "a" }'))
    assert.matches("dependencies form a cycle", refusal)
  end)

  describe("from the start", function()
    use_world({ features = { "z", "b", "a" } })

    it("go by ID", function()
      assert.same({ "a", "b", "z" }, activated())
    end)
  end)
end)

describe("a cycle of depends and optional", function()
  use_world({
    features = { "a" },
    files = { a = mod('depends = { "b" }'), b = mod('depends = { "c" }'), c = mod('optional = { "a" }') },
  })

  it("keeps the order of depends", function()
    assert.same({ "c", "b", "a" }, activated())
  end)
end)

describe("a pre-release", function()
  use_world({ features = { "lib", "user" }, files = { lib = mod('version = "1.1.0-beta.2"'), user = mod("") } })

  it("does not slip past conflicts", function()
    local _, refusal = world:reload("user", mod('conflicts = { lib = "^1.0" }'))
    assert.matches("it conflicts with lib 1.1.0%-beta.2", refusal)
  end)

  it("is taken by the range that a refusal suggests", function()
    local _, refusal = world:reload("user", mod('depends = { lib = "^1.1" }'))
    local suggested = refusal:match('ask for (".-")')
    assert.is_true(world:reload("user", mod("depends = { lib = " .. suggested .. " }")))
  end)
end)
