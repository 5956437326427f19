package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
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
