describe("a banner", function()
  it("snaps to a wall, and falls with it", function()
    local foundation = assert(world:place("building:foundation", { position = vec3(0, 0, 10) }))
    local wall = assert(world:place("building:wall", { host = foundation, socket = "Wall_North" }))
    local hero = world:spawn("hero:hero", { position = vec3(400, 90, 0), yaw = 180 })
    hero:give("building:wood")
    for _, key in ipairs({ "8", "MouseLeft" }) do
      hero:key_down(key)
      world:step(3)
    end
    local banner = world:find("Structure")[3]
    assert.equal("banner:banner", banner.definition)
    assert.equal(vec3(165, 90, 210), banner.position)
    assert.equal(0, hero:count("building:wood"))
    wall:destroy()
    assert.is_false(banner.exists)
  end)
end)
