package main

import (
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	goruntime "runtime"
	"slices"
	"strings"
	"testing/fstest"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

func luaRows() []row {
	return []row{
		{
			key:      "cast",
			workload: "The same ability with a Lua body that waits once",
			peer:     none,
			target:   "200",
			measure:  measureLuaCast,
		},
		{
			key:      "lua",
			workload: "`tests/lua/speed` with every guard on, in times stock gopher-lua's time (geometric mean)",
			peer:     none,
			target:   "1",
			measure:  compareInterpreters,
		},
		{
			key:      "sparse",
			workload: "Fill, read, walk and empty a table of 10,000 scattered IDs, relative to one of as many strings",
			peer:     none,
			target:   "1, to a quarter",
			measure:  compareKeys,
		},
	}
}

func measureLuaCast() (string, bool) {
	w, operations := castInLua()
	allocated := float64(allocations(w, 10)) / float64(10*operations)
	figure := inYardsticks(w, operations)
	return fmt.Sprintf("%s, with %.1f allocations each", rounded(figure), allocated), figure <= 200
}

// casterSource declares in Lua what castInGo does in Go.
const casterSource = `
local plenty, tags = 1e15, {}
for i = 0, 999 do
  tags[i + 1] = ("Kind%d.Family%d.Tag%d"):format(i / 100, i / 10 % 10, i % 10)
end
define.tags(tags)
define.attributes("body", {
  Strength = 10, Agility = 10, Armour = 5, Speed = 600, MaxHealth = plenty,
  Health = { base = plenty, min = 0, max = "MaxHealth" }, Mana = { base = plenty, min = 0 }, Stamina = { base = plenty, min = 0 },
})
define.pawn("unit", { attributes = { "body" }, tags = { tags[8], tags[513] } })
define.ability("cast", {
  tags = { tags[301] }, grants_tags = { tags[302] }, requires = { all = { tags[8] }, none = { "Kind4", tags[902] } },
  cost = { Mana = 1 }, cooldown = 0.01,
  activate = function() wait(0.01) end,
})
define.experience("bench", {})
return { actions = { action.grant_abilities({ abilities = { "cast" } }) } }
`

// castInLua has a batch of entities cast once a tick, in which each wait and cooldown then ends.
func castInLua() (work, int) {
	files := fstest.MapFS{"bench/feature.lua": {Data: []byte(casterSource)}}
	catalog := must(bindings.Open(bindings.Config{FS: []fs.FS{files}}))
	started, faults := catalog.Start(bindings.GameConfig{Experience: "bench"})
	expect(!faults.Failed(), "%v", faults)
	w := started.World()
	units := make([]def.Entity, batch)
	for i := range units {
		units[i] = must(w.Spawn("bench:unit", def.Spawn{}))
	}
	step(w, 0)
	return ticks(w, event.AbilityEnded, func() { castAll(w, units) })
}

// interpreter compiles and runs a file in a new state, and returns what it printed.
type interpreter func(file string) string

// guarded has the default limits, but for a budget that the scripts fit in: that of loading a feature.
func guarded(file string) string {
	var printed strings.Builder
	check(bindings.RunLua(file, must(os.ReadFile(file)), bindings.Limits{CallInstructions: 50_000_000}, &printed))
	return printed.String()
}

// stock is gopher-lua as it is published.
func stock(file string) (printed string) {
	L := lua.NewState()
	defer L.Close()
	L.Register("print", func(L *lua.LState) int {
		printed += L.Get(1).String() + "\n"
		return 0
	})
	check(L.DoFile(file))
	return printed
}

func realLua(file string) string { return string(must(exec.Command("lua5.1", file).Output())) }

// bestTimes lets interpreters take turns on a script, and returns the best time of each.
func bestTimes(interpreters []interpreter, file string) []float64 {
	const rounds = 5
	want := stock(file)
	best := slices.Repeat([]float64{math.Inf(1)}, len(interpreters))
	for range rounds {
		for i, run := range interpreters {
			goruntime.GC()
			var got string
			best[i] = min(best[i], timedOnce(func() { got = run(file) }))
			expect(got == want, "%s printed %q, but %q on stock gopher-lua", file, got, want)
		}
	}
	return best
}

// compareInterpreters gives the time of each interpreter relative to the first, as a geometric mean over the scripts.
func compareInterpreters() (string, bool) {
	files := must(filepath.Glob("tests/lua/speed/*.lua"))
	expect(len(files) > 0, "there is no tests/lua/speed here; run this from the root of the repository")
	interpreters := []interpreter{stock, guarded}
	if _, err := exec.LookPath("lua5.1"); err == nil {
		interpreters = append(interpreters, realLua)
	}
	means := slices.Repeat([]float64{1}, len(interpreters))
	var each []string
	for _, file := range files {
		best := bestTimes(interpreters, file)
		for i := range interpreters {
			means[i] *= math.Pow(best[i]/best[0], 1/float64(len(files)))
		}
		each = append(each, fmt.Sprintf("%s %.2f", strings.TrimSuffix(filepath.Base(file), ".lua"), best[1]/best[0]))
	}
	peer := "is not installed"
	if len(interpreters) > 2 {
		peer = fmt.Sprintf("takes %.2f", means[2])
	}
	return fmt.Sprintf("%.2f (%s); `lua5.1` %s", means[1], strings.Join(each, ", "), peer), means[1] <= 1
}

// keyedTableSource works on a table whose keys are some expression of i.
const keyedTableSource = `
local keys, sum = {}, 0
for i = 1, 10000 do keys[i] = %s end
for _ = 1, 20 do
  local t = {}
  for i, key in ipairs(keys) do t[key] = i end
  for _, key in ipairs(keys) do sum = sum + t[key] end
  for _, value in pairs(t) do sum = sum + value end
  for _, key in ipairs(keys) do t[key] = nil end
  assert(next(t) == nil)
end
assert(sum == 20 * 10000 * 10001)
`

// compareKeys lets the two kinds take turns, and compares the best time of each.
func compareKeys() (string, bool) {
	const rounds = 7
	const id = "1000 + i * 7919 % 10007 * 997"
	best := []float64{math.Inf(1), math.Inf(1)}
	for range rounds {
		for i, key := range []string{id, "'id' .. " + id} {
			source := fmt.Appendf(nil, keyedTableSource, key)
			goruntime.GC()
			best[i] = min(best[i], timedOnce(func() {
				check(bindings.RunLua("keys.lua", source, bindings.Limits{CallInstructions: 50_000_000}, io.Discard))
			}))
		}
	}
	ratio := best[0] / best[1]
	return rounded(ratio), ratio <= 1.25
}
