package room

import (
	"github.com/lyrebird/lyrebird/bindings/internal/mirror"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/event"
)

const (
	// leadUpSeconds is how much of the game before its moment a seek tells designers of. Every seek must play that much.
	leadUpSeconds = 3
	// maxLeadUpBytes keeps a crowd's events from flooding a connection while the strip is dragged.
	maxLeadUpBytes = 256 << 10
)

// leadUp is the latest events of a replay, which no client has been sent.
type leadUp struct {
	events []protocol.Encoded[protocol.Event]
	bytes  int
}

// add takes a world's latest events, and drops the oldest that are over the bound.
func (l *leadUp) add(world *runtime.World, events []event.Event) {
	for i := range events {
		text := mirror.EncodeEvent(world, &events[i])
		l.events = append(l.events, text)
		l.bytes += len(text)
	}
	for l.bytes > maxLeadUpBytes {
		l.bytes -= len(l.events[0])
		l.events = l.events[1:]
	}
}
