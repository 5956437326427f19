-- Puts markup wherever a script's text is shown, and junk wherever its data is.
local function markup(where)
  return "<blink>" .. where .. "</blink>"
end

define.item("can", { name = markup("item") })
define.loot("cans", { entries = { { item = "can" } } })
define.pawn("wall", { look = { shape = markup("shape"), color = "url(/colour)", scale = { {} } } })
define.map("alley", {
  entities = { { pawn = "wall", name = markup("pawn"), position = vec3(500, 0, 0) } },
  look = markup("look"),
})

define.experience("graffiti", {
  title = markup("title"),
  subtitle = markup("subtitle"),
  description = markup("description"),
  icon = markup("icon"),
  loading_screen = { text = markup("loading"), color = markup("colour"), tips = 4 },
  pawn = "hero:hero",
  map = "alley",
  actions = {
    action.add_widgets({
      to = "Hero",
      widgets = {
        { type = "label", label = markup("label"), color = "url(/colour)", slot = markup("slot") },
        { type = "inventory" },
      },
    }),
  },
})

return {
  description = markup("feature"),
  author = markup("author"),
  license = markup("license"),
  homepage = markup("homepage"),
  depends = { hero = "^1.0" },
}
