local source = [[
  local icon = data.asset("./art//icon.png")
  local state = define.state({ starts = 0 })
  local function count_starts()
    state.starts = state.starts + 1
    wait(100)
  end
  return {
    depends = { foley = "*" },
    actions = { action.run(count_starts) },
    exports = {
      names = function() return icon, data.asset("art/icon.png") end,
      late = function() return data.asset("spare.png") end,
      growl = require("@foley/sounds").growl,
      ogre = data.asset("@foley/ogre.GLB"),
      starts = function() return state.starts end,
    },
  }
]]
use_world({
  features = { "studio" },
  files = {
    studio = { ["feature.lua"] = source, ["art/icon.png"] = "\137PNG one", ["spare.png"] = "\137PNG" },
    foley = {
      ["feature.lua"] = "return {}",
      ["sounds.lua"] = 'return { growl = data.asset("growl.ogg") }',
      ["growl.ogg"] = "OggS",
      ["ogre.GLB"] = "glTF",
    },
  },
})

describe("data.asset", function()
  it("gives the feature and the cleaned path, and the same again in play", function()
    assert.same({ "asset:studio/art/icon.png", "asset:studio/art/icon.png" }, { world:feature("studio").names() })
  end)

  it("names a dependency's file as that feature's", function()
    assert.equal("asset:foley/growl.ogg", world:feature("studio").growl)
    assert.equal("asset:foley/ogre.GLB", world:feature("studio").ogre)
  end)

  it("says where to name a file that is first asked for in play", function()
    assert.error_matches(function()
      world:feature("studio").late()
    end, "at the top of the file")
  end)

  it("restarts nothing when the file is saved", function()
    world:step(1)
    assert(world:reload("studio", { ["art/icon.png"] = "\137PNG two" }))
    world:step(1)
    assert.equal(1, world:feature("studio").starts())
    assert.equal("art/icon.png changed", world:events("reload")[1].message)
  end)

  it("refuses the loss of the file, and the game keeps what it had", function()
    local _, fault = world:reload("studio", { ["art/icon.png"] = false })
    assert.matches('feature.lua:1: .*there is no file "art/icon.png"', fault)
    assert.equal("asset:studio/art/icon.png", (world:feature("studio").names()))
  end)

  it("takes 8 MB, and not a byte more", function()
    local largest = string.rep("x", 8 * 1024 * 1024)
    assert(world:reload("studio", { ["art/icon.png"] = largest }))
    local _, fault = world:reload("studio", { ["art/icon.png"] = largest .. "x" })
    assert.matches("feature.lua:1: .*over the limit of 8 MB", fault)
  end)

  it("is not read as a sheet", function()
    local _, fault = world:reload("studio", { ["feature.lua"] = 'data.csv("spare.png")' })
    assert.matches("there is no sheet", fault)
  end)
end)
