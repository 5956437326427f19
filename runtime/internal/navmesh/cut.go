package navmesh

import "slices"

// mostWork bounds the making of one layer. One that would take more has no ground. Only hundreds of boxes in one place come near.
const mostWork = 100_000

// cutter makes the cells of one layer.
type cutter struct {
	*mesh
	*layer
}

// piece is a part of the ground while it is being cut.
type piece struct {
	outline polygon
	bounds  rect
}

// cutLayer takes what a layer's blocks, or the ground, give to stand on, and cuts out what is in the way of the body.
func (m *mesh) cutLayer(l *layer) {
	l.isCut = true
	c := cutter{mesh: m, layer: l}
	pieces := []piece{{l.tile.square.outline(), l.tile.square}}
	if isGround := l.end == 0; !isGround {
		pieces = c.union(c.footholds())
	}
	for i := l.end; i < len(l.tile.blocks) && len(pieces) > 0; i++ {
		if b := &l.tile.blocks[i]; m.isBlockedBy(b, l.z) {
			pieces = c.subtract(pieces, m.outer(b))
		}
	}
	if c.isOverworked() {
		return
	}

	l.cells = make([]cell, len(pieces))
	for i, p := range pieces {
		l.cells[i] = cell{outline: p.outline, z: l.z, bounds: p.bounds, layer: l}
	}
	m.size += len(l.cells)
}

func (c *cutter) isOverworked() bool { return c.work > mostWork }

// footholds returns the areas that count as being on the layer's blocks. They are where the walker stands
// firmly on one, and the fringe round that where it would otherwise stand a step lower. The fringe reaches out to where
// the lower ground was cut away, which is how the two come to share an edge.
func (c *cutter) footholds() (areas []shape) {
	blocks := c.tile.blocks
	for i := c.first; i < c.end && !c.isOverworked(); i++ {
		outer := c.outer(&blocks[i])
		if c.canStep(c.level.Ground(), c.z) {
			areas = append(areas, outer)
			continue
		}
		areas = append(areas, c.inner(&blocks[i]))
		for j := c.first - 1; j >= 0 && c.canStep(blocks[j].top, c.z); j-- {
			c.work++
			if lower := c.inner(&blocks[j]); lower.bounds.touches(outer.bounds) {
				areas = append(areas, shape{planes: append(lower.planes, outer.planes...), bounds: outer.bounds})
			}
		}
	}
	return areas
}

// union returns pieces that cover the tile's part of some areas, without overlapping.
func (c *cutter) union(areas []shape) (pieces []piece) {
	for i, area := range areas {
		common := slices.Clone(c.intersect(c.tile.square.outline(), area))
		if len(common) == 0 {
			continue
		}
		fresh := []piece{{common, common.bounds()}}
		for _, earlier := range areas[:i] {
			c.work++
			fresh = c.subtract(fresh, earlier)
		}
		pieces = append(pieces, fresh...)
	}
	return pieces
}

// intersect returns the part of a polygon that is in an area, or nil. It is valid until the next call.
func (c *cutter) intersect(p polygon, area shape) polygon {
	free := 0
	for _, h := range area.planes {
		c.work++
		part, isCut := p.clip(h, c.buffers[free])
		if part == nil {
			return nil
		}
		if isCut {
			c.buffers[free] = part
			free = 1 - free
		}
		p = part
	}
	return p
}

// subtract cuts an area out of some pieces. It uses up the list that it is given.
func (c *cutter) subtract(pieces []piece, area shape) []piece {
	if c.isOverworked() {
		return nil
	}
	c.work += len(pieces) / 8
	var offcuts []piece
	kept := pieces[:0]
	for _, p := range pieces {
		var common polygon
		if p.bounds.touches(area.bounds) {
			common = c.intersect(p.outline, area)
		}
		if common == nil {
			kept = append(kept, p)
			continue
		}
		offcuts = c.trim(p.outline, area, common, offcuts)
	}
	return append(kept, offcuts...)
}

// trim appends what lies outside each side of an area, of a polygon that has some part in common with it.
func (c *cutter) trim(rest polygon, area shape, common polygon, offcuts []piece) []piece {
	for _, h := range area.planes {
		if !common.hasEdgeOn(h) {
			continue // this side passes the common part by, so a cut along it would only make more cells
		}
		c.work += 2
		if offcut, _ := rest.clip(h.flipped(), make(polygon, 0, len(rest)+1)); offcut != nil {
			offcuts = append(offcuts, piece{offcut, offcut.bounds()})
		}
		rest, _ = rest.clip(h, make(polygon, 0, len(rest)+1))
	}
	return offcuts
}
