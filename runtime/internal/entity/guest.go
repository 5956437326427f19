package entity

import (
	"cmp"
	"fmt"
)

// Guest is what the world keeps of a player who joined from outside, so that its host knows it again after a load.
type Guest struct {
	Account, SecretHash string
	// Away is set while it stays in the world without taking a place under the limit of players.
	Away bool
	// Revision is that of the stored profile which the world's goes on from.
	Revision uint64
}

// IsAway reports whether the entity is a guest who is away.
func (e *Entity) IsAway() bool { return e.Guest != nil && e.Guest.Away }

// makeGuest marks a player as one from outside. If its host keeps no accounts, it gets one that lasts with the world.
func (e *Entity) makeGuest(g Guest) {
	g.Account = cmp.Or(g.Account, fmt.Sprintf("%s#%d", e.Name, e.Entity.ID()))
	e.Guest = &g
}

// SetPresence sends a player away or takes it back, and makes it a guest if it is none. A name or a secret's hash that
// is not empty replaces the player's. The refusal is "full".
func (s *System) SetPresence(p *Entity, name string, now Guest) (refusal string) {
	if p.IsAway() && !now.Away && s.isFull() {
		return "full"
	}
	if p.Guest == nil {
		p.makeGuest(Guest{Account: now.Account})
	}
	if now.Away {
		s.EndStay(p, "away")
	}
	if p.Dying {
		return "" // a listener has destroyed it
	}
	p.signedOff = false
	p.Guest.Away = now.Away
	p.Guest.SecretHash = cmp.Or(now.SecretHash, p.Guest.SecretHash)
	s.rename(p, cmp.Or(name, p.Name))
	if now.Away {
		s.DropInput(p)
		s.DropInput(p.Viewer())
	}
	return ""
}

// rename names a player, and its pawn if that shares its name.
func (s *System) rename(p *Entity, name string) {
	if pawn := p.Partner; pawn != nil && pawn.Name == p.Name {
		pawn.Name = name
		s.NoteChange(pawn)
	}
	p.Name = name
	s.NoteChange(p)
}
