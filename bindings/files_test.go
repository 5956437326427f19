package bindings_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/tests/testenv"
)

func openFiles(t *testing.T, files map[string]string) *bindings.Catalog {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	catalog, err := bindings.Open(bindings.Config{BuiltIn: folder})
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

func TestNamesInAZipMatchInEitherNormalForm(t *testing.T) {
	const composed, decomposed = "\u00e9p\u00e9e", "e\u0301pe\u0301e"
	for stored, asked := range map[string]string{composed: decomposed, decomposed: composed} {
		catalog := openZip(t, "m.zip", zipOf(
			zipEntry{name: "feature.lua", text: `assert(require("` + asked + `") == data.csv("` + asked + `.csv")[1].n) return {}`},
			zipEntry{name: stored + ".lua", text: "return 7"},
			zipEntry{name: stored + ".csv", text: "n\n7"},
			zipEntry{name: "lisez-moi-\x82t\x82.txt", text: "A name in a code page."},
		))
		if faults := catalog.Check(); len(faults) > 0 {
			t.Errorf("%+q for %+q: %v", asked, stored, faults)
		}
	}
}

func TestAScriptThatIsNotUTF8GetsAWarningWithItsLine(t *testing.T) {
	catalog := openFiles(t, map[string]string{
		"m/feature.lua": "define.experience('e', {})\nlocal name = 'caf\xe9'\nreturn {}",
		"m/unused.lua":  "\n\n-- \xa9",
	})
	found := catalog.Check()
	if len(found) != 2 || found[0].Line != 2 || found[1].Line != 3 || found.Failed() || !strings.Contains(found[0].Message, "not UTF-8") {
		t.Errorf("check found %v", found)
	}
	game, faults := catalog.Start(bindings.GameConfig{})
	if len(faults) > 0 {
		t.Fatal(faults)
	}
	if warnings := game.Warnings(); len(warnings) != 1 || warnings[0].Line != 2 {
		t.Errorf("the game warned of %v", warnings)
	}
}

func TestARecordingHasOnlyTheTextFilesThatAreLoaded(t *testing.T) {
	k := newTake(t, bindings.Config{}, bindings.GameConfig{})
	k.save("arms/Weapons.txt", "name\tdamage\nAxe\t7")
	k.save("arms/notes.txt", "Not for players.")
	reload := func(name, text string) {
		if faults := k.Reload(k.save(name, text)); faults.Failed() {
			t.Fatal(faults)
		}
	}
	reload("arms/feature.lua", "return {}")
	k.step(1)
	// The folder of the sheet stays as it was, and only another feature begins to load it.
	reload("smith/feature.lua", "assert(data.csv('@arms/Weapons.txt')[1].damage == 7) return { depends = { arms = '*' } }")
	k.step(1)

	replayed := playOut(t, k.finish(), bindings.ReplayConfig{}).Game().Catalog()
	got := slices.Sorted(maps.Keys(replayed.Folders()["arms"].Files))
	if want := []string{"Weapons.txt", "feature.lua"}; !slices.Equal(got, want) {
		t.Errorf("the recording has %v, want %v", got, want)
	}
}

// penlight is where Debian's package lua-penlight puts it.
const penlight = "/usr/share/lua/5.1/pl"

func TestPenlightLoadsUnchanged(t *testing.T) {
	paths, _ := filepath.Glob(penlight + "/*.lua")
	testenv.Need(t, len(paths) > 0, "Debian's lua-penlight")
	files, modules := map[string]string{}, ""
	for _, path := range paths {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		files["m/lib/pl/"+filepath.Base(path)] = string(source)
		// These are about files, and need a library in C.
		name := strings.TrimSuffix(filepath.Base(path), ".lua")
		if !slices.Contains([]string{"app", "dir", "file", "path", "test"}, name) {
			modules += "require('pl." + name + "')\n"
		}
	}
	files["m/feature.lua"] = `package.path = package.path .. ";lib/?.lua"` + "\n" + modules + `
		local List, class, pretty = require("pl.List"), require("pl.class"), require("pl.pretty")
		assert(List.range(1, 4):map("|x| x * x"):join(",") == "1,4,9,16")
		assert(pretty.write({ [20240131] = "sword" }, "") == '{[20240131]="sword"}')
		assert(require("pl.template").substitute("$(n) left", { n = 3 }) == "3 left")
		local Animal = class()
		assert(class(Animal)():is_a(Animal))
		return { third_party = { "lib" } }`
	if faults := openFiles(t, files).Check(); len(faults) > 0 {
		t.Error(faults)
	}
}
