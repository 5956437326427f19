-- Words and icons for items that nobody holds yet, such as wares and ingredients.
local labels = {}

---@class screen_kit.Label
---@field name string
---@field icon? string|table
---@field description? string

---It copies every item's definition, so call it once in a `render`, and not for each row.
---@return table<string, screen_kit.Label> labels By the item's ID.
function labels.of_items()
  local by_id = {}
  for _, item in ipairs(world:definitions("item")) do
    local icon = item.fragments and item.fragments.icon
    by_id[item.id] = { name = item.name or item.id, icon = icon, description = item.description }
  end
  return by_id
end

---@param text? string Why the last click did nothing.
---@return lyrebird.ScreenNode|false node False, which a container skips, if there is no text.
function labels.warning(text)
  return text ~= nil and { type = "text", key = "warning", text = text, color = "#f0b84f" }
end

return labels
