package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Cue sends a cue to its handlers at once. Cosmetic code may call it too.
func (w *World) Cue(h def.Entity, name string, params def.Cue) error {
	e, gone := w.entities.Find(h)
	id, unknown := w.kernel.Declared.FindKnown(name)
	if err := cmp.Or(w.unlessPure("send a cue"), gone, unknown); err != nil {
		return err
	}
	if err := cmp.Or(link.CheckCue(w.kernel.Declared, id), checkCueParameters(&params)); err != nil {
		return err
	}
	return w.visibility.Cue(e, id, &params)
}

func checkCueParameters(params *def.Cue) error {
	const what = "a cue's parameter"
	err := valid.Finite(what, params.Magnitude, params.Level)
	for _, v := range [...]*geom.Vec3{params.Location, params.Normal} {
		if v != nil {
			err = cmp.Or(err, valid.Vector(what, *v))
		}
	}
	return err
}

// ActiveCues returns the cues of the lasting effects on an entity, oldest first, for a client that joins late.
func (w *World) ActiveCues(h def.Entity) (cues []string, err error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	return w.tagNames(e.Cues()), nil
}

// CueLook returns the look of the nearest handler of a cue that has one, or nil.
func (w *World) CueLook(name string) *plain.Table {
	id, _ := w.kernel.Declared.FindKnown(name) // an unknown tag has no handler
	return w.cues.Look(id)
}
