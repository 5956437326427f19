define.pawn(
  "totem",
  { tags = { "Combatant", "Team.Monsters" }, ability_sets = { "claws" }, components = { "instinct" } }
)

describe("a goblin", function()
  it("drops each of four daggers once in 41 kills", function()
    local odds = world:odds("monster")
    for _, dagger in ipairs({ "rusty_dagger", "stiletto", "dirk", "kris" }) do
      assert.near(1 / 41, odds["weapons:" .. dagger].chance, 1e-12)
    end
    assert.near(0.2 * 10 / 205, odds["weapons:greatsword"].chance, 1e-12)
    assert.near(0.25, odds["supplies:health_potion"].chance, 1e-12)
  end)

  it("chases a hero and claws it", function()
    local hero = world:spawn("hero:hero")
    world:spawn("goblin", { position = vec3(600, 0, 0) })
    world:advance(3)
    assert.equal(88, hero:get("Health"))
  end)

  it("does not stand inside another", function()
    world:spawn("hero:hero")
    local first = world:spawn("goblin", { position = vec3(600, 0, 0) })
    local second = world:spawn("goblin", { position = vec3(600, 0, 0) })
    world:advance(3)
    assert.is_true(first.position:distance(second.position) >= 70)
  end)

  it("lends its instinct to a pawn that cannot walk", function()
    local hero = world:spawn("hero:hero", { position = vec3(600, 0, 0) })
    world:spawn("totem")
    world:advance(1)
    hero.position = vec3(-100, 0, 0)
    world:advance(1)
    assert.equal(88, hero:get("Health"))
  end)

  it("leaves one drop, which a hero can take", function()
    local goblin = world:spawn("goblin")
    world:feature("combat").deal_damage(goblin, 80)
    world:advance(1)
    assert.is_false(goblin.exists)
    assert.equal(1, #world:find("Pickup"))
    local hero = world:spawn("hero:hero", { position = world:find("Pickup")[1].position })
    world:advance(0.1)
    assert.equal(1, #hero:items())
  end)
end)
