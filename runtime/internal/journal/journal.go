// Package journal collects a world's events, and counts its faults.
package journal

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// Journal is the event stream of one world.
type Journal struct {
	Clock *clock.Clock
	// Locate, if set, fills in the file and line of a fault from its definition and path.
	Locate func(*def.Fault)
	// Log, if set, hears the logs, faults and reloads.
	Log func(event.Event)
	// Faults counts every fault, repeats included.
	Faults int
	// Muted makes Report do nothing.
	Muted bool

	// events is zero beyond its length, which Add relies on.
	events []event.Event
	// The events before the index read were handed out. Those before old were added before the last tick ended.
	read, old int
	// dropped counts the events that have left the buffer. An event's number is how many came before it.
	dropped int64
	// firstRead is the number of the first event that the last Read returned.
	firstRead int64
	// oversizedTicks counts the ticks in a row for which the buffer of events was far too large.
	oversizedTicks int
	// seenFaults holds a key for each fault that has had its event.
	seenFaults map[string]bool
}

// Add appends an event, and returns it to be filled in before anything else is added.
func (j *Journal) Add(kind event.Kind, e def.Entity, name string) *event.Event {
	// Growing into room that is already zero spares writing a whole event.
	n := len(j.events)
	if n == cap(j.events) {
		j.events = append(j.events, event.Event{})
	}
	j.events = j.events[:n+1]

	added := &j.events[n]
	added.Tick = j.Clock.Tick
	added.Kind = kind
	added.Entity = e
	added.Name = name
	return added
}

// Emit appends a whole event, at the current tick. Logs, faults and reloads come only this way.
func (j *Journal) Emit(e event.Event) {
	e.Tick = j.Clock.Tick
	j.events = append(j.events, e)
	if j.Log != nil && (e.Kind == event.Log || e.Kind == event.Fault || e.Kind == event.Reload) {
		j.Log(e)
	}
}

// Read returns the events that no earlier Read returned.
func (j *Journal) Read() []event.Event {
	unread := j.events[j.read:len(j.events):len(j.events)]
	j.firstRead = j.dropped + int64(j.read)
	j.read = len(j.events)
	return unread
}

// Reread returns one of the events that the last Read returned, and its number.
func (j *Journal) Reread(index int) (e *event.Event, number int64) {
	number = j.firstRead + int64(index)
	return &j.events[number-j.dropped], number
}

// Next returns the number that the next event will have.
func (j *Journal) Next() int64 { return j.dropped + int64(len(j.events)) }

// Dropped returns the number of the oldest event that is still there.
func (j *Journal) Dropped() int64 { return j.dropped }

// BeginTick drops the events that were read, and those that went unread since the last tick.
func (j *Journal) BeginTick() {
	used := len(j.events)
	j.events = slices.Delete(j.events, 0, max(j.read, j.old))
	j.dropped += int64(used - len(j.events))
	j.read = 0
	j.old = 0
	j.shrink(used)
}

// shrink gives back the room that one burst of events took, such as the spawning of a crowd, once it has long gone
// unused. It is called on each tick, with the number of events that the buffer held.
func (j *Journal) shrink(used int) {
	const (
		smallCapacity = 4096
		patience      = 256 // ticks
	)
	if cap(j.events) < max(smallCapacity, 8*used) {
		j.oversizedTicks = 0
		return
	}
	j.oversizedTicks++
	if j.oversizedTicks > patience {
		j.events = append(make([]event.Event, 0, 2*used), j.events...)
		j.oversizedTicks = 0
	}
}

// EndTick marks the events so far as having had their chance to be read.
func (j *Journal) EndTick() { j.old = len(j.events) }
