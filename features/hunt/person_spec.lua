use_world({ experience = "hunt", args = { bots = 0, waves = 0 } })

describe("a person in the hunt", function()
  local hero

  local function pick_up(...)
    for _, item in ipairs({ ... }) do
      world:spawn_pickup("lyrebird:drop", { item = item, position = hero.position })
      world:advance(0.1)
    end
  end

  local function click(id)
    for _, item in ipairs(hero:items()) do
      if item.id == id then
        hero:send("Event.Backpack.Item", { item = item })
      end
    end
  end

  local function in_hand()
    local weapons, selected = hero:quick_bar()
    assert.equal(hero:equipment()[1], weapons[selected])
    return selected, weapons[selected].id
  end

  before_each(function()
    hero = world:join("Ada").pawn
  end)

  it("holds a better weapon that it picks up, whichever slot was selected", function()
    pick_up("weapons:short_bow")
    hero:send("Event.Backpack.Slot", { slot = 1 })
    pick_up("weapons:greatsword")
    assert.same({ 2, "weapons:greatsword" }, { in_hand() })
    pick_up("weapons:short_bow")
    assert.same({ 2, "weapons:greatsword" }, { in_hand() })
  end)

  it("puts a fifth weapon in the selected slot", function()
    pick_up("weapons:greatsword", "weapons:dirk", "weapons:kris", "weapons:stiletto", "weapons:short_bow")
    hero:send("Event.Backpack.Slot", { slot = 3 })
    click("weapons:short_bow")
    assert.same({ 3, "weapons:short_bow" }, { in_hand() })
    hero:send("Event.Backpack.Slot", { slot = 1 })
    hero:send("Event.Backpack.Slot", { slot = 3 })
    assert.same({ 3, "weapons:short_bow" }, { in_hand() })
  end)

  it("wastes no potion by a click, and waits for its cooldown", function()
    local potion = "supplies:health_potion"
    hero:give(potion, 3)
    click(potion)
    assert.equal(3, hero:count(potion))
    hero:set_base("Health", 10)
    click(potion)
    click(potion)
    assert.same({ 2, 50 }, { hero:count(potion), hero:get("Health") })
    world:advance(1)
    click(potion)
    assert.same({ 1, 90 }, { hero:count(potion), hero:get("Health") })
  end)

  it("shoots the enemy under the crosshair, though it is outside the bow's arc", function()
    pick_up("weapons:short_bow")
    hero.position = vec3()
    hero:aim(0, -25)
    local goblin = world:spawn("monsters:goblin", { position = vec3(170, 60, 0) })
    goblin:add_tag("State.Helpless")
    hero:activate("weapons:shoot")
    world:advance(0.3)
    assert.is_true(goblin:get("Health") < 80)
  end)
end)
