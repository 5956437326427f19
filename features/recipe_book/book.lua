-- The screen of recipes, and what a click on one does.
local bag = require("@screen_kit/bag")
local labels = require("@screen_kit/labels")
local reach = require("@screen_kit/reach")

local enough, too_few = "#5fd08a", "#f08a7a"

---@class recipe_book.Recipe
---@field id string
---@field makes string
---@field count integer
---@field ingredients string[]
---@field amounts? integer[]

---@param recipe recipe_book.Recipe
---@return table<string, integer> cost By item. One that is listed twice is added up.
local function cost_of(recipe)
  local amounts = recipe.amounts or {}
  local cost = {}
  for number, item in ipairs(recipe.ingredients) do
    cost[item] = (cost[item] or 0) + (amounts[number] or 1)
  end
  return cost
end

---@param hero lyrebird.Entity
---@param recipe recipe_book.Recipe
---@param items table<string, screen_kit.Label>
---@return lyrebird.ScreenNode
local function recipe_row(hero, recipe, items)
  local product = items[recipe.makes]
  local times = recipe.count > 1 and " × " .. recipe.count or ""
  local name = { type = "text", text = product.name .. times, icon = product.icon, tooltip = product.description }

  local lines = { type = "column", name }
  local has_all = true
  for item, amount in pairs(cost_of(recipe)) do
    local spare = bag.spare(hero, item)
    local text = ("%d/%d %s"):format(spare, amount, items[item].name)
    table.insert(lines, { type = "text", text = text, color = spare >= amount and enough or too_few })
    has_all = has_all and spare >= amount
  end

  return {
    type = "row",
    lines,
    {
      type = "button",
      key = recipe.id,
      text = "Craft",
      enabled = has_all, -- the server checks a click against this
      event = "Event.RecipeBook.Craft",
      payload = { recipe = recipe },
    },
  }
end

define.screen("book", {
  title = "Crafting",
  ---@param player lyrebird.Entity
  ---@param props { warning: string? }
  render = function(player, props)
    local close = { type = "button", key = "close", text = "Close", hotkey = "C", event = "Event.RecipeBook.Close" }
    local hero = reach.hero(player)
    if not hero then
      return { type = "column", { type = "text", text = "The fallen cannot craft." }, { type = "row", close } }
    end

    local items = labels.of_items()
    local list = { type = "column" }
    for _, recipe in ipairs(world:definitions("book_recipe")) do
      table.insert(list, recipe_row(hero, recipe, items))
    end
    return {
      type = "column",
      { type = "text", text = "What you wear is never used up.", style = "muted" },
      list,
      labels.warning(props.warning),
      { type = "row", close },
    }
  end,
})

local book = {}

---@param ctx lyrebird.Context
function book.open(ctx)
  local person = reach.person(ctx.owner)
  if person then
    person:show("book")
  end
end

---@param player lyrebird.Entity
function book.close(player)
  player:hide("book")
end

---@param player lyrebird.Entity
---@param click { recipe: recipe_book.Recipe }
function book.craft(player, click)
  local recipe = click.recipe
  local crafted = bag.exchange(assert(player.pawn), cost_of(recipe), recipe.makes, recipe.count)
  player:show("book", { warning = not crafted and "Your bag is full, so nothing was used up." or nil })
end

return book
