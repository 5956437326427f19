local state = define.state({ bags = {} })

describe("a table keyed by IDs", function()
  it("goes into state, and keeps its length and its order", function()
    state.bags = { "first", [20240131] = "sword", [1001] = "axe" }
    table.insert(state.bags, "second")
    local keys = {}
    for key in pairs(state.bags) do
      keys[#keys + 1] = key
    end
    assert.same({ 1, 2, 1001, 20240131 }, keys)
    assert.equal(2, #state.bags)
    assert.equal(20240131, table.maxn(state.bags))
  end)

  it("passes to another feature and back as an ordinary table", function()
    local back = world:feature("bank").desk.echo({ [20240131] = "sword" })
    assert.same({ [20240131] = "sword" }, back)
    assert.equal(0, #back)
    assert.is_table(setmetatable(back, {}))
  end)
end)
