define.pawn("dummy", { tags = { "Combatant" }, base = { MaxHealth = 1000, Health = 1000 } })

describe("a weapon", function()
  local hero

  before_each(function()
    hero = world:spawn("hero:hero")
  end)

  local function wield(name)
    local _, weapon = hero:give(name)
    assert.is_true(hero:equip(weapon))
    return weapon
  end

  local function damage_at(distance, seconds)
    local dummy = world:spawn("dummy", { position = vec3(distance, 0, 0) })
    hero:press("InputTag.Attack")
    world:advance(seconds)
    hero:release("InputTag.Attack")
    local lost = 1000 - dummy:get("Health")
    dummy:destroy()
    world:advance(2)
    return lost
  end

  it("is Savage from level 2, and Heroic from level 3", function()
    for level = 1, 3 do
      local seen = {}
      for _ = 1, 100 do
        local _, dirk = hero:give("dirk", 1, { level = level })
        seen[dirk.rarity] = true
        for _, affix in ipairs(dirk.affixes) do
          seen[affix] = true
        end
      end
      assert.same({ level >= 2, level >= 3 }, { seen.Savage == true, seen.Heroic == true })
    end
    local _, best = hero:give("dirk", 1, { level = 10, affixes = { "Savage" } })
    assert.is_true(best.stats.power >= 18 + 22)
  end)

  it("hits with its own power and pace", function()
    local stiletto = wield("stiletto")
    assert.equal(3 * stiletto.stats.power, damage_at(150, 1.45))
  end)

  it("gives its reach only while it is worn", function()
    local bow = wield("longbow")
    assert.equal(bow.stats.power, damage_at(1000, 0.5))
    hero:unequip(bow)
    assert.equal(0, damage_at(1000, 0.5))
    assert.is_true(damage_at(150, 0.5) >= 25)
  end)

  it("rolls as many affixes as its rarity allows", function()
    local seen = {}
    for _ = 1, 100 do
      local _, dirk = hero:give("dirk")
      seen[dirk.rarity] = true
      assert.equal(({ Common = 0, Magic = 1, Rare = 2 })[dirk.rarity], #dirk.affixes)
      assert.is_true(dirk.stats.power >= 18 and dirk.stats.power <= (dirk.rarity == "Common" and 22 or 34))
    end
    assert.same({ Common = true, Magic = true, Rare = true }, seen)
  end)

  it("comes from a row of the sheet", function()
    local sheet = "ID;Name;Class;Min power;Max power;Delay;Reach;Arc\nshiv;Shiv;Dagger;7;7;0,5;200;90\n"
    assert.is_true(world:reload("weapons", { ["bases.csv"] = sheet }))
    local shiv = wield("shiv")
    assert.equal("Shiv", shiv.name)
    assert.equal(0.5, shiv.stats.delay)
  end)
end)
