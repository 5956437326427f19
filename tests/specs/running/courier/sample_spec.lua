-- The sample is never written again: every later release must import it whole.
it("imports an export of version 1", function()
  local hero = world:spawn("hero")
  assert(hero:import(world:feature("courier").sample))
  assert.same({ 88, 6, 7, 2.5 }, { hero:get("Health"), hero:get("Power"), hero:count("coin"), (hero:cooldown("dash")) })

  local ring = hero:quick_bar()[2]
  assert.same({ "Band", "right", 4, "Rare" }, { ring.name, ring.slot, ring.level, ring.rarity })
  assert.same({ { "Keen" }, { Power = 5, Luck = 2 }, 3 }, { ring.affixes, ring.stats, ring:fragment("wear").left })

  local daze, burn = hero:effects({ effect = "daze" })[1], hero:effects({ effect = "burn" })[1]
  assert.same({ 2, 3.5, 2, 3 }, { daze.remaining, burn.remaining, burn.stacks, burn.level })
  assert.same({ vec3(1, 2, 3), true }, { burn.data.at, burn.data[7] })
  world:advance(0.5)
  assert.equal(76, hero:get("Health"))
end)
