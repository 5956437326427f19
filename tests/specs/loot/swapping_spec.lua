define.tags({ "Armoured" })
define.attributes("vitals", { MaxHp = 100, Hp = { base = 100, min = 0, max = "MaxHp" } })
define.pawn("knight", { attributes = { "vitals" } })
define.effect("plated", { duration = "infinite", grants_tags = { "Armoured" } })
define.ability_set("plating", { effects = { "plated" } })
for name, bonus in pairs({ vest = 20, mail = 50, plate = 80 }) do
  define.item(name, {
    fragments = { equippable = { slot = "body", ability_sets = { "plating" } }, stats = { MaxHp = bonus } },
  })
end
define.item("amulet", { fragments = { equippable = { slot = "neck" }, stats = { MaxHp = 80 } } })

local knight, heard, on_unequipped

before_each(function()
  heard, on_unequipped = {}, nil
  knight = world:spawn("knight")
  for _, name in ipairs({ "vest", "mail", "plate", "amulet" }) do
    knight:give(name)
  end
  knight:set_quick_slot(1, "mail")
  knight:set_quick_slot(2, "plate")
  knight:select_quick_slot(1)
  knight:set_base("Hp", 150)
  heard = {}
end)

describe("a swap for better armour is one change", function()
  for way, swap in pairs({
    equip = { "equip", "plate" },
    select_quick_slot = { "select_quick_slot", 2 },
    cycle_quick_bar = { "cycle_quick_bar" },
    set_quick_slot = { "set_quick_slot", 1, "plate" },
  }) do
    it("by " .. way, function()
      assert(knight[swap[1]](knight, unpack(swap, 2)))
      assert.same({ 150, 180 }, { knight:get("Hp"), knight:get("MaxHp") })
      assert.same({ "MaxHp 150 180" }, heard)
    end)
  end

  it("also from one slot of the body to another", function()
    knight:set_quick_slot(1, "amulet")
    assert.equal(150, knight:get("Hp"))
    assert.same({ "Armoured false", "MaxHp 150 180" }, heard)
  end)

  it("and a hit in the middle of it counts once", function()
    on_unequipped = function()
      knight:set_base("Hp", knight:base("Hp") - 10)
    end
    knight:equip("plate")
    assert.equal(140, knight:get("Hp"))
  end)
end)

it("a swap for worse armour costs only what no longer fits", function()
  knight:equip("vest")
  assert.same({ 120, 120 }, { knight:base("Hp"), knight:get("Hp") })
end)

it("taking armour off and putting it on again are two changes", function()
  knight:unequip("mail")
  knight:equip("mail")
  assert.equal(100, knight:get("Hp"))
end)

return {
  actions = {
    action.on_attribute("MaxHp", function(_, now, old)
      table.insert(heard, ("MaxHp %d %d"):format(old, now))
    end),
    action.on_tag("Armoured", function(_, present)
      table.insert(heard, "Armoured " .. tostring(present))
    end),
    action.on_event("Item.Unequipped", function()
      return on_unequipped and on_unequipped()
    end),
  },
}
