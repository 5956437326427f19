local book = require("book")

define.tags({ "InputTag.RecipeBook", "Event.RecipeBook.Craft", "Event.RecipeBook.Close" })

define.kind("book_recipe", {
  description = "Items that a hero can turn into another.",
  fields = {
    makes = "item",
    count = { type = "integer", default = 1 },
    -- Two lists and not one table of counts, because each name in an `item[]` is checked when the game loads.
    ingredients = "item[]",
    amounts = "integer[]?", -- of each ingredient, in the same order: 1 unless given
  },
})

define.ability("open", { interrupted_by = { "State.Dead" }, activate = book.open })

return {
  version = "1.0.0",
  description = "Heroes craft items from others, by recipes in a sheet.",
  runtime = ">=0.1", -- so that `define.screen` is the built-in one, whatever kinds other mods have
  depends = { hero = "^1.0", screen_kit = "^1.0" },
  actions = {
    action.grant_abilities({ to = "Hero", abilities = { { ability = "open", input = "InputTag.RecipeBook" } } }),
    action.bind_input({ to = "Hero", keys = { C = "crafting" }, tags = { crafting = "InputTag.RecipeBook" } }),
    action.on_event("Event.RecipeBook.Craft", book.craft, { to = "Player" }),
    action.on_event("Event.RecipeBook.Close", book.close, { to = "Player" }),
  },
}
