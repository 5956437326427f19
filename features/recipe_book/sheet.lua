-- Turns the rows of a sheet into recipes. A game requires its own copy of this, so the recipes are that game's.
local sheet = {}

---@param rows table[] What `data.csv` read. A recipe has as many pairs of `Ingredient N` and `Amount N` as it needs.
function sheet.define_recipes(rows)
  for _, row in ipairs(rows) do
    local ingredients, amounts = {}, {}
    local number = 1
    while row["ingredient " .. number] do
      ingredients[number] = row["ingredient " .. number]
      amounts[number] = row["amount " .. number] or 1
      number = number + 1
    end
    define.book_recipe(row.id, { makes = row.makes, count = row.count, ingredients = ingredients, amounts = amounts })
  end
end

return sheet
