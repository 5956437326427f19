package bindings_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

func shippedAnd(t testing.TB, dirs ...string) *bindings.Catalog {
	t.Helper()
	catalog, err := bindings.Open(bindings.Config{Dirs: dirs, BuiltIn: features.FS})
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func startGame(t testing.TB, catalog *bindings.Catalog, config bindings.GameConfig) *bindings.Game {
	t.Helper()
	game, faults := catalog.Start(config)
	if faults.Failed() {
		t.Fatal(faults)
	}
	return game
}

func saveFile(t testing.TB, game *bindings.Game) []byte {
	t.Helper()
	save, err := game.Save()
	if err != nil {
		t.Fatal(err)
	}
	file, err := save.MarshalBinary()
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func loadFile(t testing.TB, catalog *bindings.Catalog, file []byte) *bindings.Game {
	t.Helper()
	save, err := runtime.ReadSave(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	return startGame(t, catalog, bindings.GameConfig{Save: save})
}

// story plays some ticks that must have no fault, and tells what happened in them.
func story(t testing.TB, game *bindings.Game, ticks int) (lines []string) {
	t.Helper()
	w := game.World()
	for start := w.Tick(); w.Tick() < start+int64(ticks); {
		w.Step()
		for _, e := range w.Events() {
			if e.Kind == event.Fault {
				t.Fatal(e.Detail)
			} else if e.Tick > start {
				lines = append(lines, fmt.Sprint(e.Tick, e.Kind, e.Entity, e.Source, e.Name, " ", e.Text, e.Value))
			}
		}
	}
	return append(lines, w.Hash())
}

func wantSameStory(t *testing.T, want, got []string) {
	t.Helper()
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			t.Fatalf("after %q came %q, and not %q", want[max(0, i-5):i], got[i], want[i])
		}
	}
}

func count(w *runtime.World, kind string) int {
	return len(slices.DeleteFunc(w.Find(nil), func(e def.Entity) bool { info, _ := w.Info(e); return info.Kind != kind }))
}

func TestWithoutTasksALoadedGameGoesOnAsTheOriginal(t *testing.T) {
	catalog := shippedAnd(t, "testdata")
	for seed := range uint64(6) {
		game, random := startGame(t, catalog, bindings.GameConfig{Experience: "monkey", Seed: seed}), rand.New(rand.NewPCG(seed, 0))
		for range 8 {
			file := saveFile(t, game)
			loaded := loadFile(t, catalog, file)
			if !bytes.Equal(saveFile(t, loaded), file) {
				t.Fatalf("seed %d, tick %d: save, load and save gave other bytes", seed, game.World().Tick())
			}
			ticks := random.IntN(500)
			wantSameStory(t, story(t, game, ticks), story(t, loaded, ticks))
		}
		if count(game.World(), "Structure") == 0 || count(game.World(), "Pickup") == 0 {
			t.Errorf("seed %d: the game has no structures or no pickups to save", seed)
		}
	}
}

// possessions describes all that each entity has been granted.
func possessions(w *runtime.World) map[uint64]any {
	all := map[uint64]any{}
	for _, e := range w.Find(nil) {
		grants, _ := w.Grants(e)
		components, _ := w.Components(e)
		items, _ := w.Inventory(e)
		effects, _ := w.Effects(e)
		// An effect that a cast held is rightly gone, so only those that are there twice count.
		doubles, seen := 0, map[string]bool{}
		for _, x := range effects {
			if seen[x.Effect] {
				doubles++
			}
			seen[x.Effect] = true
		}
		all[e.ID()] = fmt.Sprint(len(grants), components, len(items), doubles)
	}
	return all
}

func TestTwoLoadsOfAShippedGameGoOnAlike(t *testing.T) {
	catalog := shippedAnd(t)
	dead := 0
	for seed, experience := range []string{"arena", "arena", "arena", "raid", "hunt", "homestead"} {
		game := startGame(t, catalog, bindings.GameConfig{Experience: experience, Seed: uint64(seed)})
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for range 4 {
			story(t, game, random.IntN(600))
			file := saveFile(t, game)
			first, second := loadFile(t, catalog, file), loadFile(t, catalog, file)
			w := first.World()
			if before, after := possessions(game.World()), possessions(w); !reflect.DeepEqual(before, after) {
				t.Fatalf("%s: the entities had %v, and were loaded with %v", experience, before, after)
			}
			fallen := map[def.Entity]def.Entity{}
			for _, player := range w.Players() {
				info, _ := w.Info(player)
				if tags, _ := w.Tags(info.Pawn); slices.Contains(tags, "State.Dead") {
					fallen[player], dead = info.Pawn, dead+1
				}
			}
			wantSameStory(t, story(t, first, 400), story(t, second, 400))
			for player, body := range fallen {
				if info, _ := w.Info(player); info.Pawn == body || info.Pawn == 0 {
					t.Errorf("%s: %s was left dead", experience, info.Name)
				}
			}
		}
	}
	if dead == 0 {
		t.Error("no save caught anyone dead")
	}
}

func TestTheSettlerFinishesTheHutFromAnySave(t *testing.T) {
	catalog := shippedAnd(t)
	game := startGame(t, catalog, bindings.GameConfig{Experience: "homestead"})
	var files [][]byte
	for !game.World().Finished() {
		files = append(files, saveFile(t, game))
		story(t, game, 197)
	}
	pieces := func(w *runtime.World) int { return count(w, "Structure") }
	for i, file := range files {
		loaded := loadFile(t, catalog, file)
		for w := loaded.World(); !w.Finished() && w.Time() < 200; {
			story(t, loaded, 60)
		}
		if w := loaded.World(); !w.Finished() || pieces(w) != pieces(game.World()) {
			t.Errorf("from save %d there are %d pieces after %v s, want %d", i, pieces(w), w.Time(), pieces(game.World()))
		}
	}
}

func TestARecordingStartsFromASave(t *testing.T) {
	catalog := shippedAnd(t)
	game := startGame(t, catalog, bindings.GameConfig{Seed: 4})
	story(t, game, 300)
	save, _ := game.Save()
	var tape bytes.Buffer
	game = startGame(t, catalog, bindings.GameConfig{Save: save, Record: &tape})
	game.World().Submit(runtime.Command{Kind: runtime.Leave, Entity: game.World().Players()[1]})
	want := story(t, game, 300)
	if err := game.StopRecording(); err != nil {
		t.Fatal(err)
	}
	recording, err := bindings.ReadRecording(&tape)
	if err != nil {
		t.Fatal(err)
	}
	replay, _ := recording.Replay(bindings.ReplayConfig{})
	for replay.Step() {
	}
	if hash := replay.Game().World().Hash(); replay.Mismatch() != nil || hash != want[len(want)-1] {
		t.Errorf("the replay ends in %s, with the mismatch %v", hash, replay.Mismatch())
	}
}

func TestWriteSaveReplacesOnlySaves(t *testing.T) {
	dir := t.TempDir()
	save, _ := startGame(t, shippedAnd(t), bindings.GameConfig{}).Save()
	path, link := filepath.Join(dir, "a.lysave"), filepath.Join(dir, "link")
	write(t, dir, map[string]string{"notes.txt": "mine", "a.lysave": ""})
	if err := bindings.WriteSaveFile(filepath.Join(dir, "notes.txt"), save); err == nil || !strings.Contains(err.Error(), "not a save") {
		t.Errorf("got %v", err)
	}
	if os.Symlink(path, link) != nil {
		link = path
	}
	if err := bindings.WriteSaveFile(link, save); err != nil {
		t.Fatal(err)
	}
	if read, err := bindings.ReadSaveFile(path); err != nil || read.Experience() != "arena:arena" {
		t.Errorf("got %v", err)
	}
	if left, _ := fs.Glob(os.DirFS(dir), ".*"); len(left) > 0 {
		t.Errorf("%v were left behind", left)
	}
}
