package room

import (
	"bytes"
	"slices"
	"sync/atomic"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// scriptFaults is the faults that a game's scripts have had, for as long as the code at fault is running. A world tells
// of each only once, so the list is kept for designers who come later.
type scriptFaults struct {
	list []scriptFault // oldest first
	// features is what the world ran when its events were last read.
	features []*def.Feature
}

type scriptFault struct {
	*def.Fault
	// id lets a client tell a fault that has come back from the one that it dismissed.
	id int64
}

const maxScriptFaults = 100

// lastFaultID is atomic because a seek reads its replay's events off the room's goroutine.
var lastFaultID atomic.Int64

// read takes a world's latest events, and reports whether they changed the list. The faults of a refused reload are
// among the events too, and are left out.
func (s *scriptFaults) read(world *runtime.World, events []event.Event, refused def.Faults) (changed bool) {
	// Dropping comes first, since new code can fail before the event of its own reload.
	features := world.FeatureDefinitions()
	if !slices.Equal(features, s.features) {
		s.features = features
		s.dropReplaced(world.Features(), events)
		changed = true
	}
	for i := range events {
		fault, ok := events[i].Detail.(*def.Fault)
		if ok && !slices.Contains(refused, fault) {
			s.add(fault)
			changed = true
		}
	}
	return changed
}

// copy returns the list as it is now, without the features, which would keep their world alive.
func (s *scriptFaults) copy() scriptFaults { return scriptFaults{list: slices.Clone(s.list)} }

// copyFor returns the list for another world that runs the same code.
func (s *scriptFaults) copyFor(world *runtime.World) *scriptFaults {
	return &scriptFaults{list: slices.Clone(s.list), features: world.FeatureDefinitions()}
}

// dropReplaced forgets the faults of the features that are off or were reloaded. It must follow a real change of
// features: after a save of comments alone, the world would not tell of a fault again.
func (s *scriptFaults) dropReplaced(active []string, events []event.Event) {
	s.list = slices.DeleteFunc(s.list, func(f scriptFault) bool {
		reloads := func(e event.Event) bool { return e.Kind == event.Reload && e.Name == f.Feature }
		return !slices.Contains(active, f.Feature) || slices.ContainsFunc(events, reloads)
	})
}

// add lists a fault. One that is listed already, perhaps on a line that has since moved, keeps its id.
func (s *scriptFaults) add(fault *def.Fault) {
	known := slices.IndexFunc(s.list, func(f scriptFault) bool {
		return f.File == fault.File && f.Source == fault.Source && f.Subject() == fault.Subject() && f.Message == fault.Message
	})
	if known >= 0 {
		s.list[known].Fault = fault
		return
	}
	if len(s.list) == maxScriptFaults {
		s.list = slices.Delete(s.list, 0, 1)
	}
	s.list = append(s.list, scriptFault{Fault: fault, id: lastFaultID.Add(1)})
}

// shownScriptFaults returns the list that is about the newest code. A replay of the recorded files has none of its own:
// its faults are the live game's, or have been put right since.
func (r *Room) shownScriptFaults() *scriptFaults {
	if r.past != nil && r.past.changedTo != nil {
		return r.past.faults
	}
	return r.live.faults
}

// noteScriptFaults takes the latest events of the game on show.
func (r *Room) noteScriptFaults(events []event.Event) {
	if r.showing() == protocol.ShowingRecorded {
		return
	}
	changed := r.shownScriptFaults().read(r.game.World(), events, r.reloadFaults)
	if changed {
		r.sendScriptFaults()
	}
}

func (r *Room) scriptFaultsMessage() []byte {
	faults := protocol.Each(r.shownScriptFaults().list, func(f scriptFault) protocol.ScriptFault {
		return protocol.ScriptFault{Fault: protocol.FaultOf(f.Fault), ID: f.id}
	})
	return protocol.Encode(&protocol.ScriptFaults{Faults: faults})
}

// sendScriptFaults sends the designers the list, if it has changed.
func (r *Room) sendScriptFaults() {
	if message := r.scriptFaultsMessage(); !bytes.Equal(message, r.sent.scriptFaults) {
		r.sent.scriptFaults = message
		r.sendToDesigners(message)
	}
}
