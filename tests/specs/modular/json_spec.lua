local source = [[
  local map = data.json("map.tmj")
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  return { exports = { map = function() return map, keys end } }
]]
local json =
  '\239\187\191{\r\n"z": [1, null, 2684354563], "gone": null, "a": { "1": "\\u00e9", "on": false }, "m": []\r\n}'
use_world({ features = { "level" }, files = { level = { ["feature.lua"] = source, ["map.tmj"] = json } } })

local function save(text)
  return world:reload("level", { ["map.tmj"] = text })
end

describe("data.json", function()
  it("gives tables, with their keys in the order of the file", function()
    local map, keys = world:feature("level").map()
    assert.same({ z = { 1, false, 2684354563 }, a = { ["1"] = "é", on = false }, m = {} }, map)
    assert.same({ "z", "a", "m" }, keys)
  end)

  it("reloads the feature when the file is saved", function()
    assert(save('{ "width": 3 }'))
    assert.same({ width = 3 }, (world:feature("level").map()))
  end)

  it("names the file, the line and the cure of a fault, and the game keeps what it had", function()
    assert.matches("map.tmj:2: .*remove the comma", select(2, save('{\n"width": 3,\n}')))
    assert.equal(1, world:feature("level").map().z[1])
  end)

  for call, says in pairs({
    ['data.json("mop.tmj")'] = 'did you mean "map.tmj"',
    ['data.json("map.tmx")'] = "save it as JSON",
    ['data.json("../other/map.json")'] = "outside",
    ['data.csv("map.tmj")'] = "data.json",
  }) do
    it("refuses " .. call, function()
      assert.matches("feature.lua:1: .*" .. says, select(2, world:reload("level", { ["feature.lua"] = call })))
    end)
  end

  it("works only while the file loads", function()
    assert.error_matches(function()
      data.json("map.tmj")
    end, "only while the file loads")
  end)
end)
