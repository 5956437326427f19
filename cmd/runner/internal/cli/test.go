package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/outfile"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/coverage"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/report/tap"
)

type testCommand struct {
	Paths  []string `arg:"" optional:"" name:"path" sep:"none" help:"Spec files, folders of them, or features (the feature folders on disk, and ./tests)."`
	Watch  bool     `help:"Run again after each save, until stopped."`
	Filter string   `placeholder:"TEXT" help:"Run only the tests whose full name contains this text, or matches it as a regular expression."`
	Seed   *uint64  `placeholder:"N" help:"The seed of each world whose spec names none (1)."`
	JUnit  string   `name:"junit" placeholder:"FILE" help:"Write the results to this file as JUnit XML too."`

	Tags         []string    `placeholder:"TAG" help:"Run only the tests with one of these #tags in their full name."`
	ExcludeTags  []string    `placeholder:"TAG" help:"Leave out the tests with one of these #tags."`
	Shuffle      shuffleFlag `help:"Run files and tests in a random order. --shuffle=N repeats one."`
	Jobs         jobs        `placeholder:"N" help:"How many files run at once (the number of cores)."`
	List         bool        `xor:"list-tap,list-coverage,mode" help:"Name the tests, and run none."`
	Update       bool        `xor:"mode" help:"Write the golden traces that are missing or differ."`
	StressReload bool        `xor:"mode" help:"Run again with reloads between ticks, and name each feature that a test then fails for."`
	Coverage     string      `xor:"list-coverage" placeholder:"FILE" help:"Write line coverage to this file as LCOV, and print it as a table."`
	TAP          bool        `name:"tap" xor:"list-tap,format" help:"Print the results as TAP."`
	JSON         bool        `name:"json" xor:"format" help:"Print the results as one JSON object."`
	GitHub       bool        `name:"github" help:"Also print each failure and warning as an annotation for GitHub Actions."`
	Verbose      bool        `help:"Show the features' logs of the tests that pass too, and name the test of each log."`

	// files are the reports that --junit and --coverage ask for.
	files []testFile
}

// shuffleFlag is a switch that may be given a seed.
type shuffleFlag struct {
	on   bool
	seed *uint64
}

func (*shuffleFlag) IsBool() bool { return true }

func (s *shuffleFlag) Decode(ctx *kong.DecodeContext) error {
	s.on = true
	if ctx.Scan.Peek().Type != kong.FlagValueToken {
		return nil
	}
	text := ctx.Scan.Pop().String()
	seed, err := strconv.ParseUint(text, 10, 64)
	if err != nil {
		return fmt.Errorf("%q is not a seed; give the whole number that an earlier run printed", text)
	}
	s.seed = &seed
	return nil
}

func (c *testCommand) Validate() error {
	for _, tags := range [][]string{c.Tags, c.ExcludeTags} {
		for i, tag := range tags {
			tags[i] = strings.TrimPrefix(strings.TrimSpace(tag), "#")
		}
	}
	switch {
	case c.List && c.JUnit != "":
		return errors.New("--list and --junit can't be used together")
	case outfile.Same(c.Coverage, c.JUnit):
		return errors.New("--coverage and --junit name the same file; give each its own")
	case strings.HasSuffix(c.Coverage, ".lua") || strings.HasSuffix(c.JUnit, ".lua"):
		return errors.New("a report would overwrite a Lua file; " +
			"--coverage and --junit take the file to write, as in --coverage lcov.info")
	}
	return nil
}

func (*testCommand) Help() string {
	return `Budgets of instructions end a script that runs away, so that a busy machine fails no test: --call-time is 2m here,
unless it is given or a budget is 0.

Examples:

  runner test
  runner test features/dash --filter "cooldown" --watch
  runner test --junit results.xml --coverage lcov.info
  runner test features/dash --verbose
  runner test --exclude-tags slow --shuffle
  runner test features/dash --stress-reload`
}

// patientCallTime stands in for the usual --call-time, which a busy machine can reach before a budget runs out. It is
// left only to end a script whose few instructions are each very slow, such as comparisons of huge strings.
const patientCallTime = span(2 * time.Minute)

func (c *testCommand) Run(in *invocation) error {
	// Where a budget is lifted, only the clock ends a loop that never does.
	if in.CallTime == nil && limit(in.Budget) >= 0 && limit(in.LoadBudget) >= 0 {
		in.CallTime = new(patientCallTime)
	}
	if err := c.prepareFiles(); err != nil {
		return err
	}
	if !c.Watch {
		return c.runOnce(in)
	}
	paths, err := c.pathsToWatch(in)
	if err != nil {
		return err
	}
	c.watch(in, paths)
	return nil
}

// pathsToWatch fails for an argument that is neither a path nor a feature's ID. The default folders need not exist yet.
func (c *testCommand) pathsToWatch(in *invocation) ([]string, error) {
	catalog, err := in.open()
	if err != nil {
		return nil, err
	}
	for _, path := range c.Paths {
		isFeature := slices.ContainsFunc(catalog.Features(), func(f bindings.Feature) bool { return f.ID == path })
		if _, err := os.Stat(path); err != nil && !isFeature {
			return nil, cannot("watch", path, err)
		}
	}
	paths := slices.Concat(in.dirs(), c.Paths)
	if len(c.Paths) == 0 {
		paths = append(paths, "tests")
	}
	return paths, nil
}

// watch runs the specs now and after each save, until a signal.
func (c *testCommand) watch(in *invocation, paths []string) {
	ctx, release := in.untilSignal()
	defer release()
	problems := newWarnings()
	changes, stop := bindings.WatchPaths(paths, problems.add)
	defer stop()

	round := func() {
		if err := c.runOnce(in); err != nil && !errors.Is(err, errReported) {
			in.log.Error(err)
		}
		in.log.Info("watching %s; Ctrl-C stops", strings.Join(paths, ", "))
	}
	round()
	for in.out.Err() == nil {
		select {
		case <-ctx.Done():
			return
		case err := <-problems:
			in.log.Warn(err)
		case <-changes:
			round()
		}
	}
}

func (c *testCommand) config() bindings.TestConfig {
	config := bindings.TestConfig{
		Paths:       c.Paths,
		Filter:      c.Filter,
		Tags:        c.Tags,
		ExcludeTags: c.ExcludeTags,
		Seed:        c.Seed,
		Shuffle:     c.Shuffle.seed,
		Jobs:        c.Jobs.orCores(),
	}
	if c.Shuffle.on && config.Shuffle == nil {
		config.Shuffle = new(uint64(rand.Uint32()))
	}
	switch {
	case c.List:
		config.Mode = bindings.ListTests
	case c.Update:
		config.Mode = bindings.UpdateTraces
	case c.StressReload:
		config.Mode = bindings.StressReload
	}
	return config
}

// runOnce runs the specs, and writes every report.
func (c *testCommand) runOnce(in *invocation) error {
	config := c.config()
	config.Debugger = in.debugger
	run := &testRun{counts: map[bindings.TestStatus]int{}, shuffle: config.Shuffle}
	if run.shuffle != nil {
		in.log.Info("shuffled; --shuffle=%d repeats this order", *run.shuffle)
	}
	if c.Coverage != "" {
		config.Coverage = func(f bindings.FileCoverage) { run.covered = append(run.covered, f) }
	}
	if c.Verbose {
		config.Verbose = func(hook bindings.TestResult) { c.logScripts(in, hook) }
	}
	catalog, err := in.open()
	if err == nil {
		err = catalog.Test(config, func(r bindings.TestResult) {
			c.logResult(in, r)
			run.results = append(run.results, r)
			run.counts[r.Status]++
		})
	}
	in.log.EndProgress()
	run.problem = err
	if err == nil {
		run.problem = c.checkSomeRan(run)
	}
	switch {
	case c.TAP:
		tap.Write(in.out, run.results, run.problem)
	case c.JSON:
		run.writeJSON(in.out)
	case c.List:
		run.writeList(in.out)
	case err == nil:
		if c.Coverage != "" {
			coverage.Table(in.out, run.covered)
		}
		run.writeText(in.out)
	}
	if c.GitHub {
		run.writeAnnotations(in.annotations(c.TAP || c.JSON))
	}
	in.out.Flush()
	written := c.writeFiles(in, run)
	if run.problem != nil {
		return run.problem
	}
	if !written || run.counts[bindings.TestFailed] > 0 {
		return errReported
	}
	return nil
}

// logResult puts a test's logs, its warnings and its mark of progress on stderr, as soon as it has ended.
func (c *testCommand) logResult(in *invocation, r bindings.TestResult) {
	c.logScripts(in, r)
	if r.Warnings != nil {
		in.log.EndProgress()
		in.log.Faults(r.Warnings...)
	}
	if !c.List {
		style, symbol := progressMark(r.Status)
		in.log.Progress(r.File, style, symbol)
	}
}

// logScripts writes what the scripts of a test, a setup or a teardown have logged.
func (c *testCommand) logScripts(in *invocation, r bindings.TestResult) {
	test := ""
	if c.Verbose {
		test = cmp.Or(r.Name, place(r.File, r.Line))
	}
	for i := range r.Logs {
		in.log.ScriptInTest(test, &r.Logs[i])
	}
}

// checkSomeRan fails a run in which no test ran, or under --list none was found.
func (c *testCommand) checkSomeRan(run *testRun) error {
	someRan := len(run.results) > run.counts[bindings.TestPending]
	someListed := c.List && len(run.results) > 0
	switch {
	case someRan || someListed:
		return nil
	case len(run.results) == 0 && len(c.Tags)+len(c.ExcludeTags) > 0:
		return errors.New("no test ran: none has the tags and the name asked for; --list alone shows them all")
	case len(run.results) == 0 && c.Filter != "":
		return fmt.Errorf("no test ran: none has a name that matches --filter %q", c.Filter)
	}
	return errors.New(`no test ran: write one with it("name", function() … end)`)
}
