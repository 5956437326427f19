use_world({ experience = "hunt", args = { bots = 0, waves = 5 } })

local function slay_all()
  for _, monster in ipairs(world:find("Monster")) do
    world:feature("combat").deal_damage(monster, 1000)
  end
end

-- Slays the goblins of each wave before this one, and clears away what they drop.
local function reach_wave(wave)
  while #world:find("Monster") ~= 2 + 2 * wave do
    slay_all()
    world:advance(0.5)
  end
  for _, pickup in ipairs(world:find("Pickup")) do
    pickup:destroy()
  end
end

-- Counts the equipment and the consumables on the ground, by level.
local function levels()
  local equipment, consumables = {}, {}
  for _, pickup in ipairs(world:find("Pickup")) do
    for _, item in ipairs(pickup:items()) do
      local counts = item.id:find("^supplies:") and consumables or equipment
      counts[item.level] = (counts[item.level] or 0) + 1
    end
  end
  return equipment, consumables
end

describe("the spoils of a hunt", function()
  it("are of their wave's level, apart from what stacks", function()
    reach_wave(4)
    slay_all()
    local equipment, consumables = levels()
    assert.same({ [4] = 10 - consumables[1] }, equipment)
  end)

  it("get better in a chest that stays shut", function()
    reach_wave(3)
    local chest = world:find("Chest.Closed")[1]
    chest:send("Event.Interact", { source = world:join("Ada").pawn })
    chest:drop_all()
    local equipment = levels()
    assert.same({ [3] = assert(equipment[3]) }, equipment)
  end)

  it("keep their level through a reload", function()
    reach_wave(2)
    assert.is_true(world:reload("monsters", {}))
    assert.is_true(world:reload("hunt", {}))
    assert.equal(2, world:find("Monster")[1]:component("lyrebird:loot").level)
  end)
end)
