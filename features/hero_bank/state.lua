return define.state({
  status = {}, -- by player: "waiting" for a hero, "carrying" its gear, or "failed" if that could not be given
  stale = {}, -- what held loose items when a save was loaded
  has_banked = false, -- until then, no profile has anything of this world's
})
