package spec

import (
	"fmt"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// trial is the world of one test, and all that happened in it. It is the api.Harness of that world.
type trial struct {
	file    *file
	at      sandbox.Position
	session *loader.Session
	events  []event.Event
	dropped int           // how many of the oldest events are no longer kept
	faults  []event.Event // those that the test has not taken
	logs    []event.Event

	steps    int
	plan     *reloadPlan // nil unless reloads are forced
	reloaded []string    // the features that they were forced on
}

// mostEvents bounds the memory of a test that runs for long.
const mostEvents = 1_000_000

// drain takes the world's new events.
func (t *trial) drain() {
	if t.session != nil {
		t.keep(t.session.World.Events())
	}
}

// keep records events. Past mostEvents, it drops the older half.
func (t *trial) keep(events []event.Event) {
	for _, e := range events {
		if e.Kind == event.Feature && e.Name == fixtureID {
			continue
		}
		if e.Kind == event.Fault {
			t.faults = append(t.faults, e)
		} else if e.Kind == event.Log && len(t.logs) < mostEvents {
			t.logs = append(t.logs, e)
		}
		t.events = append(t.events, e)
	}
	if len(t.events) > mostEvents {
		surplus := len(t.events) - mostEvents/2
		t.events = slices.Delete(t.events, 0, surplus)
		t.dropped += surplus
	}
}

// finish adds what happened in the world to a test's result.
func (t *trial) finish(result *Result) {
	result.faulted = t.session.World.FaultCount() > 0
	// A test with a fault may have meant its screen to be broken, and coverage must count only what the test has run.
	if !result.faulted && !t.session.IsCovered() {
		t.session.WarnOfScreens()
	}
	result.Warnings = t.file.warnings
	result.steps = t.steps
	result.reloaded = t.reloaded

	// A fault in a feature is often why an assertion failed, so it comes first.
	var scripted def.Faults
	for _, e := range t.TakeFaults() {
		scripted = append(scripted, t.file.faults(e.Detail.(*def.Fault))...)
	}
	result.Faults = append(scripted, result.Faults...)

	result.Logs = t.logs
	if result.Faults == nil {
		if !t.file.AllLogs {
			result.Logs = slices.DeleteFunc(t.logs, func(e event.Event) bool {
				return e.Detail.(*event.LogDetail).At.Feature != fixtureID
			})
		}
		return
	}
	const lastEvents = 20
	result.Pending = false
	result.Events = slices.Clone(t.events[max(0, len(t.events)-lastEvents):])
}

func (t *trial) Step() {
	t.steps++
	due := t.plan.due(t.steps)
	if due {
		t.forceReload()
	}
	t.drain()
	t.session.World.Step()
	if due {
		t.forceReload()
	}
}

func (t *trial) Events() ([]event.Event, error) {
	t.drain()
	if t.dropped > 0 {
		return nil, fmt.Errorf("the test has had over %d events, which are no longer all kept; count them with a listener", mostEvents)
	}
	return t.events, nil
}

func (t *trial) TakeFaults() []event.Event {
	t.drain()
	faults := t.faults
	t.faults = nil
	return faults
}

func (t *trial) Eval(feature, line string, entities map[string]def.Entity) ([]string, *def.Fault) {
	return t.session.Eval(feature, line, entities)
}

func (t *trial) Reload(edits loader.Edits) (string, error) {
	catalog, err := t.session.Running().Overlay(edits)
	if err != nil {
		return "", err
	}
	if faults := t.session.Reload(catalog, time.Now()); faults.Failed() {
		return faults.WithoutWarnings().Error(), nil
	}
	return "", nil
}
