package navmesh

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// Goal is where a walk should end.
type Goal struct {
	// Box is the place. Unless it has a size, it is a point for the feet, which goes to the floor under it.
	// Otherwise it is a thing, to be approached with the body from any side.
	Box space.Box
	// Within is how near will do.
	Within float64
	// Falls is set if the point is on its way down to that floor, and so may be any height above it.
	Falls bool
	// Partial asks for a walk toward a goal that cannot be reached, in place of none.
	Partial bool
}

// goal is a Goal on the mesh.
type goal struct {
	// spot is where the walker can stand at the goal itself. If it cannot, the cell is nil.
	spot
	// The goal is reached once the feet are within reach of area.
	area  block
	reach float64
	// bounds holds all that is within reach.
	bounds  rect
	partial bool
}

// setGoal finds a goal on the mesh. It returns the cause if the walker cannot stand at the goal itself.
func (s *search) setGoal(g Goal, from point) Cause {
	s.goal = goal{spot: spot{point: flat(g.Box.Center)}, area: blockOf(g.Box), reach: g.Within, partial: g.Partial}
	if g.Box.Half != (geom.Vec3{}) {
		s.goal.point = s.goal.area.nearest(from)
		s.goal.area.bottom -= s.Height
		s.goal.reach += s.kept() + seam
		return GoalHasNoRoom
	}

	found, cause := s.locate(g.Box.Center, g.Falls)
	if cause != Found {
		return cause.ofGoal()
	}
	s.goal.spot = found
	s.goal.area = blockOf(space.Box{Center: s.position(found)})
	return Found
}

// isNear is a quick test, which is false only if the goal cannot be reached in a cell.
func (g *goal) isNear(c *cell) bool { return c == g.cell || g.reach > 0 && c.bounds.touches(g.bounds) }

// nearestIn returns a point of a cell that is nearest to the goal, and how far from that it is. Along the side of a
// thing there are many, and it takes one that faces where the walker comes from.
func (g *goal) nearestIn(c *cell, from point) (nearest point, distance float64) {
	if c == g.cell {
		return g.point, 0
	}
	// Going back and forth between two convex shapes leads to where they are nearest.
	const rounds = 4
	onGoal := g.area.nearest(from)
	for range rounds {
		nearest = c.outline.nearest(onGoal)
		before := onGoal
		onGoal = g.area.nearest(nearest)
		if onGoal == before {
			break
		}
	}
	rise := max(g.area.bottom-c.z, c.z-g.area.top, 0)
	return nearest, point{nearest.distance(onGoal), rise}.length()
}

// isSmall reports whether the cells at the goal are few enough to list.
func (g *goal) isSmall() bool {
	const largest = 2000
	return g.reach+max(g.area.half.x, g.area.half.y) <= largest
}

// goalCells returns the cells in which the goal can be reached.
func (s *search) goalCells() (cells []*cell) {
	at := heights{s.goal.area.bottom - s.goal.reach - s.StepHeight, s.goal.area.top + s.goal.reach + s.StepHeight + seam}
	for c := range s.cellsIn(s.goal.bounds, at, nil) {
		s.pay(c)
		if _, gap := s.goal.nearestIn(c, c.bounds.center()); gap <= s.goal.reach {
			cells = append(cells, c)
		}
	}
	return cells
}

// locate finds where the walker would stand for a point: on the floor under it, and moved aside by up to its radius if
// a wall or a ledge is that near. Unless the point falls, that floor must be within the walker's height.
// A cause is given as that of a start.
func (s *search) locate(p geom.Vec3, falls bool) (spot, Cause) {
	var buffer [8]*tile
	here := flat(p)
	own := s.tilesOver(around(here, 0), buffer[:0])
	if len(own) == 0 {
		return spot{}, StartIsOffTheMap
	}
	t := own[0]
	for i := range t.blocks {
		b := &t.blocks[i]
		if b.bottom <= p.Z+touching && b.top > p.Z+s.StepHeight+touching && b.distance(here) < -seam {
			return spot{}, StartIsInside
		}
	}

	// The point may be a little sunk into its floor, or be the feet of one who stands over the edge of it.
	floor := max(s.floorAt(t, here, p.Z+s.StepHeight, seam), s.floorAt(t, here, p.Z, s.Radius-touching))
	switch {
	case math.IsInf(floor, -1):
		return spot{}, StartIsOffTheMap
	case !falls && p.Z-floor > s.Height:
		return spot{}, startIsInTheAir
	}

	nearest := s.nearestSpot(t, here, floor)
	if nearest.cell == nil {
		return spot{}, StartHasNoRoom
	}
	return nearest, Found
}

// nearestSpot returns the nearest spot that is about a radius from a point of a tile at most, and within a step of a floor.
func (s *search) nearestSpot(own *tile, p point, floor float64) (nearest spot) {
	// The corner of a room is √2 times the radius from where a walker can stand.
	least := float64(s.kept()*math.Sqrt2) + seam
	for c := range s.cellsIn(around(p, least), s.stepFrom(floor), own) {
		candidate := c.outline.nearest(p)
		distance := candidate.distance(p)
		if distance < least && !s.isWalledOff(own, p, candidate, floor) {
			nearest = spot{candidate, c}
			least = distance
		}
	}
	return nearest
}

// isWalledOff reports whether a wall stands on some floor between a point of a tile and another close by.
func (m *mesh) isWalledOff(t *tile, from, to point, floor float64) bool {
	for i := range t.blocks {
		b := &t.blocks[i]
		if m.isBlockedBy(b, floor) && !m.canStep(floor, b.top) && b.isCrossedBy(from, to) {
			return true
		}
	}
	return false
}

// position returns where the feet are at a spot. In the fringe of a step, that is lower than the cell.
func (m *mesh) position(s spot) geom.Vec3 {
	return s.at(m.floorAt(s.cell.layer.tile, s.point, s.cell.z, m.Radius-touching))
}
