local words = require("words")

define.tags({ "Keeper" })
define.pawn("keeper", { tags = { "Keeper" } })

for _, name in ipairs(words.screens) do
  define.screen(name, {
    render = function(_, props)
      return { type = "text", text = words.greeting .. (props.name or "") }
    end,
  })
end

---@return false
local function nothing()
  return false
end
define.screen("clock", { slot = "top", render = nothing })
define.screen("till", { modal = true, render = nothing })

return {
  actions = {
    action.show_screens({ screens = { "clock" } }),
    action.show_screens({ to = "Keeper", screens = { "till" } }),
  },
}
