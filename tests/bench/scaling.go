package main

import (
	"fmt"
	goruntime "runtime"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// population fills a world with some things, and returns its ticks.
type population struct {
	name string
	fill func(size int) work
}

func scalingRows() []row {
	idleThings := []population{
		{"entities", idle(func(w *runtime.World, at geom.Vec3) { spawnAt(w, at) })},
		{"pickups", idle(dropAt)},
		{"structures", idle(func(w *runtime.World, at geom.Vec3) { placeAt(w, at) })},
	}
	activeThings := []population{
		{"entities", func(size int) work { return walkers(newField(), size) }},
		{"pickups", respawningPickups},
		{"structures", rebuilding},
	}
	return []row{
		{
			key:      "idle",
			workload: "A tick of 100 walkers among 10,000 idle things, relative to among 1,000",
			peer:     none,
			target:   "1, to a tenth",
			measure:  func() (string, bool) { return measureScaling(idleThings, 1.1) },
		},
		{
			key:      "active",
			workload: "A tick of 10,000 active things, relative to 1,000: walking, taken and respawning, or razed and rebuilt",
			peer:     none,
			target:   "12",
			measure:  func() (string, bool) { return measureScaling(activeThings, 12) },
		},
	}
}

// measureScaling gives how much slower each population is at ten times the size, which must be at most a limit.
func measureScaling(populations []population, limit float64) (string, bool) {
	var figures []string
	met := true
	for _, p := range populations {
		ratio := growth(p.fill(1000), p.fill(10_000))
		figures = append(figures, fmt.Sprint(p.name, " ", rounded(ratio)))
		met = met && ratio <= limit
	}
	return strings.Join(figures, ", "), met
}

// growth returns the median ratio of two works, in the program's own time. They take turns of equal length, since
// a short turn would mostly fall between two collections and so pay for none.
func growth(small, large work) float64 {
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(1))
	ratios := make([]float64, 7)
	for i := range ratios {
		ratios[i] = timePerCycle(large) / timePerCycle(small)
	}
	return median(ratios)
}

// timePerCycle plays whole cycles for one turn, and returns their mean time.
func timePerCycle(w work) float64 {
	const turnLength = float64(150 * time.Millisecond)
	w(cycle) // to fill the caches
	began := cpuTime()
	done := 0.0
	for cpuTime()-began < turnLength {
		w(cycle)
		done++
	}
	return (cpuTime() - began) / done
}

// cycle is the ticks after which each of these workloads repeats itself. Each tick has an equal share.
const cycle = 12

// newField returns an empty world that has a walking pawn, a pickup and a structure to fill it with.
func newField() *runtime.World {
	f := game()
	f.Pawns[0].Components = []def.ComponentUse{{Component: "lyrebird:movement"}}
	f.Effects = []*def.Effect{
		{ID: "bench:meal", Modifiers: []def.Modifier{modifier("Stamina", def.Add, 1)}},
		{
			ID:        "bench:toil",
			Duration:  def.Infinite(),
			Period:    float64(cycle) / tickRate,
			Modifiers: []def.Modifier{modifier("Stamina", def.Add, -1)},
		},
	}
	f.Pickups = []*def.Pickup{{ID: "bench:snack", Effect: "bench:meal", Respawn: float64(cycle) / tickRate}}
	f.Structures = []*def.Structure{{
		Pawn:          def.Pawn{ID: "bench:block", Size: geom.Vec3{X: 100, Y: 100, Z: 100}},
		FreePlacement: true,
		Anchor:        true,
	}}
	w, _ := populate(f, 0)
	return w
}

// plot returns one of many places, 5 m apart in rows of 30.
func plot(i int) geom.Vec3 { return geom.Vec3{X: float64(i % 30), Y: float64(i / 30)}.Scale(500) }

func spawnAt(w *runtime.World, at geom.Vec3) def.Entity {
	return must(w.Spawn("bench:unit", def.Spawn{Position: at}))
}

func dropAt(w *runtime.World, at geom.Vec3) {
	must(w.SpawnPickup("bench:snack", def.PickupSpawn{Position: at}))
}

func placeAt(w *runtime.World, at geom.Vec3) def.Entity {
	placement, _ := build.Round(at.Add(geom.Vec3{Z: 50}), 30)
	piece, refusal, err := w.Place("bench:block", def.BuildOrder{Placement: placement})
	if refusal != "" || err != nil {
		expect(false, "the block is refused: %s %v", refusal, err)
	}
	return piece
}

// cycles returns a work that calls before and plays a tick. It wants so many events of a kind in each cycle.
func cycles(w *runtime.World, kind event.Kind, want int, before func(tick int)) work {
	tick, count := 0, 0
	return func(n int) {
		for range n {
			before(tick)
			count += step(w, kind)
			tick++
			if tick == cycle {
				if count != want {
					expect(false, "%d %v events in a cycle, and not %d", count, kind, want)
				}
				tick, count = 0, 0
			}
		}
	}
}

// walkers pace to and fro between the rows of plots, each with a periodic effect.
func walkers(w *runtime.World, size int) work {
	units := make([]def.Entity, size)
	for i := range units {
		units[i] = spawnAt(w, plot(i).Add(geom.Vec3{Y: 200}))
	}
	for tick := range cycle {
		step(w, 0)
		for i := tick; i < size; i += cycle {
			apply(w, units[i], "bench:toil")
		}
	}
	w.Events()
	return cycles(w, event.Attribute, size, func(tick int) {
		// Each walker turns twice in a cycle.
		direction := geom.Vec3{X: 1}
		if tick >= cycle/2 {
			direction.X = -1
		}
		for i := tick % (cycle / 2); i < size; i += cycle / 2 {
			check(w.Input(runtime.Command{Kind: runtime.Move, Entity: units[i], Direction: direction}))
		}
		if tick == cycle-1 && must(w.Pose(units[0])).Velocity.X == 0 {
			expect(false, "the walkers stand still")
		}
	})
}

// idle returns the population of things that do nothing, with 100 walkers among them.
func idle(put func(*runtime.World, geom.Vec3)) func(size int) work {
	return func(size int) work {
		w := newField()
		for i := range size {
			put(w, plot(i))
		}
		return walkers(w, 100)
	}
}

// respawningPickups has a pawn stand where each pickup comes back.
func respawningPickups(size int) work {
	w := newField()
	for tick := range cycle {
		for i := tick; i < size; i += cycle {
			spawnAt(w, plot(i))
			dropAt(w, plot(i))
		}
		step(w, 0)
	}
	return cycles(w, event.Pickup, size, func(int) {})
}

// rebuilding destroys each piece and places it again, once in a cycle.
func rebuilding(size int) work {
	w := newField()
	pieces := make([]def.Entity, size)
	for i := range pieces {
		pieces[i] = placeAt(w, plot(i))
	}
	return cycles(w, event.Destroy, size, func(tick int) {
		for i := tick; i < size; i += cycle {
			check(w.Destroy(pieces[i]))
			pieces[i] = placeAt(w, plot(i))
		}
	})
}
