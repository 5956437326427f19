package ability

import (
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Kept estimates the bytes of what a feature has granted or applied to the actor, and shows visit the tables in that.
func (a *Actor) Kept(feature string, visit func(*plain.Table)) (bytes int64) {
	for _, b := range a.bundles {
		if b.feature == feature {
			bytes += work.GrantBytes * int64(max(1, len(b.grants)))
		}
	}
	for _, e := range a.effects {
		if featureOf(e.By) == feature {
			bytes += work.EffectBytes + work.GrantBytes*int64(len(e.grants))
			visit(e.Values)
			visit(e.Payload)
		}
	}
	return bytes
}

// KeptByTasks is Kept for a feature's tasks. Their stacks are the script's to count.
func (s *System) KeptByTasks(feature string, visit func(*plain.Table)) (bytes int64) {
	const loanBytes = 8
	for _, t := range s.tasks {
		if !t.ended && featureOf(t.at) == feature {
			bytes += loanBytes * int64(cap(t.loans))
			visit(t.Payload)
		}
	}
	return bytes
}
