-- The tests add poster.png and bell.wav. What is forged names a path of the test's own server.
local poster = data.asset("poster.png")
local bell = data.asset("bell.wav")

define.tags({ "GameplayCue.Bell", "GameplayCue.Hum", "GameplayCue.Forged" })

define.item("print", { name = "Print", fragments = { icon = poster } })
define.item("forgery", {
  name = "Forgery",
  fragments = { icon = "/forged.png", stats = { rarities = { { name = "Fake", color = "url(/forged.png)" } } } },
})
define.effect("hum", { duration = "infinite", cues = { "GameplayCue.Hum" } })

define.map("gallery", {
  spawn_points = { vec3(0, 0, 0) },
  boxes = {
    { position = vec3(900, 0, 200), size = vec3(40, 800, 400), look = { texture = poster } },
    { position = vec3(600, 600, 50), size = vec3(100, 100, 100), look = { texture = "/forged.png", color = "url(/forged.png)" } },
  },
})

define.experience("gallery", {
  icon = poster,
  loading_screen = { background = "url(/forged.png)", color = "image-set('/forged.png' 1x)" },
  pawn = "hero:hero",
  map = "gallery",
  actions = {
    action.add_widgets({ to = "Hero", widgets = { { type = "inventory", color = "url(/forged.png)" } } }),
    action.define_cues({
      ["GameplayCue.Bell"] = { look = { sound = bell, volume = 0.5 } },
      ["GameplayCue.Hum"] = { look = { sound = bell, loop = true } },
      ["GameplayCue.Forged"] = { look = { sound = "/forged.wav" } },
    }),
  },
})

return { depends = { hero = "^1.0" } }
