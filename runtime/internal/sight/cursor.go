package sight

import (
	"cmp"
	"math"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// CursorHolder returns the entity that keeps another's cursor. A player shares one with its pawn, and keeps it for the next.
func CursorHolder(e *entity.Entity) def.Entity { return cmp.Or(e.Player(), e).Entity }

// crosshairCursor returns a pawn's cursor and the place of its camera at rest, if its crosshair follows the cursor.
func (s *Sight) crosshairCursor(e *entity.Entity) (cursor, from geom.Vec3, follows bool) {
	mode := s.Cameras.Of(e.Entity).CursorMode()
	if mode == nil {
		return cursor, from, false
	}
	c, hasPointed := s.Cameras.Cursor(CursorHolder(e))
	from = e.Eye().Add(mode.Offset.Rotate(camera.Angles(mode, e.Body.Yaw, e.Body.Pitch)))
	return c.Position, from, hasPointed && c.Position != from
}

// cursorLine returns the part of the line from a camera through a cursor that is within reach of a pawn's eye. For a cursor
// that is out of reach, it is the line from the eye toward it.
func (s *Sight) cursorLine(e *entity.Entity, from, cursor geom.Vec3, reach float64) build.Builder {
	reach = min(reach, farthest)
	fromEye := cursor.Sub(e.Eye())
	if fromEye.Length() > reach {
		return build.Builder{Eye: e.Eye(), Aim: fromEye.Normalized(), Range: reach}
	}

	// The line is within reach from some way before the cursor to some way past it.
	way := cursor.Sub(from)
	aim := way.Normalized()
	along := fromEye.Dot(aim)
	half := math.Sqrt(max(0, float64(along*along)+float64(reach*reach)-fromEye.Dot(fromEye)))
	before := min(half+along, way.Length())
	past := half - along

	// Whoever points under a roof means the floor, so the line starts below whatever covers the cursor.
	const gap = 1
	back := aim.Scale(-1)
	structures := func(b *motion.Body) bool { return b.Centered }
	if cover, met := s.Scene.Trace(cursor.Add(back.Scale(gap)), back, max(0, before-gap), 0, structures); met {
		before = cover.Distance
	}
	return build.Builder{Eye: cursor.Add(back.Scale(before)), Aim: aim, Range: before + past}
}
