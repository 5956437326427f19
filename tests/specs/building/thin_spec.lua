define.structure_types({ "Sign" })
define.map("yard", { boxes = { { position = vec3(0, 0, 150), size = vec3(100, 1000, 300) } } })
define.experience("yard", { map = "yard" })
define.structure("slab", { size = vec3(300, 300, 20), free_placement = true, floating = true })
define.structure("panel", { size = vec3(10, 200, 200), free_placement = true })
define.structure("sign", { type = "Sign", size = vec3(4, 50, 50) })
define.structure("block", {
  size = vec3(200, 200, 200),
  free_placement = true,
  sockets = { Sign_1 = { position = vec3(98, 0, 0) } },
})
use_world({ experience = "yard" })

local function try(structure, x, y, z)
  local piece, refusal = world:place(structure, { position = vec3(x, y, z) })
  return refusal or piece
end

describe("a thin piece", function()
  it("cannot hide in the skin of a map's box", function()
    assert.equal("overlap", try("slab", 0, 0, 10))
    assert.equal("overlap", try("slab", 0, 0, 290))
    assert.equal("overlap", try("panel", 45, 0, 100))
  end)

  it("may touch one, or be half sunk in it", function()
    assert.is_true(try("panel", 50, 0, 100).exists)
    assert.is_true(try("slab", -200, 0, 10).exists)
  end)

  it("cannot be put in another building's piece", function()
    assert.is_true(try("block", 1000, 0, 100).exists)
    assert.equal("overlap", try("slab", 1000, 0, 10))
  end)

  it("may be built over", function()
    assert.is_true(try("slab", 2000, 0, 10).exists)
    assert.is_true(try("block", 2000, 0, 100).exists)
  end)

  it("may be set into its own host by a socket", function()
    assert.is_true(world:place("sign", { host = try("block", 1000, 0, 100), socket = "Sign_1" }).exists)
  end)
end)
