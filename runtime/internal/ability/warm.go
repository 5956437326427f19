package ability

import "github.com/lyrebird/lyrebird/runtime/internal/clock"

// A crowd does not fit the cache, and the work on one actor follows one pointer after another. These read ahead
// for many actors in a tight loop, so that the processor waits for all of that memory at once. They change nothing.

// Warm is for [clock.Wheel.Warm]. It reads the attribute that an effect is likely to change.
func (s *System) Warm(owner clock.Owner) {
	if e, ok := owner.(*Active); ok && len(e.rules.Modifiers) > 0 {
		if list, i := e.target.attributes, e.rules.Modifiers[0].Attribute.Hint; i < len(list) && e.target.ties != nil && list[i].rules != nil {
			s.warmed = list[i].modifiers
		}
	}
}

// WarmActors reads what [Actor.Outdated] will, and if deep is set also what [System.Refit] will.
func (s *System) WarmActors(actors []*Actor, deep bool) {
	var sum int32
	count := func(set bool) {
		if set {
			sum++
		}
	}
	for _, a := range actors {
		count(len(a.grants) > 0 && a.grants[0] != nil)
		count(len(a.effects) > 0 && a.effects[0] != nil)
		count(len(a.sets) > 0 && a.sets[0].slot != nil)
		count(deep && len(a.waiters) > 0 && a.waiters[0] != nil)
		for i := 0; deep && i < len(a.attributes); i++ {
			sum += a.attributes[i].modifiers
		}
	}
	for _, a := range actors {
		for _, g := range a.grants {
			count(g.Slot != nil)
		}
		for _, e := range a.effects {
			sum += e.stacks
			count(deep && e.serial != 0)
		}
		for i := 0; deep && i < len(a.waiters); i++ {
			sum += int32(a.waiters[i].Wait.For)
		}
	}
	s.warmed = sum
}
