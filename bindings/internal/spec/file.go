package spec

import (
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
	// Events are the last of a failed test, and Logs the spec's own, or after a failure all.
	Events, Logs []event.Event
	Took         time.Duration

	test, steps int      // the serial of its block, or 0 if it is no test; and the ticks that it ran
	reloaded    []string // the features that reloads were forced on
	faulted     bool     // whether its world had faults, taken or not
}

// file is one run of a spec file.
type file struct {
	*Runner
	File
	report   func(Result)
	coverage *sandbox.Coverage
	strains  map[int]*strain // by the serial of a test
	traces   map[string]int  // the line of the test that used each
	sound    []string        // the games that are known to link without the fixtures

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
	root, faults := f.load(f.Path)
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

func (f *file) load(path string) (*block, def.Faults) {
	unreadable := func(err error) def.Faults { return def.Faults{{Origin: def.Origin{File: path}, Message: err.Error()}} }
	namespace, dir := "spec", filepath.Dir(path)
	var source *loader.Source
	if folder := FeatureFolder(path); folder != "" {
		feature := f.Catalog.FeatureAt(folder)
		if feature == nil {
			return nil, unreadable(fmt.Errorf("its feature, in %s, is hidden by another with the same ID", folder))
		}
		f.feature, namespace, dir, source = feature.ID, feature.ID, folder, feature.Source
	} else {
		var err error
		if source, err = f.folder(dir, f.Catalog.Limits); err != nil {
			return nil, unreadable(err)
		}
	}
	name, err := relative(dir, path)
	if f.Draft != nil {
		source = source.With(map[string][]byte{name: f.Draft})
	}
	main := source.Files[name]
	if err != nil || main == nil {
		return nil, unreadable(errors.New("this is not a Lua file; a spec's name ends in " + suffix))
	}

	// A test may step its world for as long as it likes: only its own instructions are limited.
	limits := f.Catalog.Limits
	limits.CallTime = -1
	host := api.NewHost(nil)
	host.Coverage = f.coverage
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
		// A test may have reloaded the file, so its world knows the text best.
		if blameCaller(fault); f.session != nil {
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
	if !b.any(path, f.Wanted) {
		return
	}
	if b.children == nil {
		f.report(f.runTest(path))
		return
	}
	hooks := func(name string, list []lua.LValue) bool {
		if len(list) == 0 || f.List {
			return true
		}
		result := f.inWorld(path, func(t *trial, result *Result) { f.call(result, list, name == "setup") })
		if result.Name = strings.TrimSpace(result.Name + " (" + name + ")"); result.Faults != nil {
			f.report(result)
		}
		return result.Faults == nil
	}
	if hooks("setup", b.setup) {
		for _, child := range b.children {
			f.runBlock(child, path)
		}
	}
	hooks("teardown", b.teardown)
}

func (f *file) runTest(path []*block) Result {
	test := path[len(path)-1]
	if test.body == lua.LNil || f.List {
		return Result{Name: fullName(path), At: test.at, Pending: test.body == lua.LNil}
	}
	return f.inWorld(path, func(t *trial, result *Result) {
		result.test, t.strain = test.serial, f.strains[test.serial]
		var before, after []lua.LValue
		for _, b := range path {
			before, after = append(before, b.beforeEach...), slices.Concat(b.afterEach, after)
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
			result.Pending, result.Reason = true, string(reason)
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
	began, t := time.Now(), &trial{file: f, at: path[len(path)-1].at}
	result := Result{Name: fullName(path), At: t.at}
	catalog, options, faults := f.options(path)
	options.Harness = t
	options.Warn = func(_ int64, warning *def.Fault) { f.warnings = append(f.warnings, warning) }
	f.warnings = nil
	if faults == nil {
		t.session, faults = catalog.Start(options)
	}
	if t.session == nil {
		result.Faults = faults.WithoutWarnings()
		f.blameUseWorld(result.Faults, path)
		return result
	}
	f.session, f.blocks = t.session, path
	defer func() { f.session = nil }()
	work(t, &result)
	result.Warnings = f.warnings
	result.steps, result.reloaded, result.faulted = t.steps, t.reloaded, t.session.World.FaultCount() > 0

	// A fault in a feature is often why an assertion failed, so it comes first.
	var scripted def.Faults
	for _, e := range t.TakeFaults() {
		scripted = append(scripted, f.faults(e.Detail.(*def.Fault))...)
	}
	if result.Faults = append(scripted, result.Faults...); result.Faults != nil {
		const lastEvents = 20
		result.Pending, result.Events = false, slices.Clone(t.events[max(0, len(t.events)-lastEvents):])
	}
	result.Took, result.Logs = time.Since(began), slices.DeleteFunc(t.logs, func(e event.Event) bool {
		return result.Faults == nil && e.Detail.(*event.LogDetail).At.Feature != fixtureID
	})
	return result
}
