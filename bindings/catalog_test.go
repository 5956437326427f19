package bindings_test

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
)

// open reads features from memory. Their files are named "(built-in)/" and then as given.
func open(t testing.TB, files map[string]string, limits bindings.Limits) *bindings.Catalog {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	// On a busy machine the clock could end a script before its budget does.
	limits.CallTime = cmp.Or(limits.CallTime, -1)
	catalog, err := bindings.Open(bindings.Config{BuiltIn: folder, Limits: limits})
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func write(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestGamesOfOneCatalogRunSideBySide(t *testing.T) {
	catalog := open(t, map[string]string{
		"whole/feature.lua": whole(t),
		"late/feature.lua":  `return { exports = { roll = function() return math.random(100) end } }`,
		"busy/step.lua":     `return vec3(1, 0, 0)`,
		"busy/feature.lua": `
			local state = define.state({ rolls = {} })
			define.patch("ability", "whole:hit", { { path = "cooldown", add = 1 } })
			return { depends = { whole = "*" }, extends = { "whole:game" }, actions = { action.run(function()
				world:activate_feature("late")
				wait(0)
				while true do
					wait(0)
					local hero = world:spawn("whole:hero", { position = require("step") * world.tick })
					state.rolls[hero] = { world:feature("late").roll(), hero:send("Event.Go", { n = #world:definitions("quest") }) }
					log.info(tostring(hero), { cooldown = hero:cooldown("whole:hit") })
				end
			end) } }`,
	}, bindings.Limits{})

	var hashes [2]string
	var group sync.WaitGroup
	for i := range hashes {
		group.Go(func() {
			game, faults := catalog.Start(bindings.GameConfig{Seed: 7})
			if game == nil {
				t.Error(faults)
				return
			}
			for range 50 {
				game.World().Step()
			}
			if faults := game.World().FaultCount(); faults > 0 {
				t.Errorf("the game had %d faults", faults)
			}
			hashes[i] = game.World().Hash()
		})
		group.Go(func() {
			if faults := catalog.Check(); faults.Failed() {
				t.Error(faults)
			}
			if shown, faults := catalog.Show("hit", bindings.GameConfig{}); len(shown) != 1 {
				t.Errorf("Show gave %v and %v", shown, faults)
			}
		})
	}
	group.Wait()
	if hashes[0] != hashes[1] {
		t.Errorf("one seed gave the hashes %q", hashes)
	}
}
