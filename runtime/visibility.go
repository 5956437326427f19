package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// These say what each client may know. They change nothing of how a game plays, and a host that tells clients of the world
// itself must heed them. A room does.

// ShowTo shows an entity only to the clients that meet a requirement, or with nil to all.
func (w *World) ShowTo(h def.Entity, viewers *tag.Requirement) error {
	e, err := w.mutable(h)
	if err != nil {
		return err
	}
	return w.visibility.ShowTo(e, false, viewers)
}

// ShowToOwner shows an entity only to the client of its player, or of the owner of a structure.
func (w *World) ShowToOwner(h def.Entity) error {
	e, err := w.mutable(h)
	if err != nil {
		return err
	}
	return w.visibility.ShowTo(e, true, nil)
}

// ShareSight lets the clients that meet a requirement see as far from an entity as from their own pawns. Nil ends that.
func (w *World) ShareSight(h def.Entity, viewers *tag.Requirement) error {
	e, err := w.mutable(h)
	if err != nil {
		return err
	}
	return w.visibility.ShareSight(e, viewers)
}

// HasSecrets reports whether the world hides anything from any client, or has done. Until it does, all may know everything.
func (w *World) HasSecrets() bool { return w.visibility.HasSecrets() }

// Vantage returns that of a player's client. For anything that is no player, it is a spectator's.
func (w *World) Vantage(player def.Entity) def.Vantage {
	p := w.entities.Get(player)
	if p != nil && !p.IsPlayer() {
		p = nil
	}
	return w.visibility.Vantage(p)
}

// Visibility returns that of an entity. In a world with secrets, that of a destroyed one is known until the next Step.
func (w *World) Visibility(h def.Entity) (visibility def.Visibility, known bool) {
	return w.visibility.Of(h)
}

// Concealed returns the part of an entity that only its owner's client may know.
func (w *World) Concealed(h def.Entity) (def.Concealed, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return def.Concealed{}, err
	}
	return w.visibility.Concealed(e), nil
}

// Disclosure says who may hear of one of the events that the last call of [World.Events] returned, by its index there.
// It panics if there is no such event, as after a Step.
func (w *World) Disclosure(index int) event.Disclosure { return w.visibility.Disclosure(index) }
