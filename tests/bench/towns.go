package main

import (
	"bytes"
	"embed"
	"fmt"
	"io/fs"
	"os"
	goruntime "runtime"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/room"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
)

//go:embed testdata/town
var townFeature embed.FS

const (
	smallTown = 10_000
	largeTown = 100_000
)

func townRows() []row {
	return []row{
		{
			key:      "autosave",
			workload: "The ticks for which an autosave holds a homestead of 10,000 structures, and one of 100,000",
			peer:     none,
			target:   "1; –",
			measure:  measureAutosave,
		},
		{
			key:      "town-start",
			workload: "From a save's bytes to a client's snapshot, with 100,000 structures relative to 10,000",
			peer:     none,
			target:   "15",
			measure:  measureTownStart,
		},
	}
}

// openTown returns a catalog with the town, which one call builds, so that no limit of a call applies.
func openTown() *bindings.Catalog {
	dir := must(os.MkdirTemp("", "lyrebird-bench-"))
	defer func() { check(os.RemoveAll(dir)) }()
	check(os.CopyFS(dir, must(fs.Sub(townFeature, "testdata"))))
	limits := bindings.Limits{CallInstructions: -1, TickInstructions: -1, CallTime: -1}
	return must(bindings.Open(bindings.Config{Dirs: []string{dir}, BuiltIn: features.FS, Limits: limits}))
}

func buildTown(c *bindings.Catalog, layout string, pieces int) *bindings.Game {
	args := map[string]string{"layout": layout, "pieces": fmt.Sprint(pieces)}
	game, faults := c.Start(bindings.GameConfig{Experience: "town", Args: args})
	expect(!faults.Failed(), "the town does not start: %v", faults)
	w := game.World()
	w.Step()
	w.Events()
	expect(w.FaultCount() == 0 && len(w.Find(nil)) > pieces, "the town has only %d entities", len(w.Find(nil)))
	return game
}

func measureAutosave() (string, bool) {
	c := openTown()
	small := autosaveHold(buildTown(c, "bases", smallTown))
	large := autosaveHold(buildTown(c, "bases", largeTown))
	return rounded(small) + "; " + rounded(large), small <= 1
}

// autosaveHold returns the median of the ticks that a save takes. As on a server, the game goes on between two saves, with its
// settler at work, and each save is encoded and then recycled.
func autosaveHold(game *bindings.Game) float64 {
	const tick = float64(time.Second / tickRate)
	w := game.World()
	holds := make([]float64, 11)
	for i := range holds {
		goruntime.GC() // a server has a minute in which to collect what the last encoding left
		for range 3 * tickRate {
			w.Step()
			w.Events()
		}
		var save *runtime.Save
		holds[i] = timedOnce(func() { save = must(game.Save()) }) / tick
		must(save.MarshalBinary())
		w.Recycle(save)
	}
	return median(holds)
}

func measureTownStart() (string, bool) {
	c := openTown()
	var figures []string
	met := true
	for _, layout := range []string{"floor", "bases", "towers"} {
		small := townFile(c, layout, smallTown)
		large := townFile(c, layout, largeTown)
		smallTime := median([]float64{timeToServe(c, small), timeToServe(c, small), timeToServe(c, small)})
		ratio := timeToServe(c, large) / smallTime
		figures = append(figures, layout+" "+rounded(ratio))
		met = met && ratio <= 15
	}
	return strings.Join(figures, ", "), met
}

func townFile(c *bindings.Catalog, layout string, pieces int) []byte {
	return must(must(buildTown(c, layout, pieces).Save()).MarshalBinary())
}

// timeToServe returns the nanoseconds in which a room opens with a save, and a client joins it.
func timeToServe(c *bindings.Catalog, file []byte) float64 {
	goruntime.GC() // of the last town
	received := 0
	took := timedOnce(func() {
		save := must(runtime.ReadSave(bytes.NewReader(file)))
		r := must(room.New(room.Config{Catalog: c, Game: bindings.GameConfig{Save: save}}))
		defer r.Close()
		client := r.Connect(func(message []byte, _ string) { received += len(message) })
		check(client.Receive([]byte(`{"type":"hello","version":1}`)))
		check(client.Receive([]byte(`{"type":"join","name":"Ada"}`)))
		check(r.Update())
	})
	expect(received > len(file), "the client got only %d bytes", received)
	return took
}
