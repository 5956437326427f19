package main

import (
	_ "embed"
	"fmt"
	"io/fs"
	goruntime "runtime"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
)

//go:embed testdata/herd.lua
var herd []byte

func snapshotRows() []row {
	return []row{
		{
			key:      "snapshot",
			workload: "A snapshot of the arena after each tick, and a game started from one, in ticks of the arena",
			peer:     none,
			target:   "20; 100",
			measure:  measureSnapshot,
		},
		{
			key:      "snapshot-cold",
			workload: "A snapshot of the arena two seconds after the last, and a copy's first, in ticks of the arena",
			peer:     none,
			target:   "20; –",
			measure:  measureColdSnapshot,
		},
		{
			key:      "copy-growth",
			workload: "A snapshot and a start for 10,000 entities with casts in mid-wait, relative to 1,000",
			peer:     none,
			target:   "10, to a fifth",
			measure:  measureSnapshotGrowth,
		},
	}
}

// arenaWithPlayer is the arena with its four bots, and a player who turns in every tick, as a mouse does.
type arenaWithPlayer struct{ *bindings.Game }

func startArena(c *bindings.Catalog, config bindings.GameConfig) arenaWithPlayer {
	config.Experience = "arena"
	config.Seed = 1
	game, faults := c.Start(config)
	expect(len(faults) == 0, "%v", faults)
	game.World().Submit(runtime.Command{Kind: runtime.Join, Name: "Ada"})
	game.World().Flush()
	return arenaWithPlayer{game}
}

func (a arenaWithPlayer) play(ticks int) {
	w := a.World()
	player := w.Players()[4]
	for range ticks {
		w.Submit(runtime.Command{Kind: runtime.Aim, Entity: player, Yaw: w.Time()})
		step(w, 0)
	}
}

// measureSnapshot plays ten minutes. In each 20 s of them it times the ticks, then snapshots, and then starts.
func measureSnapshot() (string, bool) {
	const (
		rounds    = 30
		ticks     = 1000
		snapshots = 200
		starts    = 20
	)
	catalog := openMods()
	arena := startArena(catalog, bindings.GameConfig{})

	var taking, starting []float64
	for range rounds {
		tick := timed(arena.play, ticks) / ticks

		var snapshot *bindings.Snapshot
		total := 0.0
		for range snapshots {
			arena.play(1)
			total += timedOnce(func() { snapshot = must(arena.Snapshot()) })
		}
		taking = append(taking, total/snapshots/tick)
		starting = append(starting, timed(startFrom(catalog, snapshot), starts)/starts/tick)
		expectExact(catalog, snapshot, arena.Game)
	}
	return rounded(median(taking)) + "; " + rounded(median(starting)), median(taking) <= 20 && median(starting) <= 100
}

// measureColdSnapshot takes snapshots as a host does for undo, and for rollback.
func measureColdSnapshot() (string, bool) {
	const (
		rounds    = 15
		snapshots = 100 // as many as share a base, so that each round pays for one
		copies    = 10
		apart     = 2 * tickRate
	)
	catalog := openMods()
	arena := startArena(catalog, bindings.GameConfig{})

	var later, first []float64
	for range rounds {
		var snapshot *bindings.Snapshot
		var playing, taking, takingFirst float64
		for range snapshots {
			playing += timed(arena.play, apart)
			taking += timedOnce(func() { snapshot = must(arena.Snapshot()) })
		}
		for range copies {
			copied, _ := catalog.Start(bindings.GameConfig{Snapshot: snapshot})
			takingFirst += timedOnce(func() { must(copied.Snapshot()) })
		}

		tick := playing / snapshots / apart
		later = append(later, taking/snapshots/tick)
		first = append(first, takingFirst/copies/tick)
		expectExact(catalog, snapshot, arena.Game)
	}
	return rounded(median(later)) + "; " + rounded(median(first)), median(later) <= 20
}

func startFrom(c *bindings.Catalog, snapshot *bindings.Snapshot) work {
	return func(n int) {
		for range n {
			if game, faults := c.Start(bindings.GameConfig{Snapshot: snapshot}); game == nil {
				expect(false, "%v", faults)
			}
		}
	}
}

// expectExact checks that a snapshot which has just been taken is of the whole game.
func expectExact(c *bindings.Catalog, snapshot *bindings.Snapshot, original *bindings.Game) {
	copied, _ := c.Start(bindings.GameConfig{Snapshot: snapshot})
	expect(must(copied.World().Checksum()) == must(original.World().Checksum()), "the copy differs")
}

func measureSnapshotGrowth() (string, bool) {
	files := fstest.MapFS{"herd/feature.lua": {Data: herd}}
	catalog := must(bindings.Open(bindings.Config{FS: []fs.FS{files}}))
	takeSmall, startSmall := copyHerd(catalog, 1000)
	takeLarge, startLarge := copyHerd(catalog, 10_000)

	taking := tenfoldGrowth(takeSmall, takeLarge)
	starting := tenfoldGrowth(startSmall, startLarge)
	return rounded(taking) + "; " + rounded(starting), max(taking, starting) <= 12
}

// copying makes one copy of a herd, and returns the program's time that this took.
type copying func() float64

// tenfoldGrowth returns the ratio of two ways of copying, of which the second is for ten times as many entities. Each turn
// copies as many entities in either, and all turns count, so that both pay alike for the collector.
func tenfoldGrowth(small, large copying) float64 {
	const turns, largeCopies = 4, 12
	defer goruntime.GOMAXPROCS(goruntime.GOMAXPROCS(1))
	var onSmall, onLarge float64
	for range turns {
		for range 10 * largeCopies {
			onSmall += small()
		}
		for range largeCopies {
			onLarge += large()
		}
	}
	return 10 * onLarge / onSmall
}

// copyHerd returns how to take a snapshot of a herd of a size, and how to start from one.
func copyHerd(c *bindings.Catalog, size int) (take, start copying) {
	game, faults := c.Start(bindings.GameConfig{Experience: "herd", Args: map[string]string{"size": fmt.Sprint(size)}})
	expect(len(faults) == 0, "%v", faults)
	// Every beast changes within two seconds, so a snapshot after those is the dearest that there can be.
	changeAll := func() {
		for range 2 * tickRate {
			step(game.World(), 0)
		}
	}
	changeAll()
	expect(len(game.World().Find(nil)) > size, "the herd is too small")
	snapshot := must(game.Snapshot())
	expectExact(c, snapshot, game)

	take = func() float64 {
		changeAll()
		began := cpuTime()
		snapshot = must(game.Snapshot())
		return cpuTime() - began
	}
	start = func() float64 {
		began := cpuTime()
		startFrom(c, snapshot)(1)
		return cpuTime() - began
	}
	return take, start
}
