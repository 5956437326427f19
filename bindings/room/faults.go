package room

import (
	"bytes"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// logIfNew logs the faults of a start or an edit, unless they are those that the designers were last sent.
func (r *Room) logIfNew(faults def.Faults) {
	faults = faults.WithoutWarnings()
	if len(faults) > 0 && faults.Error() != r.sent.faults.Error() {
		r.reportFaults(faults)
		r.note("waiting for a save that puts this right")
	}
}

// sendFaults tells the designers what keeps a game from starting or an edit from being loaded, if that has changed.
func (r *Room) sendFaults() {
	before := r.faultsMessage()
	r.sent.faults = nil
	for _, f := range slices.Concat(r.reloadFaults, r.startFaults).WithoutWarnings() {
		if !hasFault(r.sent.faults, f) {
			r.sent.faults = append(r.sent.faults, f)
		}
	}
	if message := r.faultsMessage(); !bytes.Equal(message, before) {
		r.sendToDesigners(message)
	}
}

func hasFault(faults def.Faults, f *def.Fault) bool {
	return slices.ContainsFunc(faults, func(other *def.Fault) bool { return other.Error() == f.Error() })
}

func (r *Room) faultsMessage() []byte {
	return protocol.Encode(&protocol.Faults{Faults: protocol.Each(r.sent.faults, protocol.FaultOf)})
}
