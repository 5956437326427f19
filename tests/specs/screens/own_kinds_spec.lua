-- A feature may have had kinds of its own by these names before define had them.
local old = [[
  define.kind("screen", { fields = { width = 0, title = 0, slot = "any?", modal = "string?" } })
  define.kind("message", { fields = { fields = "string", event = 0 } })
  define.screen("wide", { width = 16, title = 3, slot = { 1 }, modal = "never" })
  define.message("hello", { fields = "green", event = 2 })
  return {}
]]
local new = [[
  define.tags({ "Event.Pick" })
  define.screen("menu", { render = function() return { type = "text", text = "Menu" } end })
  define.message("pick", { event = "Event.Pick", fields = { screen = { kind = "old:screen" } } })
  return { runtime = ">=0.1" }
]]
use_world({ features = { "old", "new" }, files = { old = { ["feature.lua"] = old }, new = { ["feature.lua"] = new } } })

it("leaves a feature its own kinds screen and message", function()
  assert.equal(16, world:definitions("old:screen")[1].width)
  assert.equal("green", world:definitions("old:message")[1].fields)
  assert.error_matches(function()
    world:join("Ada"):show("old:wide")
  end, "unknown screen")
end)

it("gives the built-in ones to a feature that names its runtime", function()
  local ada = world:join("Ada")
  ada:show("new:menu")
  assert.equal("Menu", ada:screen("new:menu").text)
  ada:send_message("new:pick", { screen = "old:wide" })
  world:step()
  assert.same({ screen = "old:wide" }, world:events("event")[1].payload)
end)

describe("a mistake in a definition", function()
  local cases = {
    { 'define.screen("s", {})', '"render" is missing' },
    { 'define.message("m", { event = "Player", fields = { n = "int" } })', 'did you mean "integer"' },
    { 'define.message("m", { event = "Player", fields = { n = "bool" } })', 'did you mean "boolean"' },
    { 'define.message("m", {})', '"event" is missing' },
    { 'define.screen("s", { slot = "middle", render = print })', 'slot: .*"middle"' },
    { 'define.screen("s", { modal = true, slot = "top", render = print })', "leave out one of modal and slot" },
    { 'define.message("m", { event = "Event.None" })', 'event: unknown tag "Event.None"' },
    { 'define.message("m", { event = "Player", fields = { n = "nubmer" } })', 'fields.n: unknown type "nubmer"' },
  }
  for _, case in ipairs(cases) do
    it("is found in " .. case[1], function()
      local _, message = world:reload("new", { ["feature.lua"] = case[1] .. ' return { runtime = "*" }' })
      assert.matches("feature.lua:1: .*" .. case[2], message)
      assert.is_nil(message:find("\n"), message)
    end)
  end
end)
