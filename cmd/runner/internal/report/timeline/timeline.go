// Package timeline puts a world's events into words, and sums them up. It knows no feature by name.
//
// A [Timeline] prints a line for each event: filter.go chooses the events, phrase.go words them, and roster.go names
// their entities. A [Summary] is the end of what runner run prints. An [Outcome] counts damage and deaths, for comparing
// two games and for writing specs.
package timeline

import (
	"fmt"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/term"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Timeline writes one line for each event that is worth telling.
type Timeline struct {
	out     *term.Output
	world   *runtime.World // nil if it is gone
	verbose bool
	roster  roster
	// abilities holds the IDs of the abilities seen to start. A loss of an attribute that names one of them is its cost.
	abilities map[string]bool
}

// New returns the timeline of a running world. Unless verbose, it leaves out what a spectator would
// not remark on. Logs and faults are left to the log either way.
func New(out *term.Output, world *runtime.World, verbose bool) *Timeline {
	t := &Timeline{out: out, world: world, verbose: verbose, roster: newRoster(), abilities: map[string]bool{}}
	if world != nil {
		t.roster.members[world.Game()] = member{name: "game"}
	}
	return t
}

// Recount writes all the events of a world that no longer exists, stamped with ticks and not with seconds.
func Recount(out *term.Output, events []event.Event) {
	t := New(out, nil, true)
	t.Tell(events)
}

// Tell writes the events of the tick that just ran.
func (t *Timeline) Tell(events []event.Event) {
	t.Follow(events, func(i int) {
		if t.isNotable(events, i) {
			t.Write(&events[i])
		}
	})
}

// Follow reads the events of the tick that just ran, and visits each while entities have the names they had then.
func (t *Timeline) Follow(events []event.Event, visit func(i int)) {
	t.roster.update(events)
	for i := range events {
		if events[i].Kind == event.AbilityStarted {
			t.abilities[events[i].Name] = true
		}
	}
	for i := range events {
		e := &events[i]
		if player := spawnedFor(events, i); player != 0 {
			t.roster.possess(player, e.Entity)
		}
		visit(i)
		if e.Kind == event.Possess {
			t.roster.possess(e.Entity, e.Source)
		}
	}
}

// Phrase words an event.
func (t *Timeline) Phrase(e *event.Event) string {
	_, text := t.phrase(e)
	return text
}

// Write writes one event, whether or not it is notable.
func (t *Timeline) Write(e *event.Event) {
	stamp := fmt.Sprintf("  tick %4d", e.Tick)
	if t.world != nil {
		stamp = fmt.Sprintf("%7.2fs", float64(e.Tick)/float64(t.world.TickRate()))
	}
	style, text := t.phrase(e)
	t.out.Printf("%s  %s\n", t.out.Paint(term.Dim, stamp), t.out.Paint(style, term.Line(text)))
}

// spawnedFor returns the player who takes the pawn that spawns at an index with the very next event. It returns zero
// for any other event, and for an index out of range.
func spawnedFor(events []event.Event, i int) def.Entity {
	if i < 0 || i+1 >= len(events) || events[i].Kind != event.Spawn {
		return 0
	}
	next := &events[i+1]
	if next.Kind == event.Possess && next.Source == events[i].Entity {
		return next.Entity
	}
	return 0
}

// byOther reports whether an event was brought about by an entity other than its subject.
func byOther(e *event.Event) bool { return e.Source != 0 && e.Source != e.Entity }
