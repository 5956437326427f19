package mirror

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// eventList is the events of one frame, each with who may hear it.
type eventList struct {
	all []addressedEvent
	// hasDesigners is set if some are only for designers, and players has those to whom one is addressed.
	hasDesigners bool
	players      []def.Entity
}

type addressedEvent struct {
	text         protocol.Encoded[protocol.Event]
	forDesigners bool
	// player, unless zero, is the only one to hear it.
	player def.Entity
}

func (l *eventList) add(world *runtime.World, e *event.Event) {
	added := addressedEvent{text: EncodeEvent(world, e)}
	switch e.Kind {
	case event.Log, event.Fault, event.Reload, event.Message:
		added.forDesigners = true
		l.hasDesigners = true
	case event.Notice:
		added.player = e.Entity
	case event.Announce:
		// A Go host may announce something about an entity that is no player, which is for everyone.
		if info, err := world.Info(e.Entity); err != nil || info.Kind == "Player" {
			added.player = e.Entity
		}
	}
	if added.player != 0 && !slices.Contains(l.players, added.player) {
		l.players = append(l.players, added.player)
	}
	l.all = append(l.all, added)
}

// heardBy returns the events for a client, whose player may be zero.
func (l *eventList) heardBy(designer bool, player def.Entity) []protocol.Encoded[protocol.Event] {
	heard := make([]protocol.Encoded[protocol.Event], 0, len(l.all))
	for _, e := range l.all {
		if (designer || !e.forDesigners) && (e.player == 0 || e.player == player) {
			heard = append(heard, e.text)
		}
	}
	return heard
}

// EncodeEvent returns one of a world's latest events as clients get it.
func EncodeEvent(world *runtime.World, e *event.Event) protocol.Encoded[protocol.Event] {
	described := protocol.Event{Event: e}
	if e.Kind == event.Cue {
		described.Look = world.CueLook(e.Name)
	}
	return described.Encode()
}
