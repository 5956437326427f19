package main

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// edit changes a field that is 1 in a file.
type edit struct {
	file, field string
	// read returns the field's value as a beast of mod100 shows it.
	read func(*runtime.World, def.Entity) float64
}

func (e edit) row(key, text string) row {
	return row{key: key, workload: text, peer: none, target: "live in 150 ms, held under 16.7 ms", measure: e.measure}
}

func cooldownOf(ability string) func(*runtime.World, def.Entity) float64 {
	return func(w *runtime.World, beast def.Entity) float64 {
		must(w.Activate(beast, ability, nil))
		seconds, _, err := w.Cooldown(beast, ability)
		check(err)
		return seconds
	}
}

func bonusOfRest(w *runtime.World, beast def.Entity) float64 {
	const base, frenzy = 10, 1.2
	return must(w.Explain(beast, "Might")).Current/frenzy - base
}

func luck(w *runtime.World, beast def.Entity) float64 { return must(w.Explain(beast, "Luck")).Current }

// measure makes the edit again and again, while the world runs at its real pace. It times the
// write to the Reload event, and the world's commands in the tick that had it.
func (e edit) measure() (string, bool) {
	const (
		saves = 15
		tick  = time.Second / tickRate
	)
	dir := installMods()
	defer func() { check(os.RemoveAll(dir)) }()
	game := startExperience(openMods(dir), "realm")
	w := game.World()
	herd := spawnHerd(w)
	stopWatching := game.Watch(check)
	defer stopWatching()
	ticker := time.NewTicker(tick)
	defer ticker.Stop()

	path := filepath.Join(dir, e.file)
	text := string(must(os.ReadFile(path)))
	var lives, holds []float64
	for save := range saves {
		for range 13 {
			stepOnTime(w, ticker)
		}
		edited := strings.Replace(text, e.field+" = 1", fmt.Sprint(e.field, " = ", save+2), 1)
		began := time.Now()
		check(os.WriteFile(path, []byte(edited), 0o644))
		held, reloaded := stepOnTime(w, ticker)
		for !reloaded {
			expect(time.Since(began) < time.Minute, "%s was not reloaded", e.file)
			held, reloaded = stepOnTime(w, ticker)
		}
		lives = append(lives, milliseconds(began))
		holds = append(holds, held)
		shown := e.read(w, herd[100+save*mods])
		expect(math.Abs(shown-float64(save+2)) < 1e-9, "a beast has %v for %s, and not %d", shown, e.field, save+2)
	}
	live, held := median(lives), median(holds)
	figure := fmt.Sprintf("live in %s ms, held %s ms (%s to %s)",
		rounded(live), rounded(held), rounded(slices.Min(holds)), rounded(slices.Max(holds)))
	return figure, live <= 150 && held < tick.Seconds()*1000
}

// spawnHerd spawns the beasts of each mod in turn, on a grid.
func spawnHerd(w *runtime.World) []def.Entity {
	herd := make([]def.Entity, beasts)
	for i := range herd {
		at := geom.Vec3{X: float64(i % 100 * 200), Y: float64(i / 100 * 200)}
		herd[i] = must(w.Spawn(modID(i%mods)+":beast", def.Spawn{Position: at}))
	}
	return herd
}

// stepOnTime plays a tick when it is due. It returns the milliseconds that the submitted calls took, and whether one of
// them was a reload.
func stepOnTime(w *runtime.World, ticker *time.Ticker) (held float64, reloaded bool) {
	<-ticker.C
	began := time.Now()
	w.Flush()
	held = milliseconds(began)
	w.Step()
	expect(w.FaultCount() == 0, "the realm has faults")
	return held, slices.ContainsFunc(w.Events(), func(e event.Event) bool { return e.Kind == event.Reload })
}
