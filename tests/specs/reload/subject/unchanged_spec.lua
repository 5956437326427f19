-- A reload passes over what has not changed. These are the changes that are easy to miss.
local edit = require("edit")

describe("a tag that a redirect covers", function()
  local user = [[
    define.pawn("unit")
    define.effect("stun", { duration = function() return 5 end, grants_tags = { "Old.Stun" } })
    define.ability("run", { requires = { none = { "Old.Stun" } } })
    return { actions = { action.grant_abilities({ abilities = { "run" } }) } }
  ]]
  use_world({
    features = { "legacy", "renamer", "user" },
    files = {
      legacy = { ["feature.lua"] = 'define.tags({ "Old.Stun" }) return {}' },
      renamer = { ["feature.lua"] = 'define.tags({ "New.Stun" }) define.tag_redirects({ Old = "New" }) return {}' },
      user = { ["feature.lua"] = user },
    },
  })

  local function stunned()
    local unit = world:spawn("user:unit")
    unit:apply("user:stun")
    assert.equal("requires", (select(2, unit:activate("user:run"))))
    return unit:tags()
  end

  it("follows the redirect in other features, once it is no longer declared", function()
    assert.same({ "Old.Stun", "Pawn" }, stunned())
    assert(world:reload("legacy", { ["feature.lua"] = "return {}" }))
    assert.same({ "New.Stun", "Pawn" }, stunned())
  end)

  it("is itself again when its feature comes back", function()
    assert(world:reload("user", { ["feature.lua"] = 'define.effect("other", {}) ' .. user }))
    assert(world:deactivate_feature("legacy"))
    assert(world:activate_feature("legacy"))
    assert.same({ "Old.Stun", "Pawn" }, stunned())
  end)
end)

describe("an attribute whose callback alone changes", function()
  local function version(word, rest)
    return ([[
      define.attributes("body", { Health = { base = 9, on_execute = function() log.info(%q) end } })
      define.effect("hit", { modifiers = { { attribute = "Health", add = -1 } } })
      define.pawn("unit", { attributes = { "body" } })
      %s
      return {}
    ]]):format(word, rest or "")
  end

  local function said(unit)
    unit:apply("hit")
    return table.remove(edit.logged())
  end

  it("calls the new one, unless the reload is refused", function()
    edit.save(version("first"))
    local unit = world:spawn("unit")
    edit.save(version("second"))
    assert.equal("second", said(unit))
    assert.is_nil((edit.try(version("third", 'define.effect("bad", { grants_tags = { "Nowhere" } })'))))
    world:take_faults()
    assert(world:activate_feature("borrower"))
    assert.equal("second", said(unit))
  end)
end)

describe("an effect that captures one attribute both live and once", function()
  local live = '{ attribute = "Live", add = { attribute = "Power" } }'
  local once = '{ attribute = "Once", add = { attribute = "Power", snapshot = true } }'
  local function version(seconds, ...)
    return ([[
      define.attributes("body", { Power = 1, Live = 0, Once = 0 })
      define.effect("buff", { duration = %d, modifiers = { %s } })
      define.pawn("unit", { attributes = { "body" } })
      return {}
    ]]):format(seconds, table.concat({ ... }, ", "))
  end

  it("keeps the snapshot, in whatever order the modifiers come", function()
    edit.save(version(60, live, once))
    local unit = world:spawn("unit")
    unit:apply("buff")
    unit:set_base("Power", 10)
    for _, source in ipairs({ version(90, live, once), version(90, once, live), version(30, live, once) }) do
      edit.save(source)
      assert.same({ 10, 1 }, { unit:get("Live"), unit:get("Once") })
    end
  end)
end)

describe("an item's stat", function()
  local function body(attributes)
    return ('define.attributes("body", { %s }) define.pawn("unit", { attributes = { "body" } }) return {}'):format(
      attributes
    )
  end

  local function smith(stats)
    return ('define.item("axe", { fragments = { equippable = {}, stats = { %s } } }) return {}'):format(stats)
  end

  use_world({
    features = { "smith" },
    files = { subject = { ["feature.lua"] = body("Luck = 0") }, smith = { ["feature.lua"] = smith("Might = 3") } },
  })

  it("is added once another feature makes it an attribute that is not meta", function()
    local unit = world:spawn("unit")
    unit:give("smith:axe")
    unit:equip("smith:axe")
    edit.save(body("Luck = 0, Might = { meta = true }"))
    assert.equal(0, unit:get("Might"))
    edit.save(body("Luck = 0, Might = 1"))
    assert.equal(4, unit:get("Might"))
  end)

  it("gets a warning only if it is one slip from an attribute", function()
    edit.save(body("Luck = 0, Might = 1, Mana = 0"))
    local warned = {}
    local stats = "bulk = 1, weight = 1, mass = 1, might = 1, Mihgt = 1, Luk = 1, Manna = 1, Mama = 1"
    assert(world:deactivate_feature("smith"))
    assert(world:reload("smith", { ["feature.lua"] = smith(stats) }))
    assert(world:activate_feature("smith")) -- which logs its warnings
    for _, message in ipairs(edit.logged()) do
      table.insert(warned, message:match('the stat "(%a+)" is no attribute'))
    end
    table.sort(warned)
    assert.same({ "Luk", "Mama", "Manna", "Mihgt", "might" }, warned)
  end)

  it("counts a slip in letters, and not in bytes", function()
    edit.save(body('["Stärke"] = 0'))
    assert(world:deactivate_feature("smith"))
    assert(world:reload("smith", { ["feature.lua"] = smith("Starke = 1") }))
    assert(world:activate_feature("smith"))
    assert.matches('the stat "Starke" is no attribute', table.concat(edit.logged()))
  end)
end)
