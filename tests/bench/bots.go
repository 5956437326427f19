package main

import (
	_ "embed"
	"fmt"
	"io/fs"
	goruntime "runtime"
	"slices"
	"testing/fstest"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/event"
)

//go:embed testdata/battle.lua
var battle []byte

const botCount = 1000

func botRows() []row {
	return []row{{
		key:      "bots",
		workload: "A tick of 1,000 bots that fight with the shipped Lua, on one core, as a share of 16.7 ms",
		peer:     none,
		target:   "99th percentile under 100%",
		measure:  measureBots,
	}}
}

func measureBots() (string, bool) {
	const budget = float64(time.Second) / tickRate
	times := fightTicks()
	total := 0.0
	for _, t := range times {
		total += t
	}
	slices.Sort(times)
	mean := total / float64(len(times)) / budget
	slow := times[len(times)*99/100] / budget
	return fmt.Sprintf("mean %.0f%%, 99th percentile %.0f%%", 100*mean, 100*slow), slow < 1
}

func startBattle() *runtime.World {
	files := fstest.MapFS{"battle/feature.lua": {Data: battle}}
	catalog := must(bindings.Open(bindings.Config{BuiltIn: features.FS, FS: []fs.FS{files}}))
	g, faults := catalog.Start(bindings.GameConfig{Experience: "battle", Seed: 1})
	expect(len(faults) == 0, "%v", faults)
	expect(len(g.World().Players()) == botCount, "%d bots have joined", len(g.World().Players()))
	return g.World()
}

// fightTicks returns the nanoseconds of each tick in 20 s of the battle, after 5 s in which the bots close in.
// Ticks follow with no pause, so all that the collector does falls within them.
func fightTicks() []float64 {
	const warmUp, seconds = 5, 20
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(1))
	w := startBattle()
	for range warmUp * tickRate {
		step(w, 0)
	}
	var casts, hits, deaths int
	times := make([]float64, seconds*tickRate)
	for i := range times {
		began := cpuTime()
		w.Step()
		for _, e := range w.Events() {
			switch {
			case e.Kind == event.AbilityEnded:
				casts++
			case e.Kind == event.Message && e.Name == "Event.Damage.Taken":
				hits++
			case e.Kind == event.Message && e.Name == "Event.Death":
				deaths++
			}
		}
		times[i] = cpuTime() - began
	}
	expect(w.FaultCount() == 0, "%d faults", w.FaultCount())
	expect(casts > 5*botCount && hits > 3*botCount && deaths > botCount/2, "only %d casts, %d hits and %d deaths", casts, hits, deaths)
	return times
}
