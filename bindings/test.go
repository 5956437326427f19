package bindings

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/spec"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// TestConfig says which specs to run.
type TestConfig struct {
	// Paths are spec files, folders of them, or IDs of features on disk. Empty means the feature folders on disk, and ./tests.
	// Specs are read from disk: for a feature of [Config.FS], give the folder that was embedded.
	Paths []string
	// Filter chooses the tests whose full name contains it, or matches it as a regular expression.
	Filter string
	// Tags, unless empty, chooses the tests with any of them, and ExcludeTags leaves out those with any of its own.
	// A tag is given without its #.
	Tags, ExcludeTags []string
	Mode              TestMode
	// Shuffle, unless nil, seeds a random order of the files, and of the tests in each block.
	Shuffle *uint64
	// Jobs is how many files run at once, which changes no result. Zero means the number of cores.
	Jobs int
	// Coverage, unless nil, is called after the last result with each Lua file of the features under test, by name.
	Coverage func(FileCoverage)
	// Seed is that of the worlds whose specs name none. Nil means 1.
	Seed *uint64
	// Draft, unless nil, is run as the text of each file in Paths. The files need not exist, but their folders must.
	Draft []byte
}

// TestMode is what to do with the tests.
type TestMode uint8

// The modes.
const (
	// RunTests runs them.
	RunTests TestMode = iota
	// ListTests loads the spec files, and runs no test or hook.
	ListTests
	// UpdateTraces runs them, and writes each golden trace that is missing or differs.
	UpdateTraces
	// StressReload runs them, and then fails those that pass only if no feature reloads between ticks.
	StressReload
)

// FileCoverage is the line coverage of one file.
type FileCoverage struct {
	File string
	// Hits holds each line that can run, and how often it did.
	Hits map[int]int64
}

// TestStatus is how a test ended.
type TestStatus uint8

// The ways a test can end.
const (
	TestPassed TestStatus = iota + 1
	TestFailed
	TestPending
	TestListed // not run, under ListTests
)

// String returns "passed", "failed", "pending" or "listed", or "" for an unknown status.
func (s TestStatus) String() string {
	return map[TestStatus]string{TestPassed: "passed", TestFailed: "failed", TestPending: "pending", TestListed: "listed"}[s]
}

// TestResult is the outcome of one test, or of a spec file or a setup that failed.
type TestResult struct {
	Name, File string
	Line       int
	// Tags are the words that follow a # in Name.
	Tags   []string
	Status TestStatus
	// Reason is why a test is pending.
	Reason string
	Faults def.Faults
	// Warnings are those of [Game.Warnings] that its worlds gave, and no earlier result had. They fail no test.
	Warnings def.Faults
	// Events are the last in the world of a failed test. Logs are the spec's own, and after a failure its features' too.
	Events, Logs []event.Event
	Took         time.Duration
}

// Test runs specs, each in a fresh world, and reports each result in order, on the caller's goroutine.
// It fails only if the specs cannot be found: a test that fails is a result.
// The catalog's limits apply, so open it with a long [Limits.CallTime] if a busy machine is to fail no test.
func (c *Catalog) Test(config TestConfig, report func(TestResult)) error {
	if faults := verifyLua(); faults != nil {
		return faults[0]
	}
	paths := slices.Clone(config.Paths)
	if len(paths) == 0 {
		paths = slices.DeleteFunc(append(slices.Clone(c.features.Dirs), "tests"), func(dir string) bool {
			info, err := os.Stat(dir)
			return err != nil || !info.IsDir()
		})
	}
	for i, path := range paths {
		if _, err := os.Stat(path); err != nil && c.features.Feature(path) != nil && !c.features.Feature(path).Source.BuiltIn {
			paths[i] = c.features.Feature(path).Source.Path
			if strings.HasPrefix(paths[i], loader.HostedPrefix) {
				return fmt.Errorf("the feature %q is from Config.FS, and specs are read from disk; give the path of its folder", path)
			}
		}
	}
	files, err := spec.Discover(paths)
	if config.Draft != nil {
		files, err = config.Paths, nil
	}
	if err != nil {
		return err
	}
	if len(files) == 0 {
		return fmt.Errorf("there are no specs in %s; a spec's name ends in _spec.lua", cmp.Or(strings.Join(paths, " or "), "./features or ./tests"))
	}

	specs, groups := make([]spec.File, len(files)), map[string]*loader.Catalog{}
	for i, file := range files {
		specs[i].Path = file
		if specs[i].Catalog, err = c.catalogFor(file, groups); err != nil {
			return err
		}
	}
	runner := spec.Runner{
		Wanted: config.chooser(), Seed: *cmp.Or(config.Seed, new(uint64(1))), Shuffle: config.Shuffle, Jobs: config.Jobs, Draft: config.Draft,
		List: config.Mode == ListTests, Update: config.Mode == UpdateTraces, Stress: config.Mode == StressReload, Cover: config.Coverage != nil,
	}
	told := map[string]bool{}
	runs := runner.Run(specs, func(r spec.Result) {
		result := TestResult{
			Name: r.Name, File: r.At.File, Line: r.At.Line, Tags: spec.Tags(r.Name), Status: TestPassed,
			Reason: r.Reason, Faults: r.Faults, Events: r.Events, Logs: r.Logs, Took: r.Took,
		}
		for _, w := range r.Warnings {
			if text := w.Error(); !told[text] {
				told[text] = true
				result.Warnings = append(result.Warnings, w)
			}
		}
		switch {
		case r.Faults != nil:
			result.Status = TestFailed
		case r.Pending:
			result.Status = TestPending
		case runner.List:
			result.Status = TestListed
		}
		report(result)
	})
	if runner.Cover {
		for _, file := range spec.Coverage(c.features, paths, specs, runs) {
			config.Coverage(FileCoverage(file))
		}
	}
	return nil
}

func (config *TestConfig) chooser() func(name string) bool {
	pattern, _ := regexp.Compile(config.Filter) // what is no regular expression is still a substring
	return func(name string) bool {
		tags := spec.Tags(name)
		hasAny := func(wanted []string) bool {
			return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(wanted, tag) })
		}
		return (len(config.Tags) == 0 || hasAny(config.Tags)) && !hasAny(config.ExcludeTags) &&
			(strings.Contains(name, config.Filter) || pattern != nil && pattern.MatchString(name))
	}
}

// catalogFor returns a catalog that also has the feature that a spec is in, and its neighbours. Each
// group of neighbours gets its own, so that no other features clash with them or join their games.
func (c *Catalog) catalogFor(file string, groups map[string]*loader.Catalog) (catalog *loader.Catalog, err error) {
	folder := spec.FeatureFolder(file)
	if folder == "" || c.features.FeatureAt(folder) != nil {
		return c.features, nil
	}
	group := filepath.Join(folder, "..")
	if groups[group] == nil || groups[group].FeatureAt(folder) == nil {
		roots := c.features.Roots
		roots.Dirs, roots.Foremost = append([]string{folder, group}, roots.Dirs...), 2
		groups[group], err = loader.Open(roots)
	}
	return groups[group], err
}
