package loader_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/tests/testenv"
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

// lineage is a game of three features with a chain of heirs, and a mod that patches them. A number that is zero is left out.
type lineage struct {
	// bases holds what each of the abilities is based on, which is an earlier one, or -1.
	bases                [6]int
	cooldowns, additions [6]int
	modIsOn              bool
	// blankLines come first in each file.
	blankLines [3]int
}

func abilityID(i int) string { return fmt.Sprintf("f%d:a%d", i/2, i) }

func (l *lineage) sources() map[string]string {
	sources := map[string]string{"game": `define.experience("play", { features = { "f2" } }) define.pawn("p") return {}`}
	for i, base := range l.bases {
		fields := ""
		if base >= 0 {
			fields += fmt.Sprintf("based_on = %q, ", abilityID(base))
		}
		if l.cooldowns[i] != 0 {
			fields += fmt.Sprint("cooldown = ", l.cooldowns[i])
		}
		sources[fmt.Sprint("f", i/2)] += fmt.Sprintf("define.ability(%q, { %s })\n", abilityID(i), fields)
		if l.additions[i] != 0 {
			sources["mod"] += fmt.Sprintf(`define.patch("ability", %q, { path = "cooldown", add = %d })`, abilityID(i), l.additions[i])
		}
	}
	for i, depends := range []string{"", `"f0"`, `"f1"`} {
		id := fmt.Sprint("f", i)
		sources[id] = strings.Repeat("\n", l.blankLines[i]) + sources[id] + "return { depends = { " + depends + " } }"
	}
	sources["mod"] += ` return { depends = { "f2" } }`
	return sources
}

// cooldown works out that of an ability in the obvious way.
func (l *lineage) cooldown(i int) int {
	seconds := l.cooldowns[i]
	if seconds == 0 && l.bases[i] >= 0 {
		seconds = l.cooldown(l.bases[i])
	}
	if l.modIsOn {
		seconds += l.additions[i]
	}
	return seconds
}

func (l *lineage) change(t *rapid.T) {
	i := rapid.IntRange(0, len(l.bases)-1).Draw(t, "ability")
	switch rapid.IntRange(0, 4).Draw(t, "change") {
	case 0:
		l.bases[i] = rapid.IntRange(-1, i-1).Draw(t, "base")
	case 1:
		l.cooldowns[i] = rapid.IntRange(0, 3).Draw(t, "cooldown")
	case 2:
		l.additions[i] = 10 * rapid.IntRange(0, 2).Draw(t, "addition")
	case 3:
		l.blankLines[i/2]++
	default:
		l.modIsOn = !l.modIsOn
	}
}

func (l *lineage) catalog(t *rapid.T, previous *loader.Catalog) *loader.Catalog {
	edits := loader.Edits{}
	for id, source := range l.sources() {
		edits[id] = map[string][]byte{loader.EntryFile: []byte(source)}
	}
	catalog, err := previous.Overlay(edits)
	if err != nil {
		t.Fatal(err)
	}
	return catalog
}

// placeOfCooldown returns where a session would report a fault in the cooldown of an ability.
func placeOfCooldown(session *loader.Session, id string) string {
	f := &def.Fault{Origin: def.Origin{Kind: "ability", ID: id, Path: "cooldown"}}
	session.Locate(f)
	return f.String()
}

func TestHeirsFollowAnyReloadsTogglesAndSnapshots(t *testing.T) {
	empty, err := loader.Open(loader.Roots{})
	if err != nil {
		t.Fatal(err)
	}
	testenv.Property(t, func(t *rapid.T) {
		l := &lineage{bases: [6]int{-1, 0, 1, 2, 3, 4}, cooldowns: [6]int{1}}
		catalog := l.catalog(t, empty)
		session, faults := catalog.Start(loader.Options{Experience: "game:play"})
		if session == nil {
			t.Fatal(faults)
		}
		for range 8 {
			l.change(t)
			catalog = l.catalog(t, catalog)
			faults = session.Reload(catalog, time.Now())
			reason, _, err := session.Toggle("mod", l.modIsOn)
			if faults.Failed() || reason != "" || err != nil {
				t.Fatal(faults, reason, err)
			}
			if rapid.IntRange(0, 7).Draw(t, "fork") == 7 {
				session = fork(t, session)
			}
			l.compare(t, session, catalog)
		}
	})
}

func fork(t *rapid.T, session *loader.Session) *loader.Session {
	snapshot, err := session.Snapshot()
	if err == nil {
		session, err = snapshot.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	return session
}

// compare checks the cooldowns that a world plays with against the model, and their lines against a new session's.
func (l *lineage) compare(t *rapid.T, session *loader.Session, catalog *loader.Catalog) {
	options := loader.Options{Experience: "game:play"}
	if l.modIsOn {
		options.With = []string{"mod"}
	}
	fresh, faults := catalog.Start(options)
	if fresh == nil {
		t.Fatal(faults)
	}
	for i := range l.bases {
		id := abilityID(i)
		if got, want := playedCooldown(t, session.World, id), l.cooldown(i); got != float64(want) {
			t.Fatalf("%s cools down for %v s, want %d", id, got, want)
		}
		if got, want := placeOfCooldown(session, id), placeOfCooldown(fresh, id); got != want {
			t.Fatalf("the cooldown of %s is at %s, want %s", id, got, want)
		}
	}
}

// playedCooldown casts an ability on a new pawn.
func playedCooldown(t *rapid.T, w *runtime.World, id string) float64 {
	pawn, spawnErr := w.Spawn("game:p", def.Spawn{})
	_, grantErr := w.Grant(pawn, def.AbilityGrant{Ability: id}, nil)
	refusals, castErr := w.Activate(pawn, id, nil)
	seconds, _, err := w.Cooldown(pawn, id)
	if err := errors.Join(spawnErr, grantErr, castErr, err); err != nil || refusals != nil {
		t.Fatal(refusals, err)
	}
	return seconds
}
