package ability

import "github.com/lyrebird/lyrebird/runtime/internal/clock"

// warm is for [clock.Wheel.Warm]. It reads the attribute that an effect is likely to change, and changes nothing.
//
// Thousands of actors do not fit the cache, and an execution follows one pointer after another. Reading ahead for many
// in a tight loop lets the processor wait for all of that memory at once. Without it, a tick of 10,000 entities with
// periodic effects takes about 1.6 times as long.
func (s *System) warm(owner clock.Owner) {
	e, isEffect := owner.(*Active)
	if !isEffect || len(e.rules.Modifiers) == 0 {
		return
	}
	a := e.target
	likely := e.rules.Modifiers[0].Attribute.Hint
	// The last two tests always hold. They are here for the memory that they read.
	if likely < len(a.attributes) && a.ties != nil && a.attributes[likely].rules != nil {
		s.warmed = a.attributes[likely].modifiers
	}
}
