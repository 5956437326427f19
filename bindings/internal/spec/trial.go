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

// trial is the world of one test, and all that happened in it.
type trial struct {
	file    *file
	at      sandbox.Position
	session *loader.Session
	events  []event.Event
	dropped int
	faults  []event.Event
	logs    []event.Event

	steps    int
	strain   *strain  // nil unless reloads are forced
	reloaded []string // the features that they were forced on
}

// mostEvents bounds the memory of a test that runs for long.
const mostEvents = 1_000_000

// drain takes the world's new events.
func (t *trial) drain() {
	if t.session != nil {
		t.keep(t.session.World.Events())
	}
}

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
	if surplus := len(t.events) - mostEvents/2; len(t.events) > mostEvents {
		t.events, t.dropped = slices.Delete(t.events, 0, surplus), t.dropped+surplus
	}
}

func (t *trial) Step() {
	t.steps++
	due := t.strain.due(t.steps)
	if due {
		t.forceReload()
	}
	t.drain()
	if t.session.World.Step(); due {
		t.forceReload()
	}
}

func (t *trial) Events() ([]event.Event, error) {
	if t.drain(); t.dropped > 0 {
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

func (t *trial) Eval(line string, entities map[string]def.Entity) ([]string, *def.Fault) {
	return t.session.Eval(line, entities)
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
