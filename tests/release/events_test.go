package release_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"testing"
)

// An event is one line of a command's --json output, with each field's value as it was written.
type event map[string]json.RawMessage

func (e event) field(name string) string { return string(e[name]) }

func (e event) String() string {
	text, _ := json.Marshal(e) // it was read from JSON
	return string(text)
}

// events are never empty. The last of a game is its summary, which has the hash.
type events []event

func (all events) summary() event { return all[len(all)-1] }

func parseEvents(t *testing.T, ran outcome) events {
	t.Helper()
	var all events
	for line := range bytes.Lines(ran.stdout) {
		var e event
		must(t, json.Unmarshal(line, &e))
		all = append(all, e)
	}
	if len(all) == 0 {
		must(t, ran.err)
		t.Fatal("the command printed nothing")
	}
	return all
}

// eventsOf runs a command with --json. It has to succeed: no row excuses a fault, or a file that is refused.
func eventsOf(t *testing.T, dir, runner string, args ...string) events {
	t.Helper()
	ran := run(dir, runner, slices.Concat(args, []string{"--json"})...)
	must(t, ran.err)
	return parseEvents(t, ran)
}

// firstDifference allows an event to have more fields today, since they break no reader.
func firstDifference(released, today events) error {
	for i := range min(len(released), len(today)) {
		for _, name := range slices.Sorted(maps.Keys(released[i])) {
			if released[i].field(name) != today[i].field(name) {
				return fmt.Errorf("line %d has another %q\nreleased: %s\ntoday:    %s", i+1, name, released[i], today[i])
			}
		}
	}
	if len(released) != len(today) {
		return fmt.Errorf("the release prints %d lines, and today's build %d", len(released), len(today))
	}
	return nil
}

// compare runs one command with both runners.
func (r *release) compare(t *testing.T, dir, today string, args ...string) error {
	t.Helper()
	difference := firstDifference(eventsOf(t, dir, r.runner, args...), eventsOf(t, dir, today, args...))
	if difference != nil {
		return fmt.Errorf("runner %s: %w", args, difference)
	}
	return nil
}
