local chests = require("chests")
local spoils = require("spoils")

-- In `state`, so that the task, which a reload restarts, neither repeats a wave nor forgets a rest.
local state = define.state({ wave = 0, rest_until = 0 })

local rest = 4 -- seconds to gather the loot after a wave
local ring = 1300 -- from the centre to where goblins appear

local story = {}

local function send_wave()
  state.wave = state.wave + 1
  state.rest_until = nil
  local count = 2 + 2 * state.wave
  world:announce(("Wave %d: %d goblins"):format(state.wave, count))
  for number = 1, count do
    world:spawn("monsters:goblin", {
      name = ("Goblin %d.%d"):format(state.wave, number),
      position = vec3(ring, 0, 0):rotated(360 * math.random()),
    })
  end
  spoils.set_level(state.wave)
end

function story.tell()
  world:feature("bots").fill(world.args.bots)
  while not world.finished do
    if not state.rest_until then
      if #world:find("Monster") == 0 then
        state.rest_until = world.time + rest
        chests.spare_one()
      end
    elseif world.time >= state.rest_until then
      if state.wave < world.args.waves then
        send_wave()
      else
        world:announce("The glade is clear")
        world:record("seconds", world.time)
        world:finish()
      end
    end
    wait(0.5)
  end
end

---@param monster lyrebird.Entity
---@param death { source: lyrebird.Entity }
function story.on_monster_death(monster, death)
  world:record("kills", 1)
  world:announce((death.source.exists and death.source.name or "A fallen hero") .. " slays " .. monster.name)
end

---@param hero lyrebird.Entity
function story.on_hero_death(hero)
  world:record("deaths", 1)
  world:announce(hero.name .. " falls, and loses everything")
end

---@param hero lyrebird.Entity
---@param worn { item: lyrebird.Item }
function story.on_equipped(hero, worn)
  local item = worn.item
  world:record("upgrades", 1)
  if #item.affixes > 0 then
    world:announce(("%s now has the %s %s"):format(hero.name, table.concat(item.affixes, " "), item.name))
  end
end

return story
