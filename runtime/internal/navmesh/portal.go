package navmesh

import (
	"cmp"
	"math"
	"slices"
)

// links are the ways between a cell and others. Each list is made when it is first needed.
type links struct {
	// portals go round the cell counter-clockwise.
	portals []portal
	drops   []drop
	// above holds the cells that may have a drop into this one.
	above []*cell

	hasPortals, hasDrops, hasAbove bool
}

// portal is a stretch of a cell's edge over which the walker steps into another cell.
type portal struct {
	// left and right are its ends, as one sees them on the way out.
	left, right point
	outward     point
	to          *cell
	// best is what the latest search has achieved here.
	best record
	edge int
}

// unlink drops the links of the cells in an area.
func (t *tile) unlink(area rect) {
	for _, l := range t.layers {
		for i := range l.cells {
			if c := &l.cells[i]; c.bounds.touches(area) {
				c.links = links{}
			}
		}
	}
}

// portalsOf returns a cell's portals.
func (m *mesh) portalsOf(c *cell) []portal {
	if !c.hasPortals {
		m.findPortals(c)
	}
	return c.portals
}

func (m *mesh) findPortals(c *cell) {
	var buffer [16]portal
	found := buffer[:0]
	for other := range m.cellsIn(c.bounds.grown(seam), m.stepFrom(c.z), c.layer.tile) {
		if other != c {
			found = appendShared(found, c, other)
		}
	}
	slices.SortFunc(found, func(a, b portal) int {
		return cmp.Or(cmp.Compare(a.edge, b.edge), cmp.Compare(a.outward.cross(a.right.sub(b.right)), 0))
	})
	c.portals = append([]portal(nil), found...)
	c.hasPortals = true
}

// appendShared appends a portal for each stretch where an edge of a cell runs along one of another.
func appendShared(portals []portal, c, other *cell) []portal {
	for i := range c.outline {
		a, b := c.outline.edge(i)
		if !(rect{point{min(a.x, b.x), min(a.y, b.y)}, point{max(a.x, b.x), max(a.y, b.y)}}).grown(seam).touches(other.bounds) {
			continue
		}
		length := a.distance(b)
		if length <= seam {
			continue
		}
		along := b.sub(a).scale(1 / length)
		for j := range other.outline {
			// The other cell's edge runs the opposite way.
			far, near := other.outline.edge(j)
			start, end := near.sub(a).dot(along), far.sub(a).dot(along)
			first, last := max(start, 0), min(end, length)
			if last-first <= seam {
				continue
			}
			offNear, offFar := along.cross(near.sub(a)), along.cross(far.sub(a))
			slope := (offFar - offNear) / (end - start)
			offFirst, offLast := offNear+float64(slope*(first-start)), offNear+float64(slope*(last-start))
			if math.Abs(offFirst) > seam || math.Abs(offLast) > seam {
				continue
			}
			p := portal{right: a, left: b, outward: along.right(), to: other, edge: i}
			if start > 0 {
				p.right = near
			}
			if end < length {
				p.left = far
			}
			portals = append(portals, p)
		}
	}
	return portals
}

// spot is a point on the mesh.
type spot struct {
	point
	cell *cell
}
