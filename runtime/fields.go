package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// FieldChanged must follow a write to a table that [World.Component] returned for the movement or the projectile
// component. It lets a walker at rest notice, and returns the fault of a value that does not fit pushes, only, pierce,
// homing or turn_rate. Such a value counts as the default.
func (w *World) FieldChanged(h def.Entity, component, name string) error {
	e, err := w.mutable(h)
	if err != nil {
		return err
	}

	var fields *plain.Table
	switch component {
	case motion.Movement:
		fields = e.Body.Walk
		w.scene.WalkChanged(&e.Body)
	case motion.Projectile:
		fields = e.Body.Fly
	}

	if fault := motion.CheckField(component, name, fields.Field(name)); fault != nil {
		return fault
	}
	if name == "only" {
		return link.CheckTags(w.kernel.Declared, component, fields)
	}
	return nil
}
