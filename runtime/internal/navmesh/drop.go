package navmesh

import (
	"math"
	"slices"
)

const (
	// dropSpacing is how far apart the places are where a ledge is tried.
	dropSpacing = 25
	// mostDrops bounds the places along one ledge.
	mostDrops = 128
)

// drop is a place where the walker can leave a cell over a ledge, and fall straight down into another.
type drop struct {
	brink   point
	landing spot
	best    record
}

// dropsOf returns a cell's drops.
func (m *mesh) dropsOf(c *cell) []drop {
	if !c.hasDrops {
		m.findDrops(c)
	}
	return c.drops
}

func (m *mesh) findDrops(c *cell) {
	c.hasDrops = true
	lowest := m.level.Ground()
	if math.IsInf(lowest, -1) {
		lowest = c.layer.tile.blocks[0].top
	}
	if m.canStep(c.z, lowest) {
		return
	}

	portals := m.portalsOf(c)
	for i := range c.outline {
		from, to := c.outline.edge(i)
		// What lies between the portals is a wall or a ledge.
		for len(portals) > 0 && portals[0].edge == i {
			m.dropAlong(c, from, portals[0].right)
			from = portals[0].left
			portals = portals[1:]
		}
		m.dropAlong(c, from, to)
	}
}

// dropAlong adds the drops of a stretch of a cell's edge.
func (m *mesh) dropAlong(c *cell, from, to point) {
	const shortest = 1 // less has no direction to rely on
	length := from.distance(to)
	if length < shortest {
		return
	}
	along := to.sub(from)
	out := along.right().scale(m.stride() / length)
	count := min(math.Ceil(length/dropSpacing), mostDrops)
	for i := range int(count) {
		brink := from.add(along.scale((float64(i) + 0.5) / count))
		if landing := m.landing(c, brink, out); landing != nil {
			c.drops = append(c.drops, drop{brink: brink, landing: spot{brink.add(out), landing}})
		}
	}
}

// landing returns the cell that the walker falls into if it takes a stride out from a cell's edge. It is nil if
// something is in the way, or if the fall would not surely end on firm ground.
func (m *mesh) landing(c *cell, brink, out point) *cell {
	end := brink.add(out)
	halfway := brink.add(out.scale(0.5))
	for i := range c.layer.tile.blocks {
		b := &c.layer.tile.blocks[i]
		if m.isBlockedBy(b, c.z) && min(b.distance(end), b.distance(halfway)) < m.kept() {
			return nil
		}
	}
	floor := m.floorAt(c.layer.tile, end, c.z, m.kept())
	if math.IsInf(floor, -1) || m.canStep(c.z, floor) {
		return nil
	}

	for below := range m.cellsIn(around(end, seam), heights{floor, m.stepFrom(floor).high}, c.layer.tile) {
		if !m.canStep(c.z, below.z) && below.outline.holds(end) {
			return below
		}
	}
	return nil
}

// cellsAbove returns every cell that has a drop into one, and others that are higher and near.
func (m *mesh) cellsAbove(c *cell) []*cell {
	if c.hasAbove {
		return c.above
	}
	c.hasAbove = true
	higher := heights{c.z + m.StepHeight, math.Inf(1)}
	c.above = slices.Collect(m.cellsIn(c.bounds.grown(m.stride()+seam), higher, c.layer.tile))
	return c.above
}
