package specgen

import "fmt"

// function is a helper in Lua, which a spec defines only if it calls it.
type function struct{ name, code string }

// functions are those that a spec may define for itself, in the order to write them.
var functions = []function{
	finding("player", "players", "name"),
	finding("named", "find", "name"),
	finding("entity", "find", "id"),
	{"turn", `-- Aims at each "yaw,pitch" for one tick.
local function turn(who, aims)
  for yaw, pitch in aims:gmatch("(%S+),(%S+)") do
    who:aim(tonumber(yaw), tonumber(pitch))
    world:step()
  end
end`},
	{"part", `-- The test is in parts, since one function holds only so many numbers.
local function part(steps)
  steps()
end`},
	summing("lost", "attribute", "attribute", "", "math.max(event.old - event.value, 0)"),
	summing("times_out_of", "attribute", "attribute", " and event.old > 0 and event.value <= 0", "1"),
	summing("casts", "ability_started", "ability", "", "1"),
	summing("dropped", "loot", "item", "", "event.count"),
	summing("metric", "record", "metric", "", "event.value"),
}

// summing returns a function that adds up an amount over the events of a kind whose field has a given name.
func summing(name, kind, field, condition, amount string) function {
	return function{name, fmt.Sprintf(`local function %s(name)
  local total = 0
  for _, event in ipairs(world:events(%q)) do
    if event.%s == name%s then
      total = total + %s
    end
  end
  return total
end`, name, kind, field, condition, amount)}
}

// finding returns a function that finds the first in one of the world's lists by a field.
func finding(name, list, field string) function {
	return function{name, fmt.Sprintf(`local function %[1]s(%[3]s)
  for _, candidate in ipairs(world:%[2]s()) do
    if candidate.%[3]s == %[3]s then
      return candidate
    end
  end
  error("none has the %[3]s " .. %[3]s, 2)
end`, name, list, field)}
}
