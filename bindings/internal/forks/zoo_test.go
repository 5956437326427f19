package forks

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// laps is the Data of a Go body.
type laps struct{ times []float64 }

func (l *laps) Copy() any { return &laps{times: append([]float64{}, l.times...)} }

// clockmaker is a native feature whose callbacks and exports reach their world.
func clockmaker(world func() *runtime.World) bindings.NativeFeature {
	run := func(task *def.Task) (def.Wait, error) {
		if task.Data == nil {
			task.Data = &laps{}
		}
		l := task.Data.(*laps)
		l.times = append(l.times, world().Time())
		return def.Wait{For: def.WaitTime, Seconds: 0.1}, world().Record("laps", float64(len(l.times)))
	}
	return bindings.NativeFeature{
		Feature: def.Feature{Manifest: def.Manifest{ID: "clockmaker"}, Actions: []def.Action{&def.Run{Body: run}}},
		Exports: map[string]any{"roll": func() int { return int(world().Random("clockmaker").Uint64() % 1000) }},
	}
}

func TestForksOfEveryKindOfStateGoOnAlike(t *testing.T) {
	config := bindings.Config{Dirs: []string{"testdata"}, Native: []bindings.Native{clockmaker}}
	config.Limits.CallInstructions = 100_000
	config.Limits.TickInstructions = 1_000_000
	catalog := must(bindings.Open(config))
	reload := reloading(
		catalog,
		edited(catalog, "zoo", "local _ = 1\n"),
		edited(catalog, "zoo", "\n\n"),
		edited(catalog, "keeper", "local _ = 2\n"),
		edited(catalog, "keeper", "\n"),
		edited(catalog, "visitor", "\n"),
	)
	eval := evaluating(
		`seen = seen or {} seen[#seen + 1] = tostring(seen) return #seen, seen[1]`,
		`world:run(function() wait(0.2) print("from the console") end)`,
		`world:run(function() world:deactivate_feature("visitor") end)`,
		`world:run(function() world:activate_feature("visitor") end)`,
		`world:run(function() print(wait.trials({ 1 }, math.random)[1]) end)`,
	)
	evalInside := evaluatingIn("zoo",
		`typed = { typed, function() return state end } return typed, #state.log`,
		`world:run(function() wait(0.2) print({ typed, #state.log }) end)`,
	)
	toggle := toggling("visitor", "clockmaker")

	var stories strings.Builder
	eachSeed(t, 3, func(t *testing.T, seed uint64, random *rand.Rand) {
		p := plot{
			catalog:   catalog,
			config:    bindings.GameConfig{Experience: "zoo", Seed: seed, With: []string{"clockmaker", "visitor"}},
			moves:     draw(random, 15, stepping(1), stepping(12)),
			vandalism: draw(random, 6, stepping(9), stepping(9), reload, toggle, eval, evalInside),
		}
		p.moves = append(p.moves, draw(random, 45, stepping(1), stepping(12), stepping(12), reload, toggle, eval, evalInside)...)
		stories.WriteString(strings.Join(p.check(t, random, 5), ""))
	})

	// An exhibit that has broken would print nothing, in every fork alike.
	source := string(catalog.Folders()["zoo"].Files["feature.lua"])
	for _, rest := range strings.Split(source, "\nexhibit(\"")[1:] {
		name, _, _ := strings.Cut(rest, `"`)
		if strings.Count(stories.String(), "message="+name+":") < 5 {
			t.Errorf("the exhibit %q has hardly printed", name)
		}
	}
	for _, want := range []string{"old code", "switched off until zoo reloads", "switched off until visitor reloads", "laps"} {
		if !strings.Contains(stories.String(), want) {
			t.Errorf("no story has %q", want)
		}
	}
}
