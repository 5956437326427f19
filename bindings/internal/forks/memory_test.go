package forks

import (
	"fmt"
	goruntime "runtime"
	"slices"
	"strings"
	"testing"
	"weak"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

func TestASnapshotLetsGoOfItsGame(t *testing.T) {
	catalog, config := openMod(chatty, bindings.Limits{}, running(func(world func() *runtime.World) def.Body {
		return func(*def.Task) (def.Wait, error) { return def.Wait{For: def.WaitTime}, world().Record("ticks", 1) }
	}))
	game := start(catalog, config)
	step(game, 5)
	snapshot := must(game.Snapshot())
	world := weak.Make(game.World())

	goruntime.GC()
	goruntime.GC() // the first leaves what pools hold
	if world.Value() != nil {
		t.Error("the original is still in memory")
	}
	fork := start(catalog, bindings.GameConfig{Snapshot: snapshot})
	step(fork, 5)
	if fork.World().Tick() != 10 || fork.World().FaultCount() > 0 {
		t.Errorf("the copy has come to tick %d, with %d faults", fork.World().Tick(), fork.World().FaultCount())
	}
}

func liveHeap() int64 {
	goruntime.GC()
	goruntime.GC()
	var stats goruntime.MemStats
	goruntime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestSnapshotBytesErrsOnTheHighSide(t *testing.T) {
	for name, change := range map[string]string{
		"numbers": `for i = 1, 3000 do local x = i for _ = 1, 40 do x = x * 1.01 end t[i] = x end`,
		"strings": `for i = 1, 100 do t[i] = ("x"):rep(5000) .. world.tick end`,
		"tables":  `for i = 1, 1000 do t[i .. world.tick] = nil t[i] = { name = "n" .. i, at = vec3(i, 0, 0) } end`,
		"state":   `for i = 1, 1000 do state[i] = { "s" .. i .. world.tick, i / 3 } end`,
	} {
		source := `local t, state = {}, define.state({}) return { actions = { action.run(function() while true do ` +
			change + ` wait(0) end end) } }`
		game := start(openMod(source, bindings.Limits{}))
		var snapshots []*bindings.Snapshot
		for range 10 {
			step(game, 1)
			snapshots = append(snapshots, must(game.Snapshot()))
		}

		estimate := bindings.SnapshotBytes(snapshots...)
		with := liveHeap()
		clear(snapshots)
		if real := with - liveHeap(); estimate < real || estimate > 3*real {
			t.Errorf("snapshots of %s take %d bytes, and the estimate is %d", name, real, estimate)
		}
	}
}

func TestACopyCountsWhatItsScriptsHaveFilledTowardTheirMemory(t *testing.T) {
	// Only the components hold the text, in pieces that are each too small to be noticed again.
	const hoarder = `
		define.component("sack", { fields = {} })
		define.pawn("mule", { components = { "sack" } })
		return { actions = { action.run(function()
			for i = 1, 12 do world:spawn("mule"):component("sack").load = ("x"):rep(500000) .. i end
			wait(1)
			local own = {}
			for i = 1, 200 do own[i % 8] = ("y"):rep(500000) .. i wait(0) end
		end) } }`
	catalog, config := openMod(hoarder, bindings.Limits{MemoryBytes: 8 << 20})
	game := start(catalog, config)
	step(game, 30)
	fork := start(catalog, bindings.GameConfig{Snapshot: must(game.Snapshot())})
	if fork.World().FaultCount() > 0 {
		t.Fatal("the limit was met too soon")
	}
	step(fork, 240)
	if fork.World().FaultCount() == 0 {
		t.Error("the copy holds 10 MB, and has not met its limit of 8")
	}
}

func TestTogglingANativeFeatureKeepsNoOldClosures(t *testing.T) {
	var captured []weak.Pointer[[64]byte]
	native := running(func(func() *runtime.World) def.Body {
		load := new([64]byte)
		captured = append(captured, weak.Make(load))
		return func(*def.Task) (def.Wait, error) { return def.Wait{For: def.WaitTime, Seconds: float64(load[0])}, nil }
	})
	game := start(openMod("return {}", bindings.Limits{}, native))
	for i := range 100 {
		if err := game.Toggle("host", i%2 == 1); err != nil {
			t.Fatal(err)
		}
	}
	liveHeap()
	alive := slices.DeleteFunc(captured, func(p weak.Pointer[[64]byte]) bool { return p.Value() == nil })
	if len(alive) > 5 {
		t.Errorf("%d declarations are in memory", len(alive))
	}
	must(game.Snapshot())
}

func TestSnapshotBytesCountsTheVersionsThatOnlySnapshotsKeep(t *testing.T) {
	var literals, functions strings.Builder
	for i := range 300 {
		fmt.Fprintf(&literals, `define.item("i%d", { name = "Item", max_stack = %d, drop_weight = 2 })`+"\n", i, i+1)
		fmt.Fprintf(&functions, "function f%d(a, b) if a > b then return a + %d end return b end\n", i, i)
	}
	for name, source := range map[string]string{
		"nothing":   "",
		"literals":  literals.String(),
		"functions": functions.String(),
		"a loop":    `local t = {} for i = 1, 2000 do t[i] = { x = i, name = "n" .. i } end data_of_mod = t`,
		"a loop of definitions": `for i = 1, 300 do
			define.effect("e" .. i, { duration = i, period = 1, tags = {}, execute = function() end }) end`,
	} {
		catalog, config := openMod(source+" return {}", bindings.Limits{})
		game := start(catalog, config)
		var snapshots []*bindings.Snapshot
		for i := range 8 {
			if faults := game.Reload(edited(catalog, "mod", fmt.Sprintf("local _ = %d\n", i))); faults.Failed() {
				t.Fatal(faults)
			}
			snapshots = append(snapshots, must(game.Snapshot()))
		}

		estimate := bindings.SnapshotBytes(snapshots...)
		with := liveHeap()
		clear(snapshots)
		if real := with - liveHeap(); estimate < real || estimate > 4*real {
			t.Errorf("snapshots of %s take %d bytes, and the estimate is %d", name, real, estimate)
		}
		goruntime.KeepAlive(game)
	}
}

func TestEditsOfCommentsKeepNoOldCode(t *testing.T) {
	catalog, config := openMod(chatty, bindings.Limits{})
	source := strings.Repeat("do local function f(a, b) return a + b end end\n", 200)
	game := start(edited(catalog, "mod", source), config)
	reload := func(times int) int64 {
		for i := range times {
			if faults := game.Reload(edited(catalog, "mod", strings.Repeat("\n", i+1)+source)); faults.Failed() {
				t.Fatal(faults)
			}
			step(game, 1)
		}
		return liveHeap()
	}
	before := reload(2)
	if grown := reload(40) - before; grown > 1<<20 {
		t.Errorf("40 edits keep %d bytes", grown)
	}
	goruntime.KeepAlive(game)
}
