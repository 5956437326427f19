package release_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"
)

// Each file must open, whatever the table says. Only how the game goes from there can be corrected.
func TestSavesAndRecordingsOpenWhole(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		found := results{}
		r.openSamples(t, found, today)
		for _, name := range r.games {
			r.openFilesOfGame(t, found, today, name)
		}
		r.judge(t, stored, found)
	})
}

// openSamples opens the files that the release has in git. Unlike the games of bots, they have players and their input.
func (r *release) openSamples(t *testing.T, found results, today string) {
	t.Helper()
	found.add("version1.lyrec", r.compareReplay(t, r.tree, today, "bindings/internal/recording/testdata/version1.lyrec"))

	load := []string{"run", "--features", "features", "--features", "bindings/testdata", "--load", "bindings/testdata/version1.lysave"}
	found.add("version1.lysave as loaded", r.compare(t, r.tree, today, append(load, "--for", "0")...))
	found.add("version1.lysave played on", r.compare(t, r.tree, today, append(load, "--for", "10s")...))
}

// openFilesOfGame has the release store a game in each way that it can.
func (r *release) openFilesOfGame(t *testing.T, found results, today, name string) {
	t.Helper()
	dir := t.TempDir()
	r.copy(t, "features", dir)
	// Every game is still under way after 12 s.
	mustRun(t, dir, r.runner, "run", name, "--seed", "4", "--for", "12s", "--save", "game.lysave")
	mustRun(t, dir, r.runner, "run", name, "--seed", "4", "--record", "game.lyrec")
	mustRun(t, dir, r.runner, "run", "--load", "game.lysave", "--for", "30s", "--record", "resumed.lyrec")

	// No tick has run yet, so a row for the game does not excuse this: a loss of data would hide behind it.
	found.add(name+" save as loaded", r.compare(t, dir, today, "run", "--load", "game.lysave", "--for", "0"))

	played := results{
		name + " save played on":        r.compare(t, dir, today, "run", "--load", "game.lysave", "--for", "30s"),
		name + " recording":             r.compareReplay(t, dir, today, "game.lyrec"),
		name + " recording from a save": r.compareReplay(t, dir, today, "resumed.lyrec"),
	}
	if !r.isCorrected(game, name) {
		maps.Copy(found, played)
	}
}

// compareReplay returns a difference if the recording misses a hash, and fails the test if it does not play to its end.
func (r *release) compareReplay(t *testing.T, dir, today, file string) error {
	t.Helper()
	want := eventsOf(t, dir, r.runner, "replay", file).summary()
	// A mismatch has the exit status of a refused file, so only the summary tells them apart.
	ran := run(dir, today, "replay", file, "--json")
	got := parseEvents(t, ran).summary()
	for _, name := range []string{"kind", "experience", "seed", "tick", "cut", "release"} {
		if got.field(name) != want.field(name) {
			t.Fatalf("%s does not play whole: it has another %q\nreleased: %s\ntoday:    %s", file, name, want, got)
		}
	}
	if got.field("matches") != "true" {
		return fmt.Errorf("it leaves its hashes: %s", got.field("mismatch"))
	}
	must(t, ran.err)
	return firstDifference(events{want}, events{got})
}

// Most users have no copy of the built-in features, so their saves meet today's. Those may play otherwise, but a load
// warns of whatever it has to drop or leave dormant.
func TestSavesLoadWithTodaysBuiltInFeatures(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		dir := t.TempDir()
		for _, name := range r.games {
			mustRun(t, dir, r.runner, "run", name, "--seed", "4", "--for", "12s", "--save", "game.lysave")
			load := []string{"run", "--load", "game.lysave", "--for", "5s"}
			known := warnings(eventsOf(t, dir, r.runner, load...))
			for _, warning := range warnings(eventsOf(t, dir, today, load...)) {
				if !slices.Contains(known, warning) {
					t.Errorf("a save of %s loads with a new warning: %s", name, warning)
				}
			}
		}
	})
}

func warnings(all events) []string {
	var messages []string
	for _, e := range all {
		if e.field("level") == `"warn"` || e.field("level") == `"error"` {
			messages = append(messages, e.field("message"))
		}
	}
	return messages
}
