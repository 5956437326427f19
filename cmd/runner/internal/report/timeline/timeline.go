// Package timeline tells a world's events as a story, and sums them up. It knows no feature by name.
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
	// abilities holds the IDs seen to start, by which a cost, paid just before, is told from an effect.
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

// Recount writes every one of the events of a world that is gone, by tick.
func Recount(out *term.Output, events []event.Event) {
	t := New(out, nil, true)
	t.Tell(events)
}

// Tell writes the events of the tick that just ran.
func (t *Timeline) Tell(events []event.Event) {
	t.Follow(events, func(i int) {
		if t.worthTelling(events, i) {
			t.Write(&events[i])
		}
	})
}

// Follow reads the events of the tick that just ran, and visits each while entities have the names they had then.
func (t *Timeline) Follow(events []event.Event, visit func(i int)) {
	t.roster.learn(events)
	for i := range events {
		if events[i].Kind == event.AbilityStarted {
			t.abilities[events[i].Name] = true
		}
	}
	for i := range events {
		e := &events[i]
		if player := takenAtOnce(events, i); player != 0 {
			t.roster.possess(player, e.Entity)
		}
		if visit(i); e.Kind == event.Possess {
			t.roster.possess(e.Entity, e.Source)
		}
	}
}

// Phrase words an event.
func (t *Timeline) Phrase(e *event.Event) string {
	_, text := t.phrase(e)
	return text
}

// Write writes one event, however dull.
func (t *Timeline) Write(e *event.Event) {
	stamp := fmt.Sprintf("  tick %4d", e.Tick)
	if t.world != nil {
		stamp = fmt.Sprintf("%7.2fs", float64(e.Tick)/float64(t.world.TickRate()))
	}
	style, text := t.phrase(e)
	t.out.Printf("%s  %s\n", t.out.Paint(term.Dim, stamp), t.out.Paint(style, term.Line(text)))
}

// takenAtOnce returns the player for whom the spawn at an index was made, or zero.
func takenAtOnce(events []event.Event, i int) def.Entity {
	if i >= 0 && i+1 < len(events) && events[i].Kind == event.Spawn {
		if next := &events[i+1]; next.Kind == event.Possess && next.Source == events[i].Entity {
			return next.Entity
		}
	}
	return 0
}

func byOther(e *event.Event) bool { return e.Source != 0 && e.Source != e.Entity }
