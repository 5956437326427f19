package bindings_test

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

const namesIcon = `data.asset("icon.png") define.experience("game", {}) return {}`

func withIcon(content string) bindings.Config {
	return bindings.Config{FS: []fs.FS{fstest.MapFS{
		"mod/feature.lua": {Data: []byte(namesIcon)},
		"mod/icon.png":    {Data: []byte(content)},
	}}}
}

func TestAnAssetIsNoPartOfAFingerprintOrAChecksum(t *testing.T) {
	describe := func(content string) string {
		w := mustStart(withIcon(content), bindings.GameConfig{}).World()
		checksum, err := w.Checksum()
		if err != nil {
			t.Fatal(err)
		}
		features := w.FeatureDefinitions()
		return fmt.Sprint(features[len(features)-1].Fingerprint, checksum, w.Hash())
	}
	if first, second := describe("\x89PNG one"), describe("\x89PNG another"); first != second {
		t.Errorf("the game is %s with one picture, and %s with another", first, second)
	}
}

func TestAGameFromASnapshotHasItsAssets(t *testing.T) {
	game := mustStart(withIcon("\x89PNG one"), bindings.GameConfig{})
	snapshot, err := game.Snapshot()
	if err != nil {
		t.Fatal(err)
	}
	fork, faults := game.Catalog().Start(bindings.GameConfig{Snapshot: snapshot})
	if faults.Failed() {
		t.Fatal(faults)
	}
	if assets := fork.Assets(); len(assets) != 1 || string(assets[0].Data) != "\x89PNG one" {
		t.Errorf("the fork has %v", assets)
	}
}

func TestANativeFeatureHasAssetsWhichARecordingOnlyNames(t *testing.T) {
	native := []bindings.Native{func(func() *runtime.World) bindings.NativeFeature {
		return bindings.NativeFeature{
			Feature: def.Feature{Manifest: def.Manifest{ID: "host", Version: "2.0.0"}},
			Assets:  fstest.MapFS{"sounds/horn.ogg": {Data: []byte("OggS horn")}, "notes.txt": {}},
		}
	}}
	var file bytes.Buffer
	game := mustStart(bindings.Config{FS: mods(usesHost), Native: native}, bindings.GameConfig{Record: &file})
	const name = "asset:host/sounds/horn.ogg"
	assets := game.Assets()
	if len(assets) != 1 || assets[0].Name != name || assets[0].Type != "audio/ogg" || string(assets[0].Data) != "OggS horn" {
		t.Fatalf("the game has %v", assets)
	}

	if err := game.StopRecording(); err != nil {
		t.Fatal(err)
	}
	recording, err := bindings.ReadRecording(&file)
	if err != nil {
		t.Fatal(err)
	}
	replay, faults := recording.Replay(bindings.ReplayConfig{Native: native})
	if faults.Failed() {
		t.Fatal(faults)
	}
	if assets := replay.Game().Assets(); len(assets) != 1 || assets[0].Name != name || assets[0].Data != nil {
		t.Errorf("the replay has %v", assets)
	}
}

func TestTheAssetsOfAFeatureAreBounded(t *testing.T) {
	dir := t.TempDir()
	// The files are all hole, and nothing reads one that is not named.
	write := func(name, text string, size int64) {
		path := filepath.Join(dir, name)
		if os.WriteFile(path, []byte(text), 0o600) != nil || os.Truncate(path, size) != nil {
			t.Fatal("cannot write", path)
		}
	}
	check := func() def.Faults {
		catalog, err := bindings.Open(bindings.Config{Dirs: []string{dir}})
		if err != nil {
			t.Fatal(err)
		}
		return catalog.Check()
	}
	write("feature.lua", namesIcon, int64(len(namesIcon)))
	write("icon.png", "\x89PNG", 100)
	write("master.wav", "", 200<<20)
	if faults := check(); len(faults) > 0 {
		t.Errorf("a large file that nothing names gives %v", faults)
	}

	write("icon.png", "\x89PNG", 8<<20+1)
	if faults := check(); !faults.Failed() || !strings.Contains(faults.Error(), "over the limit of 8 MB") {
		t.Errorf("a large icon gives %v", faults)
	}

	write("icon.png", "\x89PNG", 100)
	for i := range 16 {
		write(fmt.Sprintf("song%d.ogg", i), "", 8<<20)
	}
	if faults := check(); !faults.Failed() || !strings.Contains(faults.Error(), "over the limit of 128 MB in all") {
		t.Errorf("many songs give %v", faults)
	}
}
