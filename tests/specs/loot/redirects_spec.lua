local function successor(name)
  local source = [[
    define.item("%s", { max_stack = 9 })
    define.item_redirects({ ["bronze:coin"] = "%s" })
    return {}]]
  return { ["feature.lua"] = source:format(name, name) }
end

use_world({
  features = { "bronze" },
  files = {
    bronze = { ["feature.lua"] = 'define.item("coin", { max_stack = 9 }) return {}' },
    silver = successor("penny"),
    gold = successor("crown"),
  },
})

describe("a redirect of another feature's item", function()
  it("takes over its dormant stacks when it is turned on, and never gives them back", function()
    world.game:give("bronze:coin", 5)
    assert(world:deactivate_feature("bronze"))
    assert(world:activate_feature("silver"))
    assert.equal(5, world.game:count("silver:penny"))
    assert(world:deactivate_feature("silver"))
    assert(world:activate_feature("bronze"))
    assert.same({ 0, 5 }, { world.game:count("bronze:coin"), world.game:count("silver:penny") })
  end)

  it("waits until that feature is turned off", function()
    world.game:give("bronze:coin", 5)
    assert(world:activate_feature("silver"))
    assert.equal(5, world.game:count("bronze:coin"))
    assert(world:deactivate_feature("bronze"))
    assert.equal(5, world.game:count("silver:penny"))
  end)

  it("cannot disagree with that of a third", function()
    assert(world:deactivate_feature("bronze"))
    assert(world:activate_feature("gold"))
    local _, _, message = world:activate_feature("silver")
    assert.matches("gold already redirects bronze:coin to gold:crown", message)
  end)
end)
