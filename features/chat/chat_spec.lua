local ada, bo

local function say(player, ...)
  for _, text in ipairs({ ... }) do
    player:click("chat", "say", text)
  end
  world:step()
end

local function lines(player)
  local texts = {}
  local log = player:screen("chat")[1]
  for _, line in ipairs(log) do
    table.insert(texts, line.text)
  end
  return texts
end

describe("chat", function()
  before_each(function()
    ada, bo = world:join("Ada"), world:join("Bo")
  end)

  it("is only a field again once nobody has spoken for a while", function()
    say(ada, "Anyone?")
    world:advance(89)
    assert.same({ "Ada: Anyone?" }, lines(bo))
    world:advance(2)
    local tree = ada:screen("chat")
    assert.same({ 1, "input", "Enter" }, { #tree, tree[1].type, tree[1].hotkey })
  end)

  it("shows a line to all, also to a latecomer after its speaker has left", function()
    say(ada, "  <b>Hello</b> ")
    assert.same({ "Ada: <b>Hello</b>" }, lines(bo))
    ada:destroy()
    assert.same({ "Ada: <b>Hello</b>" }, lines(world:join("Cy")))
  end)

  it("drops blank lines, which use up no turn", function()
    say(ada, "", "   ", "\194\160", "\227\128\128 \226\128\139", "à")
    assert.same({ "Ada: à" }, lines(bo))
  end)

  it("holds one player to a burst and then a line for each pause, and tells it", function()
    say(ada, "1", "2", "3", "too soon")
    say(bo, "4")
    world:advance(2)
    say(ada, "5", "too soon")
    assert.same({ "Ada: 1", "Ada: 2", "Ada: 3", "Bo: 4", "Ada: 5" }, lines(bo))
    local told = world:events("announce")
    assert.same({ 2, ada }, { #told, told[1].entity })
    assert.matches("too fast", told[1].message)
  end)

  it("keeps only the last lines", function()
    for number = 1, 35 do
      say(ada, tostring(number))
      world:advance(2)
    end
    local kept = lines(bo)
    assert.same({ 30, "Ada: 6", "Ada: 35" }, { #kept, kept[1], kept[30] })
  end)

  it("lets another feature filter a line", function()
    say(ada, "Drat it")
    assert.same({ "Ada: **** it" }, lines(bo))
  end)
end)

return {
  actions = {
    action.on_event("Event.Chat.Say", function(_, input)
      input.value = input.value:gsub("Drat", "****")
    end, { priority = 1 }),
  },
}
