package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/sight"
)

// View returns what an entity's camera sees now, or for a player its pawn's. Without a camera mode it
// is the view from the eye.
func (w *World) View(h def.Entity) (def.View, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return def.View{}, err
	}
	return w.sight.View(e.Viewer()), nil
}

// CameraMode returns the mode that an entity's camera shows or is blending to, or for a player its pawn's. It tells a
// host whether to leave the pointer free. Without a mode it is the zero value.
func (w *World) CameraMode(h def.Entity) (def.CameraMode, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return def.CameraMode{}, err
	}
	if mode := w.cameras.Of(e.Viewer().Entity).Newest(); mode != nil {
		return *mode, nil
	}
	return def.CameraMode{}, nil
}

// Cursor is what a [Point] command has pointed at.
type Cursor struct {
	Position geom.Vec3
	// Pointed is the entity there. It is zero if there was none, and once that is gone.
	Pointed def.Entity
}

// Cursor returns an entity's cursor, unless it has not pointed yet. A player and its pawn have one between them, which
// stays with the player until that goes away.
func (w *World) Cursor(h def.Entity) (cursor Cursor, ok bool, err error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return cursor, false, err
	}
	c, ok := w.cameras.Cursor(sight.CursorHolder(e))
	return Cursor(c), ok, nil
}

const moveCamera = "change a camera"

// ScaleCamera scales one type of camera effect, from 0 to 1, for a player, or for a pawn that has none.
func (w *World) ScaleCamera(h def.Entity, effectType string, scale float64) error {
	e, gone := w.entities.Find(h)
	if err := cmp.Or(w.unlessPure(moveCamera), gone); err != nil {
		return err
	}
	scaledBy := cmp.Or(e.Player(), e)
	return w.cameras.Scale(scaledBy.Entity, effectType, scale)
}

// PushCamera blends an entity's camera to a mode, until PopCamera or until the feature of by, if any,
// is turned off. Cosmetic code may call it too.
func (w *World) PushCamera(h def.Entity, mode string, by *def.Origin) error {
	e, gone := w.entities.Find(h)
	slot, unknown := w.tables.CameraModes.Find(mode)
	if err := cmp.Or(w.unlessPure(moveCamera), gone, unknown); err != nil {
		return err
	}
	w.cameraOf(e).Push(slot, 0, kernel.FeatureOf(by), w.kernel.Clock.Now)
	return nil
}

// PopCamera withdraws a pushed mode, or the newest if mode is empty. It reports whether there was one.
func (w *World) PopCamera(h def.Entity, mode string) (bool, error) {
	e, gone := w.entities.Find(h)
	err := cmp.Or(w.unlessPure(moveCamera), gone)
	var slot *camera.ModeSlot
	if err == nil && mode != "" {
		slot, err = w.tables.CameraModes.FindKnown(mode)
	}
	if err != nil {
		return false, err
	}
	return w.cameraOf(e).Pop(slot, 0, w.kernel.Clock.Now), nil
}

// cameraOf returns the camera that an entity looks through, which it makes if need be.
func (w *World) cameraOf(e *entity.Entity) *camera.Camera { return w.cameras.Own(e.Viewer().Entity) }
