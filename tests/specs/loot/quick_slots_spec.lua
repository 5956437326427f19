define.pawn("mule", { components = { "lyrebird:inventory" } })

local function with_slots(slots)
  return world:spawn("mule", { components = { ["lyrebird:inventory"] = { quick_slots = slots } } })
end

for _, name in ipairs({ "club", "knife", "axe" }) do
  define.item(name, { fragments = { equippable = { slot = "hand" } } })
end

describe("filling a quick slot", function()
  it("changes what is worn only if that slot is selected", function()
    local mule = with_slots(4)
    local _, club = mule:give("club")
    local _, knife = mule:give("knife")
    local _, axe = mule:give("axe")
    mule:set_quick_slot(1, club)
    mule:select_quick_slot(1)
    mule:equip(knife)
    mule:set_quick_slot(2, axe)
    assert.same({ knife }, mule:equipment())
    mule:set_quick_slot(1, axe)
    assert.same({ axe }, mule:equipment())
  end)
end)

describe("quick_slots", function()
  it("may be up to 100", function()
    assert.equal(100, #with_slots(100):quick_bar())
  end)

  it("is refused beyond that in a spawn", function()
    assert.error_matches(function()
      with_slots(101)
    end, "at most 100 slots, but quick_slots is 101")
  end)

  it("is refused beyond that in a definition, at its line", function()
    world:reload("packer", {
      ["feature.lua"] = [[
        define.pawn("mule", { components = { ["lyrebird:inventory"] = { quick_slots = 500 } } })
        return {}]],
    })
    local _, _, message = world:activate_feature("packer")
    assert.matches("feature.lua:1.*at most 100 slots, but quick_slots is 500", message)
  end)
end)
