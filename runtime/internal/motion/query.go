package motion

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// updateIndex gives the index the boxes of the bodies that have moved. Every query begins with it.
func (s *Scene) updateIndex() {
	for _, b := range s.dirty {
		b.dirty = false
		if b.inScene {
			s.index.Set(b.Slot, b.Box())
		}
	}
	clear(s.dirty)
	s.dirty = s.dirty[:0]
}

// neighbour is a body that a search has found.
type neighbour struct {
	distance float64
	entity   def.Entity
}

// Near returns the entities whose bodies are within a radius: nearest first, then oldest. The function measure gives
// a body's distance, which is never less than that to its box, or a negative number to leave the body out.
func (s *Scene) Near(center geom.Vec3, radius float64, measure func(*Body) float64) []def.Entity {
	return s.Nearest(center, radius, len(s.bodies), measure)
}

// Nearest is Near, cut to a limit. In a crowded scene it searches nearby first, and widens only until it has enough.
func (s *Scene) Nearest(center geom.Vec3, radius float64, limit int, measure func(*Body) float64) []def.Entity {
	const (
		firstReach = 300
		crowd      = 32
	)
	s.updateIndex()
	reach := radius
	if len(s.bodies) > max(limit, crowd) {
		reach = min(radius, firstReach)
	}
	s.findNeighbours(center, reach, measure)
	for len(s.neighbours) < limit && reach < radius {
		reach = min(radius, 2*reach)
		if !s.index.Narrows(center, reach) {
			reach = radius // the index would look at every body anyway
		}
		s.findNeighbours(center, reach, measure)
	}

	slices.SortFunc(s.neighbours, func(a, b neighbour) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.entity, b.entity))
	})
	entities := make([]def.Entity, min(limit, len(s.neighbours)))
	for i := range entities {
		entities[i] = s.neighbours[i].entity
	}
	return entities
}

// findNeighbours fills s.neighbours with the bodies within a radius, in no order.
func (s *Scene) findNeighbours(center geom.Vec3, radius float64, measure func(*Body) float64) {
	const margin = 1e-6 // so that rounding in the index loses nothing on the edge
	s.found = s.index.Near(center, radius+margin, s.found[:0])
	s.neighbours = s.neighbours[:0]
	for _, slot := range s.found {
		distance := measure(s.bodies[slot])
		if distance >= 0 && distance <= radius {
			s.neighbours = append(s.neighbours, neighbour{distance: distance, entity: s.bodies[slot].Entity})
		}
	}
}

// Trace returns the first thing that a ray of some thickness meets: the map, or a solid body that is
// accepted. The direction is a unit vector.
func (s *Scene) Trace(origin, direction geom.Vec3, reach, radius float64, accept func(*Body) bool) (def.Hit, bool) {
	return s.Sweep(origin, direction, reach, space.Tip{Radius: radius}, accept)
}

// Sweep is Trace for a ray with any tip.
func (s *Scene) Sweep(origin, direction geom.Vec3, reach float64, tip space.Tip, accept func(*Body) bool) (def.Hit, bool) {
	s.updateIndex()

	// The ray meets the map, then added boxes, then stairs, then other bodies. Each hit shortens it for what follows.
	var hit def.Hit
	distance, normal, found := s.level.Ray(origin, direction, reach, tip)
	if found {
		hit = def.Hit{Distance: distance, Normal: normal}
		reach = distance
	}

	if len(s.added.list) > 0 {
		if box, met := s.traceAdded(origin, direction, reach, tip); met {
			hit = box
			found = true
			reach = box.Distance
		}
	}
	if step, met := s.obstacles.traceStairs(origin, direction, reach, tip, accept); met {
		hit = step
		found = true
		reach = step.Distance
	}

	stopsRay := func(slot uint32) bool {
		b := s.bodies[slot]
		if !b.Solid {
			return false
		}
		isStairs := b.Centered && s.obstacles.bodies.Get(b.Entity).further != nil
		return !isStairs && accept(b)
	}
	older := func(a, b uint32) bool { return s.bodies[a].Entity < s.bodies[b].Entity }
	if first, met := s.index.Ray(origin, direction, reach, tip, stopsRay, older); met {
		hit = def.Hit{Entity: s.bodies[first.ID].Entity, Distance: first.Distance, Normal: first.Normal}
		found = true
	}

	hit.Position = origin.Add(direction.Scale(hit.Distance))
	return hit, found
}
