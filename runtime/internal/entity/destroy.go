package entity

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/event"
)

// Destroy takes an entity apart, and a player's pawn with it. It does nothing to one that is being destroyed.
func (s *System) Destroy(e *Entity) {
	if e.Dying {
		return
	}
	s.Descend()
	defer s.Leave()

	// Scripts run in these steps, and can still read the entity.
	e.Dying = true
	if e.IsPlayer() {
		s.EndStay(e, "left")
	}
	s.Abilities.DeliverNotices(&e.Actor)
	for _, l := range s.Abilities.Listeners.Destructions {
		s.tell(l, e)
	}
	last := s.sight(e)
	s.spillOnDestroy(e)
	s.Abilities.EndCasts(&e.Actor)
	for _, g := range slices.Backward(slices.Clone(e.given)) {
		if g.component != nil {
			g.component.Stop()
		}
	}
	s.Abilities.Strip(&e.Actor)
	if e.IsPlayer() {
		s.players = slices.DeleteFunc(s.players, func(p *Entity) bool { return p == e })
		if e.Partner != nil {
			s.Destroy(e.Partner)
		}
	}

	// No script runs while it goes.
	s.Witness.Vanishing(e)
	if e.Partner != nil {
		e.Partner.Partner = nil
		e.Partner = nil
	}
	e.Gone = true
	s.ForgetEntity(e.Entity)
	s.remove(e)
	s.remember(last)
	s.Journal.Add(event.Destroy, e.Entity, "")

	for _, subsystem := range s.Subsystems {
		subsystem.Destroyed(e.Entity)
	}
	s.Abilities.WakeWaiters(&e.Actor)
}
