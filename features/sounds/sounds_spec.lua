define.item("pebble", {})
define.pickup("bundle", { item = "pebble" })
define.pawn("critter", {})

---@return table[] cues
local function chimes()
  local found = {}
  for _, cue in ipairs(world:events("cue")) do
    if cue.tag == "GameplayCue.Pickup.Taken" then
      table.insert(found, cue)
    end
  end
  return found
end

describe("a pickup", function()
  it("chimes once, at the hero that takes it", function()
    local hero = world:spawn("hero:hero")
    world:spawn_pickup("bundle", { position = hero.position })
    world:step(5)
    assert.equal(1, hero:count("pebble"))
    assert.equal(1, #chimes())
    assert.equal(hero, chimes()[1].entity)
  end)

  it("is silent while it lies there, and for other takers", function()
    world:spawn("hero:hero")
    local critter = world:spawn("critter", { position = vec3(1000, 0, 0) })
    world:spawn_pickup("bundle", { position = critter.position })
    world:spawn_pickup("bundle", { position = vec3(-1000, 0, 0) })
    world:step(5)
    assert.equal(1, critter:count("pebble"))
    assert.same({}, chimes())
  end)
end)
