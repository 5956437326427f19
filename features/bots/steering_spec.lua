local steering = require("steering")

describe("steering, which mods may require,", function()
  local ahead = vec3(1, 0, 0)

  it("goes straight where the way is clear", function()
    assert.same({ ahead, false }, { steering.around_boxes(vec3(), ahead, 1000, 1) })
  end)

  it("turns from a box to the side that it is given", function()
    world:add_box({ position = vec3(200, 0, 100), size = vec3(100, 100, 200) })
    assert.same({ ahead:rotated(40), true }, { steering.around_boxes(vec3(), ahead, 1000, 1) })
    assert.same({ ahead:rotated(-40), true }, { steering.around_boxes(vec3(), ahead, 1000, -1) })
  end)
end)
