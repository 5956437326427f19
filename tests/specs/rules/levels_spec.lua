define.tags({ "InputTag.Cast" })
define.ability("bolt", {})
define.ability("beam", { policy = "hold" })
local item_of_cast
define.ability("slash", {
  activate = function(ctx)
    item_of_cast = ctx.item and ctx.item.id
  end,
})
define.ability_set("blade", { abilities = { { ability = "slash", input = "InputTag.Cast" } } })
define.item("sword", { fragments = { equippable = { ability_sets = { "blade" } } } })
define.pawn("mage", {})

local function levels_after_a_press(mage, ticks)
  mage:press("InputTag.Cast")
  world:step(ticks)
  local levels = {}
  for i, cast in ipairs(world:events("ability_started")) do
    levels[i] = cast.level
  end
  return levels
end

describe("input casts at the highest level that is granted", function()
  it("when that grant has no input", function()
    local mage = world:spawn("mage")
    mage:grant("bolt", { input = "InputTag.Cast" })
    mage:grant("bolt", { level = 2 })
    assert.same({ 2 }, levels_after_a_press(mage, 1))
  end)

  it("also while it is held", function()
    local mage = world:spawn("mage")
    mage:grant("beam", { input = "InputTag.Cast" })
    mage:grant("beam", { input = "InputTag.Cast", level = 3 })
    assert.same({ 3, 3 }, levels_after_a_press(mage, 2))
  end)

  it("and keeps the item whose key it is", function()
    local mage = world:spawn("mage")
    mage:give("sword")
    mage:equip("sword")
    mage:grant("slash", { level = 4 })
    assert.same({ 4 }, levels_after_a_press(mage, 1))
    assert.equal(mage:items()[1].id, item_of_cast)
  end)
end)
