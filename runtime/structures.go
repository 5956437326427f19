package runtime

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Place builds a piece of a structure. It trusts nothing in the order. A refusal is a build.Reason or
// "cost", and costs nothing.
func (w *World) Place(structure string, order def.BuildOrder) (piece def.Entity, refusal string, err error) {
	slot, unknown := w.tables.Structures.Find(structure)
	if err := cmp.Or(w.changeable(), unknown); err != nil {
		return 0, "", err
	}
	w.kernel.HoldPanics()
	defer w.kernel.ReleasePanics()
	return w.building.Place(slot, order)
}

// Preview returns what an entity that waits for a placement aims at now, or for a player its pawn.
func (w *World) Preview(h def.Entity) (preview def.Preview, ok bool, err error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return preview, false, err
	}
	preview, ok = w.building.Preview(h)
	if !ok {
		preview, ok = w.building.Preview(e.Viewer().Entity)
	}
	return preview, ok, nil
}

// Sockets describes the sockets of a piece. Any other entity has none.
func (w *World) Sockets(h def.Entity) ([]build.SocketState, error) {
	_, err := w.entities.Find(h)
	return w.building.Sockets(h), err
}

// Falling reports whether an entity is a piece that has lost its support, and is about to be destroyed.
func (w *World) Falling(h def.Entity) bool {
	p := w.building.Piece(h)
	return p != nil && p.Falling
}

// SetSolid lets characters, rays and projectiles through a piece, as through an open door, or stops them again.
func (w *World) SetSolid(h def.Entity, solid bool) error {
	e, err := w.mutable(h)
	if err != nil {
		return err
	}
	p := w.building.Piece(h)
	if p == nil {
		return &def.Fault{Message: fmt.Sprintf("%v is not a structure", h), Hint: "only a structure can stop being solid"}
	}
	w.entities.NoteChange(e)
	w.building.SetSolid(p, solid)
	return nil
}
