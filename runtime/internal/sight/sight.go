// Package sight answers questions about what entities see and aim at, and what is near or along a line. It keeps no state.
package sight

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Sight looks at the entities of one world.
type Sight struct {
	*entity.System
	Building *building.System
}

// farthest spans the whole of space.
const farthest = 4 * motion.Farthest

// Nearest returns, up to a limit, the entities whose position is within a radius and whose tags meet a query, which may
// be nil. They come nearest first, then oldest.
func (s *Sight) Nearest(center geom.Vec3, radius float64, q *tag.Query, limit int) []def.Entity {
	return s.Scene.Nearest(center, min(radius, farthest), limit, func(b *motion.Body) float64 {
		if !s.accepts(b, 0, q) {
			return -1
		}
		return b.Position.Sub(center).Length()
	})
}

// accepts reports whether a body meets a query, and is neither the one to ignore nor being destroyed.
func (s *Sight) accepts(b *motion.Body, ignore def.Entity, q *tag.Query) bool {
	e := s.Get(b.Entity)
	return b.Entity != ignore && !e.Dying && q.Matches(&e.Tags)
}

// Trace returns the first thing that a ray meets, or with a radius a ball. The direction is a unit vector.
func (s *Sight) Trace(origin, direction geom.Vec3, reach, radius float64, ignore def.Entity, only *tag.Query) (def.Hit, bool) {
	accept := func(b *motion.Body) bool { return s.accepts(b, ignore, only) }
	ball := space.Tip{Radius: min(radius, farthest), Round: radius > 0}
	return s.Scene.Sweep(origin, direction, min(reach, farthest), ball, accept)
}
