package protocol

import (
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Event is something that happened in the world. Its kind decides its fields: they are those of [event.Event.Fields].
type Event struct {
	*event.Event
	// Look is sent only with a cue. It is that of the nearest handler that has one, or null.
	Look *plain.Table
}

// CueLookField is the name of Look in JSON.
const CueLookField = "look"

// Encode returns the event's JSON.
func (e Event) Encode() Encoded[Event] {
	const usualBytes = 160
	b := append(make([]byte, 0, usualBytes), '{')
	for key, value := range e.Fields() {
		b = appendKey(b, key)
		b = appendPlain(b, value, 1)
	}
	if e.Kind == event.Cue {
		b = appendKey(b, CueLookField)
		b = appendTableOrNull(b, e.Look, 1)
	}
	return append(b, '}')
}
