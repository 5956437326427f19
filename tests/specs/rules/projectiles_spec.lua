define.tags({ "Enemy", "Boss" })
define.pawn("ally", { size = vec3(100, 100, 200) })
define.pawn("enemy", { size = vec3(100, 100, 200), tags = { "Enemy" } })
define.pawn("bullet", { components = { "lyrebird:projectile" } })
define.pawn("lance", { components = { ["lyrebird:projectile"] = { only = "Enemy", pierce = 1 } } })
define.structure("wall", { size = vec3(20, 600, 300), free_placement = true })

local X = vec3(1, 0, 0)
local hits, on_hit

before_each(function()
  hits, on_hit = {}, function() end
end)

local function fire(speed, fields, pawn)
  return world:spawn(pawn or "bullet", {
    position = vec3(0, 0, 100),
    velocity = X * speed,
    components = { ["lyrebird:projectile"] = fields or {} },
  })
end

local function row(...)
  local bodies = {}
  for i, pawn in ipairs({ ... }) do
    bodies[i] = world:spawn(pawn, { position = X * 300 * i })
  end
  return unpack(bodies)
end

describe("only", function()
  for i, only in ipairs({
    "Enemy",
    { "Enemy", "Pawn" },
    { any = { "Boss", { all = "Enemy", exact = true } } },
    { none = { none = "Enemy" } },
  }) do
    it("lets a projectile through those that fail it, in form " .. i, function()
      local _, enemy = row("ally", "enemy", "enemy")
      fire(1000, { only = only })
      world:advance(1)
      assert.same({ enemy }, hits)
    end)
  end

  it("is asked at the moment of contact", function()
    local ally = row("ally", "enemy")
    fire(1000, { only = "Enemy" })
    world:advance(0.1)
    ally:add_tag("Enemy")
    world:advance(1)
    assert.same({ ally }, hits)
  end)

  it("goes for structures too, but never for the map", function()
    world:place("wall", { position = vec3(200, 0, 150) })
    world:add_box({ position = vec3(400, 0, 150), size = vec3(20, 600, 300) })
    fire(1000, { only = "Enemy", pierce = "infinite" })
    world:advance(1)
    assert.same({ "map" }, hits)
  end)
end)

describe("pierce", function()
  for _, speed in ipairs({ 500, 1e6 }) do
    it("hits so many more, each once and in order, at the speed " .. speed, function()
      local a, b, c = row("enemy", "ally", "enemy", "enemy")
      local told = {}
      on_hit = function(bullet, hit)
        told[#told + 1] = { math.floor(hit.location.x + 0.5), hit.pierced }
        assert.equal(hit.location, bullet.position)
      end
      local bullet = fire(speed, { pierce = 2 })
      world:advance(3)
      assert.same({ a, b, c }, hits)
      assert.same({ { 245, true }, { 545, true }, { 845 } }, told)
      assert.is_false(bullet.exists)
    end)
  end

  it("loses no way by a hit, and is not spent on those that fail only", function()
    local _, enemy = row("ally", "enemy", "ally")
    local lance = fire(60000, {}, "lance")
    world:step()
    assert.same({ enemy }, hits)
    assert.near(1000, lance.position.x, 1e-9)
  end)

  it("does not hit again one that it bounces back through", function()
    local enemy = row("enemy")
    world:add_box({ position = vec3(500, 0, 150), size = vec3(20, 600, 300) })
    local bullet = fire(1000, { pierce = 5, bounce = 1 })
    world:advance(1)
    assert.same({ enemy }, hits)
    assert.is_true(bullet.position.x < 100)
  end)

  it("goes on when a listener destroys the victim, and ends when one destroys the projectile", function()
    local a, b = row("enemy", "enemy", "enemy")
    on_hit = function(bullet, hit)
      (#hits == 1 and hit.entity or bullet):destroy()
    end
    fire(1e6, { pierce = 9 })
    world:step(2)
    assert.same({ a, b }, hits)
  end)

  it("takes the course that a listener gives it", function()
    local first = row("enemy", "enemy")
    local aside = world:spawn("enemy", { position = vec3(245, 700, 0) })
    on_hit = function(bullet)
      bullet.velocity = vec3(0, 1e6, 0)
    end
    fire(1e6, { pierce = 1 })
    world:step(2)
    assert.same({ first, aside }, hits)
  end)
end)

describe("homing", function()
  local function heading(bullet)
    return math.deg(math.atan2(bullet.velocity.y, bullet.velocity.x))
  end

  for given, rate in pairs({ [false] = 360, [90] = 90, [0] = 0 }) do
    it("turns by " .. rate .. " degrees a second, and keeps its speed", function()
      local target = world:spawn("enemy", { position = vec3(0, 1e5, 0) })
      local bullet = fire(1000, { homing = target, turn_rate = given or nil })
      world:advance(0.1)
      assert.near(rate / 10, heading(bullet), 1e-6)
      assert.near(1000, bullet.velocity:length(), 1e-6)
    end)
  end

  it("turns at once at an infinite rate", function()
    local bullet = fire(1000, { homing = world:spawn("enemy", { position = vec3(0, 900, 0) }), turn_rate = "infinite" })
    world:step()
    assert.near(90, heading(bullet), 1e-6)
  end)

  it("comes round to one that is straight behind, and follows a player's pawn", function()
    local player, pawn = world:join("Ada"), world:spawn("enemy", { position = X * -900 })
    player:possess(pawn)
    fire(1000, { homing = player })
    world:advance(3)
    assert.same({ pawn }, hits)
  end)

  it("flies straight on once its target is destroyed, or pierced", function()
    local doomed, ahead = world:spawn("enemy", { position = vec3(0, 1e5, 0) }), row("enemy")
    local bereft, through = fire(1000, { homing = doomed }), fire(1000, { homing = ahead, pierce = 1 })
    world:advance(0.1)
    doomed:destroy()
    world:advance(1)
    assert.near(36, heading(bereft), 1e-6)
    assert.near(vec3(1100, 0, 100), through.position, 1e-6)
  end)

  it("leaves one at rest where it is", function()
    local bullet = fire(0, { homing = row("enemy") })
    world:advance(1)
    assert.equal(vec3(0, 0, 100), bullet.position)
  end)
end)

describe("a spawn", function()
  local endless = { "Enemy" }
  for _ = 1, 12 do
    endless = { endless, endless }
  end

  for i, case in ipairs({
    { { peirce = 1 }, 'did you mean "pierce"' },
    { { pierce = -1 }, "whole number" },
    { { pierce = 1.5 }, "whole number" },
    { { turn_rate = -1 }, "degrees a second" },
    { { homing = X }, "an entity" },
    { { only = 3 }, "list of tags" },
    { { only = { non = "Enemy" } }, "all, any, none" },
    { { only = { "Enemy", none = "Boss" } }, "all, any, none" },
    { { only = endless }, "at most 200" },
    { { only = "Enemyy" }, 'did you mean "Enemy"' },
    { { pushes = true }, "has no field" },
  }) do
    it("refuses bad fields, case " .. i, function()
      assert.error_matches(function()
        fire(1, case[1])
      end, case[2])
    end)
  end
end)

return {
  actions = {
    action.on_event("Projectile.Hit", function(bullet, hit)
      hits[#hits + 1] = hit.entity or "map"
      on_hit(bullet, hit)
    end, { to = "Projectile" }),
  },
}
