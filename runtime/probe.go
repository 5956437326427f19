package runtime

// Probe hears what a debugger must, on the goroutine that owns the world. It may block, and may read the world through
// [World.Look]. It is not in snapshots.
//
// Deprecated: It serves the runner command, and keeps working. A host that follows a game uses [Tap] and [World.Events].
type Probe interface {
	// Taking hears a submitted command other than a Call, before any of it is carried out.
	Taking(Command)
	// Changed hears that a tag or an attribute may have changed, before anything reacts. The cause is the ID of an effect
	// or an ability, or empty.
	Changed(cause string)
	// Observing hears that [World.Observe] begins or ends.
	Observing(on bool)
	// Stepped hears that a tick is over, after the tap.
	Stepped()
}

// SetProbe gives the world its one probe.
//
// Deprecated: It serves the runner command, and keeps working. See [Probe].
func (w *World) SetProbe(p Probe) {
	w.probe = p
	w.abilities.Probe = p.Changed
}

// Look is [World.Observe] for a debugger, which may have stopped in the middle of anything. Not even a cue can be sent.
//
// Deprecated: It serves the runner command, and keeps working. A host calls [World.Observe].
func (w *World) Look(look func()) error {
	wasObserving, wasLooking := w.observing, w.looking
	w.observing, w.looking = true, true
	defer func() { w.observing, w.looking = wasObserving, wasLooking }()
	return w.kernel.Purely(func() error {
		look()
		return nil
	})
}
