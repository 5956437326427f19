local ore = define.item("ore", { name = "Ore", max_stack = 10 })
local coal = define.item("coal", { name = "Coal", max_stack = 10 })
local nail = define.item("nail", { name = "Nail", max_stack = 10 })
define.pawn("pauper", { based_on = "hero:hero", components = { ["lyrebird:inventory"] = { capacity = 2 } } })

require("sheet").define_recipes({
  { id = "nails", makes = nail, count = 4, ["ingredient 1"] = ore, ["amount 1"] = 2, ["ingredient 3"] = coal },
})
local twice = define.book_recipe("twice", { makes = coal, ingredients = { ore, ore } })

describe("the recipe book", function()
  local ada, hero, nails

  local function craft(...)
    for _, key in ipairs({ ... }) do
      ada:click("book", key)
    end
    world:step()
  end

  local function counts()
    return { hero:count(ore), hero:count(coal), hero:count(nail) }
  end

  before_each(function()
    nails = world:definitions("book_recipe")[1].id
    ada = world:join("Ada")
    hero = ada:spawn("pauper")
    ada:key_down("C")
    world:step()
  end)

  it("shows what the hero has and lacks", function()
    hero:give(ore, 3)
    local row = ada:screen("book")[2][1]
    local lines, button = row[1], row[2]
    assert.same({ "Nail × 4", "3/2 Ore", "0/1 Coal" }, { lines[1].text, lines[2].text, lines[3].text })
    assert.not_equal(lines[2].color, lines[3].color)
    assert.is_false(button.enabled)
  end)

  it("crafts while the ingredients last", function()
    hero:give(ore, 5)
    hero:give(coal, 1)
    craft(nails, nails)
    assert.same({ 3, 0, 4 }, counts())
  end)

  it("adds up an ingredient that is listed twice", function()
    hero:give(ore, 3)
    craft(twice, twice)
    assert.same({ 1, 1, 0 }, counts())
  end)

  it("uses nothing up when the bag is full, and says so", function()
    hero:give(ore, 5)
    hero:give(coal, 2)
    craft(nails)
    assert.same({ 5, 2, 0 }, counts())
    assert.matches("bag is full", ada:screen("book")[3].text)
  end)

  it("crafts nothing for the dead, who can still close it", function()
    hero:give(ore, 2)
    world:feature("combat").deal_damage(hero, 1000)
    craft(twice, "close")
    assert.same({ 2, 0, 0 }, counts())
    assert.same({}, ada:screens())
  end)
end)
