package entity

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// A stay lasts from a player's joining or coming back until features have heard of its leaving, which they do once.

// TellJoined runs the listeners of joining.
func (s *System) TellJoined(p *Entity, how def.Joining) {
	for _, l := range s.Abilities.Listeners.Joins {
		if p.Dying {
			return
		}
		s.Run(&l.At, "", func() error { return l.OnJoin(p.Entity, how) })
	}
}

// EndStay runs the listeners of leaving, unless the player's stay is over already.
func (s *System) EndStay(p *Entity, reason string) {
	listeners := s.Abilities.Listeners.Leaves
	if p.signedOff || p.IsAway() || len(listeners) == 0 {
		return
	}
	p.signedOff = true
	for _, l := range listeners {
		if p.Gone {
			return
		}
		s.Run(&l.At, "", func() error { return l.OnLeave(p.Entity, def.Leaving{Reason: reason}) })
	}
}

// signedOffSection lists the players whose stay is over, though they are not away.
const signedOffSection = "signed_off"

func (s *System) saveStays(w *saved.Writer) {
	var signedOff []saved.ID
	for _, p := range s.players {
		if p.signedOff {
			signedOff = append(signedOff, w.Entity(p.Entity))
		}
	}
	w.Put(signedOffSection, signedOff)
}

func (s *System) loadStays(r *saved.Reader) {
	for _, id := range saved.Get[[]saved.ID](r, signedOffSection) {
		p := s.Get(r.Entity(id))
		if r.Require(p != nil && p.IsPlayer(), "what has signed off is no player") {
			p.signedOff = true
		}
	}
}
