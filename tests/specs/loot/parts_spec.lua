define.fragment("fuel", {
  fields = { left = 10, lit = {} },
  on_create = function(self)
    self.born = world.tick
  end,
})
define.attributes("body", { Glow = 0 })
define.effect("glow", { duration = "infinite", modifiers = { { attribute = "Glow", add = 1 } } })
define.ability_set("lit", { effects = "glow" })
define.item("torch", { max_stack = 10, fragments = { fuel = {}, equippable = { ability_sets = "lit" } } })
define.item("arrow", { max_stack = 10 })
define.effect("thrill", { modifiers = { { attribute = "Glow", add = 100 } } })
define.pickup("heap", { partial = true, effect = "thrill", respawn = 5 })
define.pickup("sack", { radius = 1 })
define.pawn("porter", { attributes = "body" })
define.pawn("pocket", { attributes = "body", components = { ["lyrebird:inventory"] = { capacity = 2 } } })

local function counts(holder)
  local list = {}
  for i, stack in ipairs(holder:items()) do
    list[i] = stack.count
  end
  return list
end

local function give(holder, ...)
  return select(2, assert(holder:give(...)))
end

local ada, bo, torches
before_each(function()
  ada = world:spawn("pocket")
  bo = world:spawn("porter", { position = vec3(0, 1000, 0) })
  torches = give(ada, "torch", 8, { level = 3, stats = { Heat = 2 } })
  torches:rename("Old Faithful")
  torches:fragment("fuel").left = 4
  world:step()
end)

local function assert_is_a_part(part, count)
  local data = torches:export()
  data.count = count
  assert.same(data, part:export())
  part:fragment("fuel").lit.by = "Bo"
  assert.is_nil(torches:fragment("fuel").lit.by)
end

describe("split", function()
  it("makes a new stack with a copy of the data, and runs no on_create", function()
    local part = torches:split(3)
    assert.same({ 5, 3 }, counts(ada))
    assert_is_a_part(part, 3)
  end)

  it("leaves the old stack worn, and on the quick bar", function()
    ada:set_quick_slot(1, torches)
    ada:select_quick_slot(1)
    local part = torches:split(3)
    assert.same({ true, false, 1 }, { torches.equipped, part.equipped, ada:get("Glow") })
    assert.equal(torches, ada:quick_bar()[1])
  end)

  it("needs a free slot, and leaves at least one", function()
    assert.same({ nil, "missing" }, { torches:split(8) })
    assert.same({ nil, "missing" }, { torches:split(1e300) })
    ada:give("arrow")
    assert.same({ nil, "full" }, { torches:split(1) })
    assert.same({ 8, 1 }, counts(ada))
  end)
end)

describe("merge", function()
  it("undoes a split", function()
    local part = torches:split(3)
    assert.same({ true, 3 }, { torches:merge(part) })
    assert.same({ 8 }, counts(ada))
    assert.is_false(part.exists)
  end)

  it("moves what fits", function()
    bo:give("arrow", 17)
    local first, second = unpack(bo:items())
    assert.same({ true, 3 }, { second:merge(first) })
    assert.same({ true, 0 }, { second:merge(first) })
    assert.same({ 7, 10 }, counts(bo))
  end)

  it("takes the slots of a stack that it empties", function()
    local part = torches:split(3)
    ada:equip(part)
    ada:set_quick_slot(2, part)
    torches:merge(part)
    assert.same({ { torches }, torches, 1 }, { ada:equipment(), ada:quick_bar()[2], ada:get("Glow") })
  end)

  it("refuses a stack that differs in its name, a stat or a fragment", function()
    local changes = {
      function(part)
        part:rename("Other")
      end,
      function(part)
        part:set_stat("Heat", 3)
      end,
      function(part)
        part:fragment("fuel").left = 5
      end,
    }
    for _, change in ipairs(changes) do
      local part = torches:split(1)
      change(part)
      assert.same({ nil, "different" }, { torches:merge(part) })
      ada:take(part)
    end
    assert.same({ nil, "different" }, { torches:merge(give(ada, "arrow")) })
  end)

  it("stays within one bag, and does nothing with itself", function()
    assert.same({ nil, "missing" }, { torches:merge(give(bo, torches, 2)) })
    assert.same({ true, 0 }, { torches:merge(torches) })
    assert.same({ { 6 }, { 2 } }, { counts(ada), counts(bo) })
  end)
end)

describe("giving part of a stack", function()
  it("moves it with its data, and it merges back", function()
    local part = give(bo, torches, 3)
    assert.equal(torches, give(ada, part, 1))
    assert.same({ { 6 }, { 2 } }, { counts(ada), counts(bo) })
    assert_is_a_part(part, 2)
  end)

  it("leaves the rest worn, but takes off all of a stack", function()
    ada:equip(torches)
    bo:give(torches, 7)
    assert.equal(1, ada:get("Glow"))
    bo:give(torches, 1)
    assert.same({ 0, 0, { 8 } }, { ada:get("Glow"), bo:get("Glow"), counts(bo) })
  end)

  it("is all or nothing", function()
    assert.same({ nil, "missing" }, { bo:give(torches, 9) })
    ada:give("arrow", 8)
    local arrows = give(bo, "arrow", 5)
    assert.same({ nil, "full" }, { ada:give(arrows, 3) })
    assert(ada:give(arrows, 0))
    assert(ada:give(arrows, 2))
    assert.same({ { 8, 10 }, { 3 } }, { counts(ada), counts(bo) })
  end)

  it("takes no options", function()
    assert.error_matches(function()
      bo:give(torches, 1, { level = 2 })
    end, "options must be left out")
  end)
end)

describe("dropping part of a stack", function()
  it("throws it with its data, as the pickup that is named", function()
    local pickup = ada:drop(torches, { count = 3, pickup = "sack" })
    assert.same({ { 5 }, "Old Faithful" }, { counts(ada), pickup.name })
    assert.matches("sack", pickup.definition)
    assert_is_a_part(pickup:items()[1], 3)
  end)

  it("throws the very stack if that is all of it", function()
    ada:equip(torches)
    local pickup = ada:drop(torches, { count = 8 })
    assert.same({ pickup, 0 }, { torches.holder, ada:get("Glow") })
  end)

  it("gathers a name from several stacks", function()
    bo:give("arrow", 25)
    assert.same({ nil, "missing" }, { bo:drop("arrow", { count = 26 }) })
    assert.same({ nil, "missing" }, { bo:drop(bo:items()[1], { count = 11 }) })
    assert.same({ 10, 2 }, counts(bo:drop("arrow", { count = 12 })))
    assert.same({ 8 }, counts(bo:drop("arrow", {})))
    assert.same({ 5 }, counts(bo))
  end)
end)

describe("a partial pickup", function()
  it("gives what fits, and keeps the rest and its effect for later", function()
    ada:give("arrow", 4)
    local taken = {}
    world:run(function()
      while true do
        taken[#taken + 1] = wait.event("Pickup.Taken", { entity = ada }).count
      end
    end)
    local heap = world:spawn_pickup("heap", { item = "arrow", count = 15 })
    world:step(5)
    assert.same({ 10, 9, 0 }, { ada:count("arrow"), heap:count("arrow"), ada:get("Glow") })

    ada:take("arrow", 10)
    world:step()
    assert.same({ 9, false, 100 }, { ada:count("arrow"), heap.exists, ada:get("Glow") })
    assert.same({ 6, 9 }, taken)
  end)

  it("is shared among those in reach, and returns whole once it is empty", function()
    bo.position = vec3(0, 10, 0)
    world:spawn_pickup("heap", { item = "arrow", count = 15 })
    world:step(2)
    assert.same({ 10, 5 }, { ada:count("arrow"), bo:count("arrow") })
    world:advance(5.1)
    assert.equal(20, bo:count("arrow"))
  end)
end)

describe("bad input", function()
  it("is an error for a count that is no whole number above zero", function()
    for _, count in ipairs({ -1, 0.5, 0 / 0, -math.huge, "2" }) do
      assert.is_false(pcall(torches.split, torches, count))
      assert.is_false(pcall(bo.give, bo, torches, count))
      assert.is_false(pcall(ada.drop, ada, torches, { count = count }))
    end
    assert.is_false(pcall(torches.split, torches, 0))
    assert.is_false(pcall(torches.split, torches))
    assert.is_false(pcall(torches.merge, torches, "torch"))
    assert.same({ { 8 }, {} }, { counts(ada), counts(bo) })
  end)

  it("is refused for a stack that is gone", function()
    local gone = torches:split(2)
    ada:take(gone, 2)
    local missing = { nil, "missing" }
    assert.same(missing, { gone:split(1) })
    assert.same(missing, { gone:merge(torches) })
    assert.same(missing, { torches:merge(gone) })
    assert.same(missing, { gone:set_stat("Heat", 1) })
    assert.same(missing, { gone:rename("Ghost") })
    assert.same(missing, { gone:export() })
    assert.same(missing, { bo:give(gone, 1) })
    assert.same(missing, { ada:drop(gone, { count = 1 }) })
    assert.is_nil(gone.level)
  end)

  it("loses nothing when a listener takes from a stack as it comes off", function()
    ada:equip(torches)
    world:run(function()
      wait.event("Item.Unequipped", { entity = ada })
      ada:take(torches, 1)
    end)
    assert.same({ nil, "missing" }, { bo:give(torches, 8) })
    assert.same({ { 7 }, {} }, { counts(ada), counts(bo) })
  end)
end)
