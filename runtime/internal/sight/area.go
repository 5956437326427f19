package sight

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// inCone returns the solid entities that meet a query and have any of their box in a cone ahead of a pawn, nearest first.
func (s *Sight) inCone(e *entity.Entity, t *def.Targeting, q *tag.Query) []def.Entity {
	b := &e.Body
	cone := space.Cone{Feet: feetOf(b), Height: b.Size.Z, Yaw: b.Yaw, Range: min(t.Range, farthest), Angle: t.Angle}
	return s.inArea(e, cone.Range+cone.Height, q, cone.Touches)
}

// inBox is inCone for a box that begins at the pawn's feet.
func (s *Sight) inBox(e *entity.Entity, t *def.Targeting, q *tag.Query) []def.Entity {
	half := t.Size.Scale(0.5)
	ahead := geom.Vec3{X: half.X, Z: half.Z}.Rotate(e.Body.Yaw, 0)
	box := space.Box{Center: feetOf(&e.Body).Add(ahead), Half: half, Yaw: e.Body.Yaw}
	return s.inArea(e, t.Size.Length(), q, box.Overlaps)
}

// inArea returns the solid entities that meet a query and whose box passes a test, which none beyond some reach does.
// They come in the order of their boxes' distance from a pawn's feet.
func (s *Sight) inArea(e *entity.Entity, reach float64, q *tag.Query, isInside func(space.Box) bool) []def.Entity {
	const rounding = 1
	feet := feetOf(&e.Body)
	return s.Scene.Near(feet, reach+rounding, func(b *motion.Body) float64 {
		if !b.Solid || !s.accepts(b, e.Entity, q) {
			return -1
		}
		s.Work.Add(work.Ray)
		if !isInside(b.Box()) {
			return -1
		}
		return b.Box().Distance(feet)
	})
}

// feetOf returns the middle of the bottom of a body's box.
func feetOf(b *motion.Body) geom.Vec3 {
	if b.Centered {
		return b.Position.Sub(geom.Vec3{Z: float64(b.Size.Z / 2)})
	}
	return b.Position
}

// sees reports whether the map and the structures leave some of an entity visible from a pawn's eye. It tries
// the middle and both flanks, at three heights, and of a structure also the nearest point.
func (s *Sight) sees(e *entity.Entity, other *motion.Body) bool {
	eye := e.Eye()
	box := other.Box()
	if other.Centered && s.isClear(e, box.Nearest(eye), other) {
		return true
	}

	// The points keep within the cylinder that walks, since the corners of a pawn's box may poke through a wall.
	const inset = 0.9
	toward := box.Center.Sub(eye)
	flank := geom.Vec3{X: -toward.Y, Y: toward.X}.Normalized().Scale(float64(inset * min(box.Half.X, box.Half.Y)))
	up := geom.Vec3{Z: float64(inset * box.Half.Z)}
	for _, across := range [...]float64{0, 1, -1} {
		for _, along := range [...]float64{0, 1, -1} {
			if s.isClear(e, box.Center.Add(flank.Scale(across)).Add(up.Scale(along)), other) {
				return true
			}
		}
	}
	return false
}

// isClear reports whether neither the map nor another structure lies between a pawn's eye and a point of a body.
func (s *Sight) isClear(e *entity.Entity, point geom.Vec3, of *motion.Body) bool {
	s.Work.Add(work.Ray)
	way := point.Sub(e.Eye())
	reach := way.Length() - surfaceGap
	if reach <= 0 {
		return true
	}
	hides := func(b *motion.Body) bool { return b.Centered && b != &e.Body }
	hit, blocked := s.Scene.Trace(e.Eye(), way.Normalized(), reach, 0, hides)
	return !blocked || hit.Entity == of.Entity
}
