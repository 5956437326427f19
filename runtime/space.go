package runtime

import (
	"cmp"
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Near returns the spawned entities whose position is within a radius and whose tags meet a query, which
// may be nil. They come nearest first, then oldest.
func (w *World) Near(center geom.Vec3, radius float64, q *tag.Query) ([]def.Entity, error) {
	return w.Nearest(center, radius, q, math.MaxInt)
}

// Nearest returns the first entities that [World.Near] would, up to a limit. It looks no further than it must,
// so in a crowd a wide radius costs little.
func (w *World) Nearest(center geom.Vec3, radius float64, q *tag.Query, limit int) ([]def.Entity, error) {
	err := cmp.Or(
		valid.Vector("a position", center),
		valid.NotNegative("a radius", radius),
		valid.NotNegative("a limit", float64(limit)),
	)
	if err != nil {
		return nil, err
	}
	return w.sight.Nearest(center, radius, q, limit), nil
}

// Ray is a line to trace.
type Ray struct {
	// Direction may have any length but zero.
	Origin, Direction geom.Vec3
	Range             float64
	// Ignore is an entity to pass through, and so are those that fail Only, unless that is nil.
	Ignore def.Entity
	Only   *tag.Query
	// Radius, if more than zero, sweeps a ball. The hit's position and distance are then those of its centre.
	Radius float64
}

// Trace returns the first thing that a ray meets: the ground, a box of the map, or a pawn. It does not
// meet a box that it starts in. A ball that touches something at the start meets it at once, unless it moves no closer.
func (w *World) Trace(r Ray) (hit def.Hit, ok bool, err error) {
	err = cmp.Or(
		valid.Vector("an origin", r.Origin),
		valid.Vector("a direction", r.Direction),
		valid.NotNegative("a range", r.Range),
		valid.NotNegative("a radius", r.Radius),
	)
	if err != nil {
		return hit, false, err
	}
	direction := r.Direction.Normalized()
	if direction == (geom.Vec3{}) {
		return hit, false, &def.Fault{Message: "a ray needs a direction", Hint: "give a vector that is not zero"}
	}
	hit, ok = w.sight.Trace(r.Origin, direction, r.Range, r.Radius, r.Ignore, r.Only)
	if w.isSpaceWatched() {
		w.tellTraced(r, hit, ok)
	}
	return hit, ok, nil
}

// Target returns what an entity aims at now.
func (w *World) Target(h def.Entity, t def.Targeting) (*def.Target, error) {
	e, gone := w.entities.Find(h)
	q, unknown := w.kernel.Declared.Query(t.Requires)
	err := cmp.Or(gone, unknown, valid.NotNegative("a range", t.Range), valid.NotNegative("a radius", t.Radius), checkArea(&t))
	if err != nil {
		return nil, err
	}
	found := w.sight.Target(e.Viewer(), &t, q)
	if w.isSpaceWatched() {
		w.tellTargeted(e.Viewer().Entity, t, found)
	}
	return found, nil
}

// checkArea returns the fault in the measures of a cone or a box, or nil.
func checkArea(t *def.Targeting) error {
	switch t.Shape {
	case def.TargetCone:
		if t.Angle >= 0 && t.Angle <= 360 {
			return nil
		}
		return &def.Fault{Message: fmt.Sprintf("a cone cannot have the angle %v", t.Angle), Hint: "give 0 to 360 degrees"}
	case def.TargetBox:
		if min(t.Size.X, t.Size.Y, t.Size.Z) > 0 {
			return valid.Vector("a size", t.Size)
		}
		return &def.Fault{
			Message: "targeting with a box needs a size of more than zero along each axis",
			Hint:    "give its length, width and height, as in size = vec3(300, 200, 180)",
		}
	}
	return nil
}

// Crosshair returns what is under the middle of an entity's screen, or for a player its pawn's, if that is within
// reach of the eye and the eye can see it too. The hit's distance is from the eye.
//
// It looks through the pawn's own camera mode at rest. Blends, other modes and camera effects are cosmetic, so they
// do not move it.
func (w *World) Crosshair(h def.Entity, reach float64) (hit def.Hit, ok bool, err error) {
	e, gone := w.entities.Find(h)
	if err := cmp.Or(gone, valid.NotNegative("a range", reach)); err != nil {
		return hit, false, err
	}
	hit, ok = w.sight.Crosshair(e.Viewer(), reach)
	return hit, ok, nil
}
