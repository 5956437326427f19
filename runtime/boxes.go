package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// AddBox adds a box to the map, with a copy of its look. It goes when the feature of by, if any, is turned off.
// A character that is in its place moves out in the next tick. A world holds 100,000, of which each step counts as one.
func (w *World) AddBox(box def.Box, by *def.Origin) (def.BoxHandle, error) {
	if err := cmp.Or(w.changeable(), w.scene.CheckBox(&box)); err != nil {
		return 0, err
	}
	w.kernel.Work.Add(work.Solid * int64(max(1, box.Steps)))
	box.Look = box.Look.Copy()
	h := def.BoxHandle(w.kernel.Serial())
	w.scene.AddBox(def.AddedBox{Box: box, Handle: h, Feature: kernel.FeatureOf(by)})
	return h, nil
}

// RemoveBox removes a box that was added, and reports whether it was still there. The characters on it fall.
func (w *World) RemoveBox(h def.BoxHandle) (bool, error) {
	if err := w.changeable(); err != nil {
		return false, err
	}
	return w.scene.RemoveBox(h), nil
}

// HasBox reports whether a box that was added is still there.
func (w *World) HasBox(h def.BoxHandle) bool { return w.scene.HasBox(h) }

// Boxes returns the boxes that were added and are still there, oldest first. Those of the map's definition are not
// among them. The caller must not change their looks.
func (w *World) Boxes() []def.AddedBox { return w.scene.Boxes() }

// BoxRevision returns a number that changes whenever the result of [World.Boxes] does. That of another world, such as
// one loaded from this one's save, cannot be compared with it.
func (w *World) BoxRevision() uint64 { return w.scene.BoxRevision() }
