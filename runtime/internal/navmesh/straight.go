package navmesh

import (
	"math"
	"slices"
)

const (
	// mostCrossings ends a straight line that rounding has sent in a circle round a vertex. A line that is really so long
	// is left to the search.
	mostCrossings = 2000
	// crossingsPerStep is how many of its cells count as one step of a search.
	crossingsPerStep = 4
)

// isStraight reports whether the straight line from one spot leads to another.
func (s *search) isStraight(from, to spot) (arrives bool) {
	s.climbs = s.climbs[:0]
	c := from.cell
	crossings := 0
	for ; crossings < mostCrossings; crossings++ {
		p := s.exit(c, from.point, to.point)
		if p == nil {
			arrives = c == to.cell || s.canStep(c.z, to.cell.z) && c.outline.holds(to.point)
			break
		}
		if p.to.z != c.z {
			line := to.sub(from.point)
			share := max(0, p.left.sub(from.point).dot(p.outward)) / max(seam, line.dot(p.outward))
			s.climbs = append(s.climbs, spot{from.add(line.scale(share)), p.to})
			s.hasMetSteps = true
		}
		c = p.to
	}
	s.cost += crossings / crossingsPerStep
	return arrives
}

// exit returns the portal by which a line leaves a cell, or nil if it ends there or meets a wall.
func (m *mesh) exit(c *cell, from, to point) *portal {
	line := to.sub(from)
	slack := float64((math.Abs(line.x) + math.Abs(line.y)) * seam)
	portals := m.portalsOf(c)
	for i := range portals {
		p := &portals[i]
		leadsOn := to.sub(p.left).dot(p.outward) > seam
		if leadsOn && line.cross(p.left.sub(from)) >= -slack && line.cross(p.right.sub(from)) <= slack {
			return p
		}
	}
	return nil
}

// tighten takes out the turns that a straight line can do without. A string can catch on a vertex where cells meet in
// the open, if the search has passed that on the wrong side.
func (s *search) tighten(spots []spot) []spot {
	kept := spots[:1]
	for i := 1; i < len(spots); i++ {
		isNeeded := i+1 == len(spots) || !s.isStraight(kept[len(kept)-1], spots[i+1])
		if isNeeded {
			kept = append(kept, spots[i])
		}
	}
	return kept
}

// addClimbs adds corners where a straight leg begins or ends a climb, so that a line through the corners keeps to the floor.
func (s *search) addClimbs(spots []spot) []spot {
	if !s.hasMetSteps {
		return spots
	}
	all := slices.Clone(spots[:1])
	for i := 1; i < len(spots); i++ {
		if s.isStraight(spots[i-1], spots[i]) { // a drop is not
			all = s.appendBends(all, spots[i-1], s.climbs, spots[i])
		}
		all = append(all, spots[i])
	}
	return all
}

// appendBends appends those of the spots between two others without which the floor would be over a step from the line.
func (s *search) appendBends(all []spot, from spot, between []spot, to spot) []spot {
	const shortestLeg = 1
	length := from.distance(to.point)
	worst, furthest := -1, s.StepHeight+touching
	for i, p := range between {
		along := from.distance(p.point)
		if along < shortestLeg || length-along < shortestLeg {
			continue
		}
		onLine := from.cell.z + float64((to.cell.z-from.cell.z)*(along/length))
		if off := math.Abs(p.cell.z - onLine); off > furthest {
			worst = i
			furthest = off
		}
	}
	if worst < 0 {
		return all
	}
	all = s.appendBends(all, from, between[:worst], between[worst])
	all = append(all, between[worst])
	return s.appendBends(all, between[worst], between[worst+1:], to)
}
