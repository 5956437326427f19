package sight

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// surfaceGap lifts a point off the surface that it was found on, so that the way down from it is free.
const surfaceGap = 0.01

// Target returns what a pawn aims at now. The query is that of the targeting's requirement.
func (s *Sight) Target(e *entity.Entity, t *def.Targeting, q *tag.Query) *def.Target {
	target := &def.Target{Position: e.Body.Position, Normal: geom.Vec3{Z: 1}}
	switch t.Shape {
	case def.TargetSelf:
		target.Entities = []def.Entity{e.Entity}
		return target
	case def.TargetCone:
		target.Entities = s.inCone(e, t, q)
	case def.TargetBox:
		target.Entities = s.inBox(e, t, q)
	default:
		s.aim(e, t, q, target)
	}

	// What a ray has met is in sight.
	if t.LineOfSight && t.Shape != def.TargetRay {
		isHidden := func(other def.Entity) bool { return !s.sees(e, &s.Get(other).Body) }
		target.Entities = slices.DeleteFunc(target.Entities, isHidden)
	}
	return target
}

// aim fills in the target of a shape that lies along a pawn's aim.
func (s *Sight) aim(e *entity.Entity, t *def.Targeting, q *tag.Query, target *def.Target) {
	// Only a ray stops at pawns. The other shapes are placed on the map and on structures.
	stops := func(b *motion.Body) bool { return b.Centered || t.Shape == def.TargetRay && s.accepts(b, e.Entity, q) }
	lift := geom.Vec3{Z: surfaceGap}
	if t.Range > 0 {
		hit, met := s.alongAim(e, t, stops)
		target.Position = hit.Position
		target.Normal = hit.Normal
		if met {
			lift = hit.Normal.Scale(surfaceGap)
		}
		if hit.Entity != 0 && q.Matches(&s.Get(hit.Entity).Tags) {
			target.Entities = []def.Entity{hit.Entity}
		}
	}
	if t.Shape == def.TargetGround {
		if ground, met := s.Scene.Trace(target.Position.Add(lift), geom.Vec3{Z: -1}, farthest, 0, stops); met {
			target.Position = ground.Position
			target.Normal = ground.Normal
		}
	}
	if t.Shape != def.TargetRay {
		target.Entities = s.touching(target.Position, t.Radius, e.Entity, q)
	}
}

// alongAim returns what a pawn's aim meets within a targeting's range, or else the end of that range, facing the pawn.
func (s *Sight) alongAim(e *entity.Entity, t *def.Targeting, stops func(*motion.Body) bool) (hit def.Hit, met bool) {
	reach := min(t.Range, farthest)
	aim := e.Aim()
	if t.FromCrosshair {
		aim = s.towardCrosshair(e, reach, stops)
	}
	hit, met = s.Scene.Trace(e.Eye(), aim, reach, 0, stops)
	if !met {
		hit = def.Hit{Position: e.Eye().Add(aim.Scale(reach)), Normal: aim.Scale(-1)}
	}
	return hit, met
}

// touching returns the solid entities whose box is within a radius and whose tags meet a query, nearest first.
func (s *Sight) touching(center geom.Vec3, radius float64, ignore def.Entity, q *tag.Query) []def.Entity {
	return s.Scene.Near(center, min(radius, farthest), func(b *motion.Body) float64 {
		if !b.Solid || !s.accepts(b, ignore, q) {
			return -1
		}
		return b.Box().Distance(center)
	})
}
