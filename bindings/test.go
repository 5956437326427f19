package bindings

import (
	"regexp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/spec"
)

// TestConfig says which specs to run.
type TestConfig struct {
	// Paths are spec files, folders of them, or IDs of features on disk. Empty means the feature folders on disk, and ./tests.
	// Specs are read from disk: for a feature of [Config.FS], give the folder that was embedded.
	Paths []string
	// Filter chooses the tests whose full name contains it, or matches it as a regular expression.
	Filter string
	// Tags, unless empty, chooses the tests that have any of them. A tag is given without its #.
	Tags []string
	// ExcludeTags leaves out the tests that have any of them.
	ExcludeTags []string
	Mode        TestMode
	// Shuffle, unless nil, seeds a random order of the files, and of the tests in each block.
	Shuffle *uint64
	// Jobs is how many files run at once, which changes no result. Zero means the number of cores.
	Jobs int
	// Coverage, unless nil, is called after the last result with each Lua file of the features under test, by name.
	Coverage func(FileCoverage)
	// Seed is that of the worlds whose specs name none. Nil means 1.
	Seed *uint64
	// Verbose, unless nil, keeps the features' logs in the results of tests that pass too. It is called, in order with
	// those, for each setup or teardown that passed and has logs.
	//
	// Deprecated: It serves the runner command, and keeps working. A spec reads its features' logs with world:events.
	Verbose func(hook TestResult)
	// Draft, unless nil, is run as the text of each file in Paths. The files need not exist, but their folders must.
	//
	// Deprecated: It serves the runner command, and keeps working. A host writes the spec to a file, and gives that in
	// Paths.
	Draft []byte
	// Debugger, if set, follows the specs and their worlds, and the files run one at a time.
	//
	// Deprecated: It serves the runner command, and keeps working. See [Debugger].
	Debugger *Debugger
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

// Test runs specs, each in a fresh world, and reports each result in order, on the caller's goroutine.
// It fails only if the specs cannot be found: a test that fails is a result.
// The catalog's limits apply, so open it with a long [Limits.CallTime] if a busy machine is to fail no test.
func (c *Catalog) Test(config TestConfig, report func(TestResult)) error {
	if faults := verifyLua(); faults != nil {
		return faults[0]
	}

	paths, err := c.specPaths(config.Paths)
	if err != nil {
		return err
	}
	names, err := findSpecs(config, paths)
	if err != nil {
		return err
	}
	files, err := c.pairWithCatalogs(names)
	if err != nil {
		return err
	}

	seen := seenWarnings{}
	covered := config.runner().Run(files, func(r spec.Result) {
		result := newTestResult(r, config.Mode)
		if r.IsPassedHook {
			config.Verbose(result)
			return
		}
		result.Warnings = seen.addNew(r.Warnings)
		report(result)
	})

	if config.Coverage != nil {
		for _, file := range spec.Coverage(c.features, paths, files, covered) {
			config.Coverage(FileCoverage(file))
		}
	}
	return nil
}

// runner returns a spec runner with the config's settings.
func (config *TestConfig) runner() *spec.Runner {
	seed := uint64(1)
	if config.Seed != nil {
		seed = *config.Seed
	}
	return &spec.Runner{
		Wanted:  config.nameFilter(),
		Seed:    seed,
		Shuffle: config.Shuffle,
		Jobs:    config.Jobs,
		Draft:   config.Draft,
		List:    config.Mode == ListTests,
		Update:  config.Mode == UpdateTraces,
		Stress:  config.Mode == StressReload,
		AllLogs: config.Verbose != nil,
		Cover:   config.Coverage != nil,

		Debugger: config.Debugger.newTrack(),
	}
}

// nameFilter returns a function that reports whether Filter, Tags and ExcludeTags choose the test with a full name.
func (config *TestConfig) nameFilter() func(name string) bool {
	pattern, _ := regexp.Compile(config.Filter) // a filter that is no regular expression still works as a substring
	return func(name string) bool {
		tags := spec.Tags(name)
		if len(config.Tags) > 0 && !containsAny(tags, config.Tags) {
			return false
		}
		if containsAny(tags, config.ExcludeTags) {
			return false
		}
		return strings.Contains(name, config.Filter) || pattern != nil && pattern.MatchString(name)
	}
}

func containsAny(tags, wanted []string) bool {
	return slices.ContainsFunc(tags, func(tag string) bool { return slices.Contains(wanted, tag) })
}
