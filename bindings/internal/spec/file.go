package spec

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Result is the outcome of one test. It passed if it has no faults and is not pending.
type Result struct {
	Name    string
	At      sandbox.Position
	Pending bool
	Reason  string
	Faults  def.Faults
	// Warnings are the quiet ones of its worlds.
	Warnings def.Faults
	// Events are the last of a failed test, and Logs the spec's own, or all after a failure or under AllLogs.
	Events, Logs []event.Event
	Took         time.Duration
	// IsPassedHook marks a setup or teardown that is reported only for its logs.
	IsPassedHook bool

	test     int      // the serial of its block, or 0 if it is no test
	steps    int      // the ticks that it ran
	reloaded []string // the features that reloads were forced on
	faulted  bool     // whether its world had faults, taken or not
}

// file is one run of a spec file.
type file struct {
	*Runner
	File
	report   func(Result)
	coverage *sandbox.Coverage
	reloads  map[int]*reloadPlan // under --stress, by the serial of a test
	traces   map[string]int      // the line of the test that used each
	linked   []string            // the experiences, each with its extra features, that are known to link without the fixtures

	declared *loader.Declared
	feature  string // the one it is in, if any
	library  libraryCalls
	session  *loader.Session // that of the running test
	warnings def.Faults      // those of that test so far
	blocks   []*block        // those around it, and the test itself
}

// fixtureID is the feature that a spec's own declarations and additions belong to.
const fixtureID = "(spec)"

// run runs the tests. A file that does not load is reported as one failed test.
func (f *file) run() {
	root, faults := f.load()
	if faults.Failed() {
		f.report(Result{Name: f.Path, At: sandbox.Position{File: f.Path, Line: 1}, Faults: faults})
		return
	}
	root.number(0)
	if f.Shuffle != nil {
		root.shuffle(f.order(f.Path))
	}
	root.randomize(f.Seed, f.Shuffle != nil)
	f.traces = map[string]int{}
	f.runBlock(root, nil)
}

// locate finds the file among those of its feature, or of its folder if it is in none. It sets f.feature.
func (f *file) locate() (source *loader.Source, main *loader.File, err error) {
	dir := FeatureFolder(f.Path)
	if dir != "" {
		feature := f.Catalog.FeatureAt(dir)
		if feature == nil {
			return nil, nil, fmt.Errorf("its feature, in %s, is hidden by another with the same ID", dir)
		}
		f.feature = feature.ID
		source = feature.Source
	} else {
		dir = filepath.Dir(f.Path)
		source, err = f.folder(dir, f.Catalog.Limits)
		if err != nil {
			return nil, nil, err
		}
	}

	name, err := relative(dir, f.Path)
	if f.Draft != nil {
		source = source.With(map[string][]byte{name: f.Draft})
	}
	main = source.Files[name]
	if err != nil || main == nil {
		return nil, nil, errors.New("this is not a Lua file; a spec's name ends in " + suffix)
	}
	return source, main, nil
}

// load runs the file's top level, which declares its fixtures and its blocks, and returns the root of those.
func (f *file) load() (*block, def.Faults) {
	source, main, err := f.locate()
	if err != nil {
		return nil, def.Faults{{Origin: def.Origin{File: f.Path}, Message: err.Error()}}
	}
	namespace := cmp.Or(f.feature, "spec")

	// A test may step its world for as long as it likes: only its own instructions are limited.
	limits := f.Catalog.Limits
	limits.CallTime = -1
	host := api.NewHost(nil)
	host.Coverage = f.coverage
	host.Debug(f.Debugger)
	f.declared = f.Catalog.Prepare(fixtureID, namespace, source, host, limits)
	script := f.declared.Script
	script.Spec = true

	f.library, err = install(script, assignedGlobals(main, limits), f.sweep)
	if err != nil {
		return nil, f.faults(script.Fault(err))
	}
	f.declared.Run(main)
	if faults := f.faults(f.declared.Faults()...); faults.Failed() {
		return nil, faults
	}
	results, err := script.State.Call(sandbox.LoadBudget, f.library.collect)
	if err != nil {
		return nil, f.faults(script.Fault(err))
	}
	return readBlock(results[0].(*lua.LTable)), nil
}

// relative returns a path from a folder, with forward slashes.
func relative(dir, path string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		path, err = filepath.Abs(path)
	}
	if err == nil {
		path, err = filepath.Rel(dir, path)
	}
	return filepath.ToSlash(path), err
}

// faults puts faults at the spec's own lines, with their text.
func (f *file) faults(faults ...*def.Fault) def.Faults {
	for _, fault := range faults {
		blameCaller(fault)
		if f.session != nil {
			// A test may have reloaded the file, so its world knows the text best.
			f.session.Locate(fault)
		} else {
			f.Catalog.Annotate(fault)
			f.declared.Quote(fault)
		}
	}
	return faults
}

// runBlock runs the wanted tests of a block, within its setup and teardown.
func (f *file) runBlock(b *block, outer []*block) {
	path := append(slices.Clip(outer), b)
	if !b.holdsWanted(path, f.Wanted) {
		return
	}
	if b.children == nil {
		f.report(f.runTest(path))
		return
	}
	if f.runHooks(path, "setup", b.setup) {
		for _, child := range b.children {
			f.runBlock(child, path)
		}
	}
	f.runHooks(path, "teardown", b.teardown)
}

// runHooks runs a block's setup or teardown in a world of its own, and reports whether it passed.
// A failure is reported as a test.
func (f *file) runHooks(path []*block, name string, hooks []lua.LValue) bool {
	if len(hooks) == 0 || f.List {
		return true
	}
	result := f.inWorld(path, func(_ *trial, result *Result) { f.call(result, hooks, name == "setup") })
	result.Name = strings.TrimSpace(result.Name + " (" + name + ")")
	passed := result.Faults == nil
	result.IsPassedHook = passed
	if !passed || f.AllLogs && len(result.Logs) > 0 {
		f.report(result)
	}
	return passed
}

// runTest runs the test at the end of a path, between the before_each and after_each of the blocks around it.
func (f *file) runTest(path []*block) Result {
	test := path[len(path)-1]
	if test.body == lua.LNil || f.List {
		return Result{Name: fullName(path), At: test.at, Pending: test.body == lua.LNil}
	}
	return f.inWorld(path, func(t *trial, result *Result) {
		result.test = test.serial
		t.plan = f.reloads[test.serial]

		var before, after []lua.LValue
		for _, b := range path {
			before = append(before, b.beforeEach...)
			after = slices.Concat(b.afterEach, after) // the innermost runs first
		}
		f.call(result, append(before, test.body), true)
		f.call(result, append([]lua.LValue{f.library.finishBody}, after...), false)
		f.call(result, []lua.LValue{f.library.finishTest}, false)
	})
}

// call runs some functions of the spec, and notes how they fail.
func (f *file) call(result *Result, functions []lua.LValue, stopAtFailure bool) {
	script := f.declared.Script
	for _, fn := range functions {
		_, err := script.State.Call(sandbox.LoadBudget, fn)
		failed, ok := errors.AsType[*sandbox.Error](err)
		if !ok {
			continue
		}
		if t, ok := failed.Value.(*lua.LTable); ok && t.RawGetString("pending") != lua.LNil {
			reason, _ := t.RawGetString("pending").(lua.LString)
			result.Pending = true
			result.Reason = string(reason)
		} else {
			result.Faults = append(result.Faults, f.faults(script.Fault(err))...)
		}
		if stopAtFailure {
			return
		}
	}
}

// inWorld does some work in a fresh world, and adds that world's faults to the result.
func (f *file) inWorld(path []*block, work func(*trial, *Result)) Result {
	began := time.Now()
	t := &trial{file: f, at: path[len(path)-1].at}
	result := Result{Name: fullName(path), At: t.at}

	catalog, options, faults := f.options(path)
	options.Harness = t
	options.Debugger = f.Debugger
	options.Warn = func(_ int64, warning *def.Fault) { f.warnings = append(f.warnings, warning) }
	f.warnings = nil
	if faults == nil {
		t.session, faults = catalog.Start(options)
	}
	if t.session == nil {
		result.Faults = faults.WithoutWarnings()
		f.blameUseWorld(result.Faults, path)
		f.Catalog.DebugCrashes(result.Faults, f.Debugger)
		return result
	}

	f.session = t.session
	f.blocks = path
	defer func() { f.session = nil }()
	work(t, &result)

	t.finish(&result)
	result.Took = time.Since(began)
	return result
}
