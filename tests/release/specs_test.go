package release_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lyrebird/lyrebird/features"
)

func TestSpecsPass(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		found := results{}
		for _, dir := range []string{r.tree, r.newProject(t)} {
			runSpecs(t, found, r.listSpecs(t, dir), dir, today)
		}
		r.judge(t, spec, found)
	})
}

// Users' mods depend on the built-in features, whose specs say what they may rely on.
func TestFeatureSpecsPassWithTodaysBuiltInFeatures(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		dir := t.TempDir()
		mixed := filepath.Join(dir, "features")
		must(t, os.CopyFS(mixed, features.FS))
		for _, name := range specFiles(t, mixed) {
			must(t, os.Remove(filepath.Join(mixed, name)))
		}
		for _, name := range specFiles(t, r.path("features")) {
			write(t, mixed, name, read(t, r.path("features"), name))
		}

		found := results{}
		runSpecs(t, found, r.listSpecs(t, r.tree, "features"), dir, today)
		maps.DeleteFunc(found, func(name string, _ error) bool { return r.isCorrected(spec, name) })
		r.judge(t, builtInSpec, found)
	})
}

// A user tunes a built-in feature by copying it, and that copy then meets today's versions of the others.
func TestACopiedFeatureWorksAmongTodaysBuiltInFeatures(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		copies, err := filepath.Glob(filepath.Join(r.path("features"), "*", "feature.lua"))
		must(t, err)
		if len(copies) == 0 {
			t.Fatal("the release has no features")
		}
		for _, manifest := range copies {
			dir := filepath.Dir(manifest)
			mustRun(t, scratch, today, "test", "--features", dir, dir)
		}
	})
}

func TestCheckAcceptsFeatures(t *testing.T) {
	eachRelease(t, func(t *testing.T, r *release, today string) {
		dirs := []string{r.path("features"), filepath.Join(r.newProject(t), "features")}
		files, err := filesUnder(r.path("tests/specs"))
		must(t, err)
		for _, name := range files {
			// A feature may depend on its neighbours, so the folder around it is checked.
			if path.Base(name) == "feature.lua" {
				dirs = append(dirs, filepath.Join(r.path("tests/specs"), name, "..", ".."))
			}
		}
		slices.Sort(dirs)
		for _, dir := range slices.Compact(dirs) {
			// New warnings break nothing, and leave the exit status 0.
			mustRun(t, scratch, today, "check", dir)
		}
	})
}

// newProject returns a folder with what a user of the release starts from.
func (r *release) newProject(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	mustRun(t, dir, r.runner, "init")
	mustRun(t, dir, r.runner, "new", "fireball")
	return dir
}

// specFiles returns the specs and golden traces under a folder.
func specFiles(t *testing.T, dir string) []string {
	t.Helper()
	names, err := filesUnder(dir)
	must(t, err)
	return slices.DeleteFunc(names, func(name string) bool {
		return !strings.HasSuffix(name, "_spec.lua") && !strings.HasSuffix(name, ".trace")
	})
}

// A specTest is an entry in the report of runner test --json.
type specTest struct {
	Name, File, Status string
	Faults             json.RawMessage
}

func (s specTest) fullName() string { return filepath.Base(s.File) + ": " + s.Name }

func parseSpecs(t *testing.T, ran outcome) []specTest {
	t.Helper()
	var report struct{ Tests []specTest }
	err := json.Unmarshal(ran.stdout, &report)
	if err != nil || len(report.Tests) == 0 {
		t.Fatal("runner test reports no tests: ", errors.Join(err, ran.err))
	}
	return report.Tests
}

// listSpecs returns the tests that the release finds. They passed when it was made, so it need not run them again.
func (r *release) listSpecs(t *testing.T, dir string, paths ...string) []specTest {
	t.Helper()
	ran := run(dir, r.runner, append([]string{"test", "--list", "--json"}, paths...)...)
	must(t, ran.err)
	return parseSpecs(t, ran)
}

// runSpecs wants today's runner to run exactly the listed tests, and to pass them.
func runSpecs(t *testing.T, found results, listed []specTest, dir, today string) {
	t.Helper()
	ran := run(dir, today, "test", "--json")
	// Two tests may have one name, so they are counted.
	surplus := map[string]int{}
	for _, test := range listed {
		surplus[test.fullName()]--
	}
	failures := 0
	for _, test := range parseSpecs(t, ran) {
		surplus[test.fullName()]++
		var difference error
		if test.Status != "passed" {
			difference = fmt.Errorf("%s: %s: %.1000s", test.File, test.Status, test.Faults)
			failures++
		}
		found.add(test.fullName(), difference)
	}
	for name, count := range surplus {
		if count != 0 {
			found.add(name, fmt.Errorf("the number of tests of this name has changed by %+d", count))
		}
	}
	if failures == 0 {
		must(t, ran.err)
	}
}
