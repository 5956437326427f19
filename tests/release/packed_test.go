package release_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestPackedFeaturesOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		dir := t.TempDir()
		zips := filepath.Join(dir, "features")
		write(t, zips, "sample-1.0.0.zip", read(t, r.tree, "bindings/testdata/sample-1.0.0.zip"))
		entries, err := os.ReadDir(r.path("features"))
		must(t, err)
		packed := 1
		for _, entry := range entries {
			if entry.IsDir() {
				mustRun(t, r.tree, r.runner, "pack", entry.Name(), "--out", zips)
				packed++
			}
		}

		// A zip that is passed over would go unnoticed in a game, since a built-in feature takes its place.
		want := featuresOnDisk(eventsOf(t, dir, r.runner, "list"))
		if len(want) != packed {
			t.Fatalf("the release lists %d of its %d zips", len(want), packed)
		}
		must(t, firstDifference(want, featuresOnDisk(eventsOf(t, dir, today, "list"))))

		// Both games are today's, so a corrected rule changes them alike.
		for _, name := range r.games {
			fromFolders := eventsOf(t, r.tree, today, "run", name)
			fromZips := eventsOf(t, dir, today, "run", name)
			difference := firstDifference(fromFolders, fromZips)
			if difference != nil {
				t.Errorf("%s goes otherwise from the release's zips than from its folders: %v", name, difference)
			}
		}
	})
}

func featuresOnDisk(listed events) events {
	return slices.DeleteFunc(listed, func(e event) bool { return e.field("built_in") != "false" })
}
