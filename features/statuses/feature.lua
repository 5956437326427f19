define.tags({
  "Status.Asleep",
  "Status.Burning",
  "Status.Frozen",
  "Status.Stunned",
  "GameplayCue.Status.Burn",
  "GameplayCue.Status.Frozen",
  "GameplayCue.Status.Sleep",
  "GameplayCue.Status.Stun",
})

-- With a limit of one stack, a second application adds nothing but time. A short one must not end a long one.
local once = { limit = 1, refresh_duration = "longest" }

define.effect("stun", {
  name = "Stunned",
  icon = "💫",
  description = "Cannot move or act.",
  duration = { value = "seconds", default = 1 },
  grants_tags = { "Status.Stunned", "State.Helpless" },
  stacking = once,
  requires = { remove = "State.Dead" },
  cues = { "GameplayCue.Status.Stun" },
})

define.effect("sleep", {
  name = "Asleep",
  icon = "💤",
  description = "Cannot move or act, until it is hurt.",
  duration = { value = "seconds", default = 6 },
  grants_tags = { "Status.Asleep", "State.Helpless" },
  stacking = once,
  requires = { remove = "State.Dead" },
  cues = { "GameplayCue.Status.Sleep" },
})

define.effect("wake", { removes = { "Status.Asleep" } })

define.effect("burn", {
  name = "Burning",
  icon = "🔥",
  description = "Takes damage every second, and more for each stack.",
  duration = 3,
  period = 1,
  tags = { "Damage.OverTime" },
  grants_tags = { "Status.Burning" },
  modifiers = { { attribute = "Damage", add = 3 } }, -- for each stack
  -- If new stacks restarted the period, a steady flame would never get to hurt.
  stacking = { limit = 3, reset_period = false },
  requires = { ongoing = { none = "State.Invulnerable" }, remove = "State.Dead" },
  cues = { "GameplayCue.Status.Burn" },
})

define.effect("frozen", {
  name = "Frozen",
  icon = "❄️",
  description = "Cannot move or act, and cannot burn.",
  duration = { value = "seconds", default = 2 },
  grants_tags = { "Status.Frozen", "State.Helpless" },
  -- Ice cannot be topped up: it has to thaw first.
  stacking = { limit = 1, overflow = { deny = true } },
  removes = { "Status.Burning" },
  immune_to = { "Status.Burning" },
  requires = { remove = "State.Dead" },
  cues = { "GameplayCue.Status.Frozen" },
})

---@param victim lyrebird.Entity
local function wake(victim)
  if victim:has_tag("Status.Asleep") then
    victim:apply("wake")
  end
end

return {
  version = "1.0.0",
  description = "Stun, sleep, burn and frozen.",
  depends = { combat = "^1.0" },
  actions = {
    action.on_event("Event.Damage.Taken", wake, { to = "Combatant" }),
    action.add_widgets({ to = "Combatant", widgets = { { type = "effects" } } }),
    action.define_cues({
      ["GameplayCue.Status.Burn"] = { look = { icon = "🔥", color = "#ff8a2b", burst = 10 } },
      ["GameplayCue.Status.Frozen"] = { look = { icon = "❄️", color = "#9fe3ff", shape = "box", opacity = 0.4 } },
      ["GameplayCue.Status.Sleep"] = { look = { icon = "💤" } },
      ["GameplayCue.Status.Stun"] = { look = { icon = "💫" } },
    }),
  },
}
