package server

import (
	"bytes"
	"slices"

	"github.com/lyrebird/lyrebird/cmd/runner/internal/diagnostic"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
	"github.com/lyrebird/lyrebird/runtime/def"
)

func (r *room) logIfNew(faults def.Faults) {
	if faults = faults.WithoutWarnings(); len(faults) > 0 && faults.Error() != r.faults.Error() {
		r.config.Log.Faults(faults...)
		r.config.Log.Info("waiting for a save that puts this right")
	}
}

func (r *room) showFaults() {
	before := jsonl.Encode(r.faultsMessage())
	r.faults = nil
	for _, f := range slices.Concat(r.reloadFaults, r.startFaults).WithoutWarnings() {
		if !hasFault(r.faults, f) {
			r.faults = append(r.faults, f)
		}
	}
	if text := jsonl.Encode(r.faultsMessage()); !bytes.Equal(text, before) {
		r.tellDesigners(text)
	}
}

func hasFault(faults def.Faults, f *def.Fault) bool {
	return slices.ContainsFunc(faults, func(other *def.Fault) bool { return other.Error() == f.Error() })
}

func (r *room) faultsMessage() jsonl.Object {
	return jsonl.Object{"type", "faults", "faults", jsonl.Each(r.faults, diagnostic.Fields)}
}
