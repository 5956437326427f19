-- Turns the rows of a sheet into recipes. A game requires its own copy of this, so the recipes are that game's.
local sheet = {}

local most_ingredients = 9

---@param rows table[] What `data.csv` read, with columns from `Ingredient 1` and `Amount 1` on.
function sheet.define_recipes(rows)
  for place, row in ipairs(rows) do
    -- Level 2 blames the line that has read the sheet, which names its file.
    if row.id == nil then
      error(('recipe number %d of the sheet has nothing in the column "ID"'):format(place), 2)
    end

    local ingredients, amounts = {}, {}
    for number = 1, most_ingredients do
      local ingredient = row["ingredient " .. number] -- nil for an empty cell
      if ingredient then
        table.insert(ingredients, ingredient)
        table.insert(amounts, row["amount " .. number] or 1)
      end
    end
    -- Otherwise a misspelt heading would make everything free.
    if #ingredients == 0 then
      error(('the recipe %s has nothing in a column such as "Ingredient 1"'):format(tostring(row.id)), 2)
    end
    define.book_recipe(row.id, { makes = row.makes, count = row.count, ingredients = ingredients, amounts = amounts })
  end
end

return sheet
