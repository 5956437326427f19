local function find(kind, id)
  for _, definition in ipairs(world:definitions(kind)) do
    if definition.id == id then
      return definition
    end
  end
end

-- Gives what a fresh hero pays for an ability, and its cooldown.
local function cast(ability)
  local hero = world:spawn("elder:hero")
  hero:grant(ability)
  assert.is_true(hero:activate(ability))
  return { 80 - hero:get("Stamina"), find("ability", "younger:" .. ability).cooldown }, hero
end

local function tune(fields)
  return world:reload("elder", { ["tuning.lua"] = "return { cooldown = 4, boost = 1, step = 1, " .. fields .. " }" })
end

local function change(source)
  return world:reload("younger", { ["changes.lua"] = source })
end

describe("an heir", function()
  it("takes each field that it leaves out, through a chain, and replaces the others whole", function()
    local paid, hero = cast("blink")
    assert.same({ 10, 4 }, paid)
    assert.equal(10, hero:get("Mana"))
    assert.equal(1, hero:charges("blink"))
    assert.equal("younger:leap", find("ability", "younger:blink").based_on)
  end)

  it("runs an inherited function with the names of the base's feature", function()
    local _, hero = cast("leap")
    assert.is_true(hero:has_tag("State.Marked"))
    assert.is_false(hero:has_tag("State.Fast"))
  end)

  it("takes bases and components by key, and each of those whole", function()
    assert(
      change(
        'define.pawn("kid", { based_on = "elder:hero", base = { Speed = 1 }, components = { ["elder:heart"] = { rate = 7 } } })'
      )
    )
    local kid = world:spawn("kid")
    assert.same({ 80, 1 }, { kid:get("Stamina"), kid:get("Speed") })
    assert.same({ 7, 1 }, { kid:component("elder:heart").rate, kid:component("elder:heart").size })
    assert.equal(1, kid:component("elder:lungs").air)
  end)

  it("takes fragments by key", function()
    assert(change('define.item("dirk", { based_on = "elder:sword", fragments = { equippable = { slot = "belt" } } })'))
    local dirk = find("item", "younger:dirk")
    assert.equal(3, dirk.max_stack)
    assert.equal(5, dirk.fragments["elder:worth"].gold)
    assert.not_same(find("item", "elder:sword").fragments.equippable, dirk.fragments.equippable)
  end)

  it("may be a pickup, a structure, a camera mode or of a feature's own kind", function()
    assert(change([[
      define.pickup("x", { based_on = "elder:gift", count = 2 })
      define.structure("x", { based_on = "elder:wall", name = "Fence" })
      define.camera_mode("x", { based_on = "elder:near", yaw = 0 })
      define.recipe("x", { based_on = "elder:clone", note = "new" })
    ]]))
    assert.equal("elder:sword", find("pickup", "younger:x").item)
    assert.equal(vec3(10, 20, 30), find("structure", "younger:x").size)
    assert.same({ 60, 0 }, { find("camera_mode", "younger:x").fov, find("camera_mode", "younger:x").yaw })
    assert.same(
      { id = "younger:x", based_on = "elder:clone", makes = "elder:hero", seconds = 9, note = "new", extra = 1 },
      find("recipe", "younger:x")
    )
  end)

  it("does without a field or a key that it gives as false", function()
    assert(change([[
      define.effect("sip", { based_on = "elder:regen", duration = false, period = false })
      define.pawn("kid", { based_on = "elder:hero", base = false, components = { ["elder:lungs"] = false } })
      define.item("rod", { based_on = "elder:sword", fragments = { equippable = false } })
      define.recipe("x", { based_on = "elder:clone", seconds = false, note = false, extra = false })
    ]]))
    local kid = world:spawn("kid")
    kid:apply("sip")
    assert.same({ 11, 100, 0 }, { kid:get("Mana"), kid:get("Stamina"), #kid:effects() })
    assert.is_nil(kid:component("elder:lungs"))
    assert.equal(2, kid:component("elder:heart").rate)
    assert.same({ ["elder:worth"] = { gold = 5 } }, find("item", "younger:rod").fragments)
    local recipe = find("recipe", "younger:x")
    assert.same({ 5, nil, false }, { recipe.seconds, recipe.note, recipe.extra })
  end)

  it("is patched by itself, also in a field that it inherits", function()
    assert(change('define.patch("ability", "leap", { path = "cooldown", add = 1 })'))
    assert.same({ 10, 5 }, (cast("blink")))
    assert.equal(4, find("ability", "elder:dash").cooldown)
  end)
end)

it("saving an heir ends the tasks that its inherited passive ability started", function()
  world:spawn("elder:hero"):grant("pulse")
  assert(change("local changed = true"))
  world:advance(2)
  assert.equal(2, world:feature("elder").beats())
end)

describe("saving a base", function()
  it("changes its heirs, and says so", function()
    assert(tune("cooldown = 6"))
    assert.same({ 10, 6 }, (cast("blink")))
    assert.matches("younger:leap cooldown 4 → 6", world:events("reload")[1].message)
  end)

  it("works out an inherited magnitude again", function()
    local hero = world:spawn("elder:hero")
    hero:apply("rush")
    assert(tune("boost = 50"))
    assert.equal(550, hero:get("Speed"))
  end)

  it("restarts an inherited passive ability on the new code", function()
    world:spawn("elder:hero"):grant("pulse")
    assert(tune("step = 10"))
    world:advance(2)
    assert.equal(20, world:feature("elder").beats())
  end)

  it("is refused if an heir would lose its base", function()
    local ok, message = world:reload("elder", { ["feature.lua"] = 'define.tags({ "State.Fast" }) return {}' })
    assert.is_nil(ok)
    assert.matches('younger/feature.lua:3: .*unknown ability "elder:dash"', message)
    assert.same({ 10, 4 }, (cast("blink")))
  end)
end)

describe("the order", function()
  local balance = [[
    define.patch("ability", "younger:leap", { path = "cooldown", add = 1 })
    define.patch("ability", "elder:dash", { path = "cooldown", multiply = 10 })
    return { depends = { "younger" } }
  ]]
  use_world({ files = { balance = { ["feature.lua"] = balance } } })

  it("is the base's patches and then the heir's, while their feature is on", function()
    world:activate_feature("balance")
    assert.same({ 10, 41 }, (cast("blink")))
    world:deactivate_feature("balance")
    assert.same({ 10, 4 }, (cast("blink")))
    assert.equal(1, world:feature("younger").runs())
  end)

  describe("with variations", function()
    use_world({
      features = { "balance" },
      vary = { ["ability.elder:dash.cooldown"] = 7, ["ability.blink.cost.Stamina"] = 3 },
    })

    it("puts each after the patches of its own definition", function()
      assert.same({ 10, 8 }, (cast("leap")))
      assert.same({ 3, 8 }, (cast("blink")))
    end)
  end)
end)
