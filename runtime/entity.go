package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Game returns the entity that holds the match's rules and phases.
func (w *World) Game() def.Entity {
	w.Start()
	return w.entities.Game.Entity
}

// Exists reports whether an entity has not been destroyed. It exists until its last callback has run.
func (w *World) Exists(e def.Entity) bool { return w.entities.Get(e) != nil }

// Entity returns the entity that has an ID, or zero if none does. An ID outlasts a save, which a handle does not.
func (w *World) Entity(id uint64) def.Entity { return w.entities.WithID(id) }

// Info says what an entity is.
type Info struct {
	// Name is a player's name, or the one that a pawn was spawned with, or else that of its definition.
	Name string
	// Kind is its built-in tag: Game, Player, Pawn, Projectile, Pickup or Structure.
	Kind string
	// Definition is the ID of its pawn, pickup or structure, or empty.
	Definition string
	// Pawn is set for a player that possesses one, and Player for that pawn.
	Pawn, Player def.Entity
	// Guest is set for a player who joined by a command from outside, and not through a script.
	Guest bool
	// Owner is set for a structure that has one.
	Owner def.Entity
	// Solid is whether it stops rays.
	Solid bool
	Size  geom.Vec3
	// Look, Widgets and Bindings are for a client. The caller must not change them.
	Look     *plain.Table
	Widgets  []def.Widget
	Bindings []def.Binding
	// Motion is set for a pickup.
	Motion *def.PickupMotion
	// Account and SecretHash are a guest's, as in [Command]. Away is set from a GoAway until a ComeBack.
	Account, SecretHash string
	Away                bool
	// Revision is that of the stored profile which a guest's goes on from. See [World.SetRevision].
	Revision uint64
}

// Info describes an entity.
func (w *World) Info(h def.Entity) (Info, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return Info{}, err
	}
	info := Info{
		Name:       e.Name,
		Kind:       e.Plan.Kind,
		Definition: w.entities.DefinitionOf(e),
		Size:       e.Body.Size,
		Solid:      e.Body.Solid,
		Widgets:    e.Plan.Widgets,
		Bindings:   e.Plan.Bindings,
	}
	if guest := e.Guest; guest != nil {
		info.Guest = true
		info.Account = guest.Account
		info.SecretHash = guest.SecretHash
		info.Away = guest.Away
		info.Revision = guest.Revision
	}
	if piece := w.building.Piece(h); piece != nil {
		info.Owner = piece.Owner
	}
	if pawn := e.Plan.Pawn; pawn != nil {
		info.Look = pawn.Def.Look
	} else if pickup := w.items.Pickup(h); pickup != nil {
		info.Look = pickup.Look()
		info.Motion = new(pickup.Motion())
	}
	if player := e.Player(); player != nil {
		info.Player = player.Entity
	} else if e.Partner != nil {
		info.Pawn = e.Partner.Entity
	}
	return info, nil
}

// LastSeen describes an entity that exists, or a destroyed one while an effect names it as its source.
func (w *World) LastSeen(h def.Entity) (def.Sighting, bool) { return w.entities.LastSeen(h) }

// Spawn makes an entity of a pawn, with all that the active features give it.
func (w *World) Spawn(pawn string, how def.Spawn) (def.Entity, error) {
	if err := w.changeable(); err != nil {
		return 0, err
	}
	return w.entities.Spawn(pawn, &how, nil)
}

// Destroy cancels an entity's casts, removes its components and effects, and then the entity. A player
// takes its pawn along. Destroying an entity again does nothing.
func (w *World) Destroy(h def.Entity) error {
	if err := w.changeable(); err != nil {
		return err
	}
	e := w.entities.Get(h)
	if e == w.entities.Game {
		return &def.Fault{Message: "the Game entity cannot be destroyed", Hint: "call finish to end the game"}
	}
	if e != nil {
		w.entities.Destroy(e)
	}
	return nil
}

// Components returns the IDs of an entity's components, in the order they were added.
func (w *World) Components(h def.Entity) (ids []string, err error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	for c := range e.Components() {
		ids = append(ids, c.Slot.ID)
	}
	return ids, nil
}

// Component returns the live fields of one of an entity's components, or nil if it has none of that ID.
func (w *World) Component(h def.Entity, id string) (*plain.Table, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	for c := range e.Components() {
		if c.Slot.ID == id {
			return c.Fields, nil
		}
	}
	_, err = w.tables.Components.FindKnown(id)
	return nil, err
}
