package loader_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/runtime/event"
)

const (
	game   = `define.experience("play", { features = { "needed" } }) return {}`
	broken = `return {`
	gone   = "gone"

	unlinkable = `define.pawn("p", { tags = { "None" } }) return { extends = { "game:play" }, exports = { n = 1 } }`
)

// mod returns a feature that joins the game, with a number to change and more fields for its manifest.
func mod(n int, more string) string {
	return fmt.Sprintf(`return { extends = { "game:play" }, exports = { n = %d }, %s }`, n, more)
}

// step saves the feature.lua of some folders, and says what the reload reports and which features it refuses.
type step struct {
	save             map[string]string
	reports, refused string
}

func TestReloadFollowsTheFolders(t *testing.T) {
	type saves = map[string]string
	for name, steps := range map[string][]step{
		"good, broken, good": {
			{save: saves{"a": broken}, refused: "a"},
			{save: saves{"a": ""}, refused: "a"},
			{save: saves{"a": mod(2, "")}, reports: "a: exports.n 1 → 2"},
		},
		"broken, and then as it was": {
			{save: saves{"a": broken}, refused: "a"},
			{save: saves{"a": mod(1, "")}, reports: "a: back to the running version"},
		},
		"a broken feature holds up no other": {
			{save: saves{"a": broken, "b": mod(2, "")}, reports: "b: exports.n 1 → 2", refused: "a"},
			{save: saves{"b": mod(3, "")}, reports: "b: exports.n 2 → 3", refused: "a"},
			{save: saves{"b": "\n" + mod(3, "")}, reports: "b: only comments or spacing changed", refused: "a"},
			{save: saves{"a": mod(2, "")}, reports: "a: exports.n 1 → 2"},
		},
		"nor does one that fails to link": {
			{save: saves{"a": unlinkable, "b": mod(2, "")}, reports: "b: exports.n 1 → 2", refused: "a"},
		},
		"nor a new one that is broken": {
			{
				save:    saves{"c": mod(1, `depends = { none = "*" }`), "d": broken, "b": mod(2, "")},
				reports: "b: exports.n 1 → 2",
				refused: "c",
			},
			{save: saves{"none": "return {}"}, reports: "c: added; none: added"},
		},
		"added, renamed, deleted": {
			{save: saves{"c": mod(1, "")}, reports: "c: added"},
			{save: saves{"c": gone, "d": mod(1, "")}, reports: "c: removed; d: added"},
			{save: saves{"d": gone}, reports: "d: removed"},
		},
		"renamed by its manifest": {
			{save: saves{"a": mod(1, `name = "z"`)}, reports: "a: removed; z: added"},
			{save: saves{"a": broken}, refused: "z"},
			{save: saves{"a": mod(2, `name = "z"`)}, reports: "z: exports.n 1 → 2"},
		},
		"moved to another folder under one name": {
			{save: saves{"a": mod(1, `name = "a"`)}, reports: `a: name none → "a"`},
			{save: saves{"a": gone, "moved": mod(1, `name = "a"`)}, reports: "a: now from another folder"},
			{save: saves{"moved": mod(2, `name = "a"`)}, reports: "a: exports.n 1 → 2"},
		},
		"one that is needed stays when it is deleted": {
			{save: saves{"needed": gone, "a": mod(2, "")}, reports: "a: exports.n 1 → 2", refused: "needed"},
			{save: saves{"needed": "return {}"}, reports: "needed: back to the running version"},
		},
		"so does the experience's own": {
			{save: saves{"game": gone, "a": mod(2, "")}, reports: "a: exports.n 1 → 2", refused: "game"},
			{save: saves{"game": broken, "a": mod(3, "")}, reports: "a: exports.n 2 → 3", refused: "game"},
		},
		"two that only work together": {
			{save: saves{"a": mod(1, `depends = { b = "^2" }`)}, refused: "a"},
			{save: saves{"b": mod(1, `version = "2.0.0"`)}, reports: `a: depends none → { b = "^2" }; b: version none → "2.0.0"`},
		},
		"a copy with the same ID": {
			{save: saves{"copy": mod(5, `name = "a"`), "b": mod(2, "")}, reports: "b: exports.n 1 → 2", refused: "a"},
			{save: saves{"copy": gone}, reports: "a: back to the running version"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			save(t, dir, saves{"game": game, "needed": "return {}", "a": mod(1, ""), "b": mod(1, "")})
			catalog, err := loader.Open(loader.Roots{Dirs: []string{dir}})
			if err != nil {
				t.Fatal(err)
			}
			session, faults := catalog.Start(loader.Options{Experience: "game:play"})
			if session == nil {
				t.Fatal(faults)
			}
			for i, s := range steps {
				save(t, dir, s.save)
				catalog, err = catalog.Rescan()
				if err != nil {
					t.Fatal(err)
				}
				faults := session.Reload(catalog, time.Now())
				reports := reloadReports(session)
				refused := strings.Join(session.Refused(), " ")
				if reports != s.reports || refused != s.refused || faults.Failed() != (refused != "") {
					const format = "step %d reports %q and refuses %q, want %q and %q; the faults are:\n%v"
					t.Fatalf(format, i+1, reports, refused, s.reports, s.refused, faults)
				}
			}
		})
	}
}

// reloadReports returns the text of the reload events since it was last called.
func reloadReports(session *loader.Session) string {
	var lines []string
	for _, e := range session.World.Events() {
		if e.Kind == event.Reload {
			lines = append(lines, e.Name+": "+e.Text)
		}
	}
	return strings.Join(lines, "; ")
}

// save replaces the folders of some features with ones that hold only an entry file.
func save(t *testing.T, dir string, features map[string]string) {
	t.Helper()
	for name, source := range features {
		folder := filepath.Join(dir, name)
		if err := os.RemoveAll(folder); err != nil {
			t.Fatal(err)
		}
		if source == gone {
			continue
		}
		if err := os.Mkdir(folder, 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(folder, loader.EntryFile), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
