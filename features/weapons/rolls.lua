-- What any weapon may roll on top of its base. An affix's stats are added to the weapon's.
return {
  rarities = {
    { name = "Common", weight = 60, color = "#c8c8c8" },
    { name = "Magic", weight = 30, affixes = 1, color = "#5f8dff" },
    { name = "Rare", weight = 10, affixes = 2, color = "#f2d24b" },
    { name = "Heroic", weight = 10, affixes = 3, color = "#ff8a3d", min_level = 3 },
  },
  affixes = {
    { name = "Keen", group = "edge", weight = 3, stats = { power = { 2, 5 } } },
    { name = "Cruel", group = "edge", rarities = { "Rare" }, stats = { power = { 8, 12 } } },
    -- These are named after attributes, so they change the wielder with no code at all.
    { name = "Fleet", weight = 2, stats = { Speed = { 30, 60 } } },
    { name = "Stout", weight = 2, stats = { MaxHealth = { 10, 25 } } },
    -- A curve gives a number by the weapon's level: this adds 6 at level 2, and 22 from level 10.
    {
      name = "Savage",
      group = "edge",
      weight = 4,
      min_level = 2,
      stats = { power = { curve = { { 2, 6 }, { 10, 22 } } } },
    },
  },
}
