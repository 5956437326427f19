package spec

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// reloadPlan says which reloads --stress forces on one test.
type reloadPlan struct {
	// steps is how many the test takes when it is left alone.
	steps int
	// only is the feature to reload, or "" for all that are active.
	only string
}

// due reports whether reloads come before and after a step, counted from 1. They do for the first few,
// and for a few more that are spread up to the last, so a long test has no more than a short one.
func (p *reloadPlan) due(step int) bool {
	const first, spread = 2, 6
	if p == nil || step > p.steps {
		return false
	}
	return step <= first || step*spread/p.steps != (step-1)*spread/p.steps
}

// stress runs the file as it is, and then with reloads in the tests that passed. Each run is of the whole
// file, loaded afresh, since a test may rely on those before it.
func (f *file) stress() {
	var results []Result
	report := f.report
	f.report = func(r Result) { results = append(results, r) }
	f.run()

	passed := map[int]Result{}
	for _, r := range results {
		// Any reload lets a fault be reported anew, so a test that expects faults would blame a sound feature.
		if r.test != 0 && r.Faults == nil && !r.Pending && r.steps > 0 && !r.faulted {
			passed[r.test] = r
		}
	}
	failures := f.rerun(passed, "")
	explained := f.findCulprits(passed, failures)
	for _, r := range results {
		if failure, ok := explained[r.test]; ok {
			r = failure
		}
		report(r)
	}
}

// findCulprits reruns the tests that failed under reloads, with one feature reloading at a time. It returns a failure for
// each, whose first faults name the features that break it.
func (f *file) findCulprits(passed, failures map[int]Result) map[int]Result {
	tests := map[int]Result{}
	features := map[string]bool{}
	for test, r := range failures {
		tests[test] = passed[test]
		for _, id := range r.reloaded {
			features[id] = true
		}
	}

	blame := map[int]def.Faults{}
	explained := maps.Clone(failures)
	for _, id := range slices.Sorted(maps.Keys(features)) {
		for test, r := range f.rerun(tests, id) {
			if blame[test] == nil {
				explained[test] = r
			}
			blame[test] = append(blame[test], f.blameReload(id, r))
		}
	}

	for test, r := range explained {
		if blame[test] == nil {
			at := passed[test].At
			blame[test] = def.Faults{{
				Origin:  def.Origin{File: at.File, Line: at.Line},
				Message: "this test passes, but not when these features reload together: " + strings.Join(r.reloaded, ", "),
				Hint:    usualCauses,
			}}
		}
		r.Faults = append(blame[test], r.Faults...)
		explained[test] = r
	}
	return explained
}

// rerun runs the file with reloads in some tests, and returns those of them that fail after one.
func (f *file) rerun(tests map[int]Result, only string) map[int]Result {
	failed := map[int]Result{}
	again := &file{Runner: f.Runner, File: f.File, reloads: map[int]*reloadPlan{}}
	again.report = func(r Result) {
		if r.Faults != nil && r.reloaded != nil {
			failed[r.test] = r
		}
	}
	for test, r := range tests {
		again.reloads[test] = &reloadPlan{steps: r.steps, only: only}
	}
	if len(tests) > 0 {
		again.run()
	}
	return failed
}

const (
	restartCauses = "a wait in a passive or an action.run, which starts over (use an effect or a named timer), " +
		"or an action.run that repeats its work (guard it with ctx.restarted)"
	usualCauses = "look for a file-level local, which a reload resets (keep it in state), " + restartCauses
)

// blameReload returns the fault that names a feature. It is at a file-level local that changes, if there is one.
func (f *file) blameReload(id string, r Result) *def.Fault {
	fault := &def.Fault{
		Origin:  def.Origin{Feature: id, File: r.At.File, Line: r.At.Line},
		Message: fmt.Sprintf("this test passes, but not when the feature %q reloads between ticks", id),
		Hint:    usualCauses,
	}
	d := f.Catalog.Feature(id)
	if d == nil {
		return fault
	}
	for _, name := range slices.Sorted(maps.Keys(d.Source.Files)) {
		if !isCode(name) {
			continue
		}
		chunk, err := d.Source.Files[name].Compile(f.Catalog.Limits)
		if err != nil {
			continue
		}
		for _, w := range chunk.Warnings(func(string) bool { return true }) {
			if w.Kind == sandbox.AssignedFileLocal {
				fault.File, fault.Line = w.File, w.Line
				fault.Word = w.Name
				fault.Hint = w.Message + "; failing that, look for " + restartCauses
				loader.Quote(fault, d.Source.Files[name])
				return fault
			}
		}
	}
	return fault
}

// forceReload reloads the features that the test's plan names, if they are active.
func (t *trial) forceReload() {
	features := slices.DeleteFunc(t.session.World.Features(), func(id string) bool {
		return id == fixtureID || t.plan.only != "" && id != t.plan.only
	})
	if len(features) == 0 {
		return
	}
	t.drain()
	t.reloaded = append(t.reloaded, features...)
	slices.Sort(t.reloaded)
	t.reloaded = slices.Compact(t.reloaded)

	for _, fault := range t.session.Redeclare(features) {
		if !fault.Warning {
			t.session.World.Report(fault)
		}
	}
	t.keep(slices.DeleteFunc(slices.Clone(t.session.World.Events()), marksRestart))
}

// marksRestart reports whether an event is of a kind that even a sound feature has when its tasks restart.
func marksRestart(e event.Event) bool {
	switch e.Kind {
	case event.AbilityStarted, event.AbilityEnded, event.EffectRemoved:
		return true
	case event.EffectApplied:
		return e.Text == "lasting"
	case event.Cue:
		return e.Text != "execute"
	}
	return false
}
