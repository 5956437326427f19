package bindings

import "slices"

// LimitFlags tells a replay's limits as flags of the runner command, each with its value, as in "--trial-ticks 120".
//
// The flags inForce are for the limits that it runs under, where those are not the defaults. The flags lacking are for
// the recorded limits that it was denied, since they are higher than its config's. Neither has --call-time, which a
// recording does not hold.
//
// Deprecated: It serves the runner command, and keeps working. A host reads the flags that a replay lacks in its [Mismatch].
func (p *Replay) LimitFlags() (inForce, lacking []string) {
	features := p.game.session.Running()
	for _, limit := range newGameLimits(Limits(features.Limits), features.MaxEntities).stored() {
		if flag := limit.flagFor(limit.inForce()); flag != limit.flagFor(limit.byDefault) {
			inForce = append(inForce, flag)
		}
	}
	return inForce, slices.Clone(p.neededFlags)
}
