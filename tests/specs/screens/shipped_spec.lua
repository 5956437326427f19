-- A mod written for release 0.1.0 may have kinds by the names that the shipped screens use, or by the likeliest ones.
local old = [[
  define.kind("screen", { fields = { width = 0 } })
  define.kind("recipe", { fields = { seconds = 0 } })
  define.screen("wide", { width = 16 })
  define.recipe("soup", { seconds = 5 })
  return {}
]]

for _, game in ipairs({ "arena", "homestead", "hunt", "raid" }) do
  describe("the " .. game, function()
    use_world({ experience = game .. ":" .. game, features = { "old" }, files = { old = { ["feature.lua"] = old } } })

    it("has its screens beside a mod's own kind screen", function()
      assert.equal("input", world:join("Ada"):screen("chat:chat")[1].type)
      assert.equal(16, world:definitions("old:screen")[1].width)
      assert.equal(1, #world:definitions("recipe"))
    end)
  end)
end
