local ownership = require("ownership")
local tuning = require("tuning")

define.tags({
  "Ability.Build",
  "Event.Build",
  "InputTag.Build.Cancel",
  "InputTag.Build.Confirm",
  "State.Building",
})

---The next preview lands on or behind the piece that was just placed, so a double click would build there unasked.
---@param hero lyrebird.Entity
---@param last { time: number, forward: lyrebird.vec3 } When it last built, and where it aimed then.
---@return boolean
local function is_double_click(hero, last)
  local soon = world.time - last.time < tuning.double_click.seconds
  local same_aim = hero.forward:dot(last.forward) > math.cos(math.rad(tuning.double_click.degrees))
  return soon and same_aim
end

define.ability("build", {
  tags = { "Ability.Build" },
  trigger = { event = "Event.Build" },
  retrigger = true, -- choosing another piece replaces the preview
  grants_tags = { "State.Building" },
  -- E and the left button have other work to do while a preview is up.
  blocks = { any = { "Ability.Attack", "Ability.Interact" } },
  -- Sleep and stun grant State.Helpless, so this feature need not know of them.
  interrupted_by = { "State.Dead", "State.Helpless" },
  activate = function(ctx)
    local hero, structure = ctx.owner, ctx.payload.structure
    -- A person aims with the crosshair. A bot has no screen, and aims with its eye.
    local options = { range = tuning.build_range, from = hero.account and "crosshair" or "eye" }
    local last
    while true do
      local placement = wait.placement(structure, options)
      if not placement then
        return
      end
      if not (last and is_double_click(hero, last)) then
        last = { time = world.time, forward = hero.forward }
        placement.owner = ownership.of(hero)
        world:place(structure, placement) -- checks it again, and takes the cost
      end
    end
  end,
})

define.ability("confirm", {
  requires = "State.Building",
  activate = function(ctx)
    ctx.owner:confirm_target()
  end,
})

define.ability("cancel", {
  requires = "State.Building",
  activate = function(ctx)
    ctx.owner:cancel_target()
  end,
})
