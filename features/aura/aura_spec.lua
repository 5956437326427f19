define.tags({ "Team.Red", "Team.Blue", "Inspired" })
define.pawn("dummy", { tags = { "Combatant" }, base = { Health = 50 } })
define.effect("song", { duration = "infinite", grants_tags = { "Inspired" } })

describe("an aura", function()
  local bearer, ally, enemy

  local function spawn(team, x)
    return world:spawn("dummy", { tags = { team }, position = vec3(x, 0, 0) })
  end

  before_each(function()
    bearer, ally, enemy = spawn("Team.Red", 0), spawn("Team.Red", 500), spawn("Team.Blue", 100)
  end)

  it("heals the bearer and its allies every second, by its level", function()
    bearer:apply("aura", { level = 2 })
    world:advance(3)
    assert.same({ 62, 62, 50 }, { bearer:get("Health"), ally:get("Health"), enemy:get("Health") })
  end)

  it("does not add up with another", function()
    bearer:apply("aura")
    ally:apply("aura")
    world:advance(1)
    assert.equal(52, ally:get("Health"))
  end)

  it("spreads any effect, which ends soon after one leaves or the bearer dies", function()
    bearer:apply("aura", { values = { effect = "aura:song", radius = 900 } })
    world:advance(2)
    assert.is_true(ally:has_tag("Inspired"))
    ally.position = vec3(1000, 0, 0)
    world:advance(0.5)
    assert.same({ false, true }, { ally:has_tag("Inspired"), bearer:has_tag("Inspired") })
    bearer:set_base("Health", 0)
    world:advance(0.5)
    assert.is_false(bearer:has_tag("Inspired"))
  end)
end)
