package soak

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/features"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// edited are the features that are on disk, and take turns to change.
var edited = []string{"endless", "hero", "bots", "combat", "building", "grenade"}

// mistakes fail to compile, to run, to fit the schema and to link. Each names the edit in its fault.
var mistakes = []string{
	"local a = 1 1%s",
	"error(%q)",
	"define.effect('odd', { %s = 1 })",
	"define.effect('odd', { grants_tags = { %q } })",
}

// game is one world that lasts for the whole soak. Loads are played beside it, since one in its place would hide leaks.
type game struct {
	*bindings.Game
	t         *testing.T
	dir       string
	texts     map[string][]byte
	unwatch   func()
	guests    []def.Entity
	recording *os.File

	// editing is the feature whose edit has yet to show, and mistake is the word that its fault will hold, if it is broken.
	editing, mistake string

	counts    map[string]int
	abilities witnesses[def.Ability]
	files     witnesses[byte]
	leaks     []string
}

func (g *game) check(err error) {
	g.t.Helper()
	if err != nil {
		g.t.Fatal(err)
	}
}

func start(t *testing.T) *game {
	g := &game{t: t, texts: map[string][]byte{}, counts: map[string]int{}, abilities: witnesses[def.Ability]{}, files: witnesses[byte]{}}
	g.dir = g.install()
	g.check(os.Mkdir(g.scratch(0), 0o755))
	var err error
	g.recording, err = os.Create(filepath.Join(t.TempDir(), "soak.lyrec"))
	g.check(err)
	g.Game = g.begin(g.open(g.dir), bindings.GameConfig{Experience: "endless", Seed: 1, Record: g.recording})
	g.unwatch = g.Watch(func(err error) { t.Error(err) })
	t.Cleanup(g.unwatch)
	return g
}

// install copies the edited features to a new folder.
func (g *game) install() (dir string) {
	dir = g.t.TempDir()
	for _, id := range edited {
		from := os.DirFS("testdata")
		if id != "endless" {
			from = features.FS
		}
		folder, err := fs.Sub(from, id)
		g.check(err)
		g.check(os.CopyFS(filepath.Join(dir, id), folder))
		g.texts[id], err = fs.ReadFile(folder, "feature.lua")
		g.check(err)
	}
	return dir
}

func (g *game) open(dir string) *bindings.Catalog {
	catalog, err := bindings.Open(bindings.Config{Dirs: []string{dir}, BuiltIn: features.FS, Limits: bindings.Limits{CallTime: -1}})
	g.check(err)
	return catalog
}

func (g *game) begin(catalog *bindings.Catalog, config bindings.GameConfig) *bindings.Game {
	started, faults := catalog.Start(config)
	if started == nil {
		g.t.Fatal(faults)
	}
	return started
}

func (g *game) stop() {
	g.unwatch()
	g.check(g.StopRecording())
	info, err := g.recording.Stat()
	g.check(err)
	g.counts["bytes recorded"] = int(info.Size())
	g.check(g.recording.Close())
}

func (g *game) scratch(round int) string {
	return filepath.Join(g.dir, "endless", fmt.Sprint("notes", round))
}

// playRound saves one file, and plays on while the watcher finds it.
func (g *game) playRound(round int) {
	w := g.World()
	g.check(os.Rename(g.scratch(round-1), g.scratch(round)))
	g.edit(round)
	g.changeGuests(round)
	if round%7 == 0 {
		g.check(g.Toggle("parry", round%2 == 0))
		g.counts["toggles"]++
	}
	for w.Time() < (time.Duration(round) * roundLength).Seconds() {
		w.Step()
		g.readEvents()
	}
	for deadline := time.Now().Add(time.Minute); g.editing != ""; g.readEvents() {
		time.Sleep(time.Millisecond)
		if time.Now().After(deadline) {
			g.t.Fatalf("edit %d, of %s, never showed", round, g.editing)
		}
		w.Flush()
	}
	g.witness(g.Game)
	if round%20 == 10 {
		g.saveAndLoad()
	}
}

// edit changes a feature's code. Every fifth edit is broken, and the next mends it.
func (g *game) edit(round int) {
	line := fmt.Sprintf("define.effect('edition', { duration = %d })", round)
	g.editing, g.mistake = edited[(round-(round+2)/5)%len(edited)], ""
	if round%5 == 2 {
		g.mistake = fmt.Sprintf("zz%dzz", round)
		line = fmt.Sprintf(mistakes[round/5%len(mistakes)], g.mistake)
	}
	// A watch begins by reading the files, and must not find this one half written.
	draft := filepath.Join(g.dir, g.editing, ".draft")
	g.check(os.WriteFile(draft, append([]byte(line+"\n"), g.texts[g.editing]...), 0o644))
	g.check(os.Rename(draft, filepath.Join(g.dir, g.editing, "feature.lua")))
}

func (g *game) changeGuests(round int) {
	w := g.World()
	if len(g.guests) > 0 {
		w.Submit(runtime.Command{Kind: runtime.Leave, Entity: g.guests[0]})
		g.guests = g.guests[1:]
		g.counts["leaves"]++
	}
	w.Submit(runtime.Command{Kind: runtime.Join, Name: fmt.Sprint("Guest ", round), Joined: func(player def.Entity, refusal string) {
		if refusal != "" {
			g.t.Fatalf("a guest was refused: %s", refusal)
		}
		g.guests = append(g.guests, player)
		g.counts["joins"]++
		w.Submit(runtime.Command{Kind: runtime.KeyDown, Entity: player, Name: "G"})
	}})
}

func (g *game) readEvents() {
	for _, e := range g.World().Events() {
		switch {
		case e.Kind == event.Reload && e.Name == g.editing && g.mistake == "":
			g.editing = ""
			g.counts["reloads"]++
		case e.Kind == event.Fault:
			g.readFault(e.Detail.(*def.Fault))
		case e.Kind == event.Message && e.Name == "Event.Death":
			g.counts["deaths"]++
		case e.Kind == event.Structure:
			g.counts["pieces "+e.Text]++
		}
	}
}

func (g *game) readFault(f *def.Fault) {
	switch {
	case !strings.Contains(f.Source, "zz"):
		g.t.Fatalf("at %.0f s: %v", g.World().Time(), f)
	case g.editing != "" && g.mistake != "" && strings.Contains(f.Source, g.mistake):
		g.editing = ""
		g.counts["broken reloads"]++
	}
}

// witness notes the versions of the edited features that a game has. A Lua state holds the files that it ran, and
// the abilities that it defined.
func (g *game) witness(of *bindings.Game) {
	for _, f := range of.World().FeatureDefinitions() {
		if len(f.Abilities) > 0 {
			g.abilities.add(f.Abilities[0])
		}
	}
	folders := of.Catalog().Folders()
	for _, id := range edited {
		g.files.add(&folders[id].Files["feature.lua"][0])
	}
}

// saveAndLoad takes the game through a file, and plays on from there for a while, with a watcher of its own.
func (g *game) saveAndLoad() {
	save, err := g.Save()
	g.check(err)
	path := filepath.Join(filepath.Dir(g.recording.Name()), "soak.lysave")
	g.check(bindings.WriteSaveFile(path, save))
	save, err = bindings.ReadSaveFile(path)
	g.check(err)
	loaded := g.begin(g.Catalog(), bindings.GameConfig{Save: save})
	defer loaded.Watch(nil)()
	for range 100 {
		loaded.World().Step()
	}
	if n := loaded.World().FaultCount(); n > 0 {
		g.t.Fatalf("the game that was loaded at %.0f s had %d faults", g.World().Time(), n)
	}
	g.witness(loaded)
	g.counts["loads"]++
}
