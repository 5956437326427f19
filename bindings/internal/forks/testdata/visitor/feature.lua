-- A feature that comes and goes, patches another's effect, and in the end sets off too much.
define.patch("effect", "keeper:meal", {
  { path = "modifiers.1.add", set = function() return math.random(5) end },
})
define.animal("emu", { legs = 2 })

local function multiply()
  wait(0)
  world:run(multiply)
  world:run(multiply)
end

return {
  depends = { "keeper" },
  actions = {
    action.run(function()
      wait(0.4)
      multiply()
    end),
  },
}
