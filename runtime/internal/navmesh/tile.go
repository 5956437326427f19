package navmesh

import (
	"math"
	"slices"
)

// A tile that would take more than this to make has no ground. Only thousands of boxes in one place come near.
const (
	mostBlocks   = 4096
	mostTileWork = 200_000
)

// tile is the walkable ground of one square, at all heights.
type tile struct {
	square rect
	// blocks are the boxes that matter to it, lowest top first.
	blocks []block
	cells  []cell
	// work counts the cuts and tests that making it took. A search pays for them whether or not the tile was ready.
	work int
	// paidBy is the last search that has.
	paidBy uint64
}

// cell is a convex piece of level ground, anywhere on which the walker's centre can be.
type cell struct {
	outline polygon
	z       float64
	bounds  rect
	tile    *tile
	links
	// searchedBy and floodedBy are the last searches that have come here, from the start and from the goal.
	searchedBy, floodedBy uint64
}

// cutter makes the cells of one tile.
type cutter struct {
	*mesh
	tile *tile
	// outers has the outer shape of each of the tile's blocks.
	outers []shape
	// buffers serve the clips whose results are not kept.
	buffers [2]polygon
}

// piece is a part of the ground while it is being cut.
type piece struct {
	outline polygon
	bounds  rect
}

func (m *mesh) buildTile(square rect) *tile {
	t := &tile{square: square}
	m.eachBlock(square.grown(m.sight()), func(b block) bool {
		t.blocks = append(t.blocks, b)
		return len(t.blocks) <= mostBlocks
	})
	if len(t.blocks) > mostBlocks {
		t.blocks = nil
		t.work = mostTileWork
		return t
	}
	slices.SortFunc(t.blocks, compareBlocks)

	c := cutter{mesh: m, tile: t, outers: make([]shape, len(t.blocks))}
	for i := range t.blocks {
		c.outers[i] = m.outer(&t.blocks[i])
	}
	c.cutAllHeights()
	if c.isOverworked() {
		t.cells = nil
	}
	m.size += 1 + len(t.cells)
	return t
}

func (c *cutter) isOverworked() bool { return c.tile.work > mostTileWork }

func (c *cutter) cutAllHeights() {
	if ground := c.level.Ground(); !math.IsInf(ground, -1) {
		c.addCells([]piece{{c.tile.square.outline(), c.tile.square}}, ground, 0)
	}
	blocks := c.tile.blocks
	for first := 0; first < len(blocks) && !c.isOverworked(); {
		end := first + 1
		for end < len(blocks) && blocks[end].top == blocks[first].top {
			end++
		}
		c.addCells(c.union(c.footholds(first, end)), blocks[first].top, end)
		first = end
	}
}

// footholds returns the areas that count as being on a run of blocks of one height. They are where the walker stands
// firmly on one, and the fringe round that where it would otherwise stand a step lower. The fringe reaches out to where
// the lower ground was cut away, which is how the two come to share an edge.
func (c *cutter) footholds(first, end int) (areas []shape) {
	blocks := c.tile.blocks
	z := blocks[first].top
	if c.canStep(c.level.Ground(), z) {
		return c.outers[first:end]
	}
	for i := first; i < end && !c.isOverworked(); i++ {
		areas = append(areas, c.inner(&blocks[i]))
		for j := first - 1; j >= 0 && c.canStep(blocks[j].top, z); j-- {
			c.tile.work++
			if c.outers[j].bounds.touches(c.outers[i].bounds) {
				lower := c.inner(&blocks[j])
				areas = append(areas, shape{planes: append(lower.planes, c.outers[i].planes...), bounds: c.outers[i].bounds})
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
			fresh = c.subtract(fresh, earlier)
		}
		pieces = append(pieces, fresh...)
	}
	return pieces
}

// addCells makes cells of what is left of some pieces once the blocks from firstHigher on have been cut out.
func (c *cutter) addCells(pieces []piece, z float64, firstHigher int) {
	t := c.tile
	for i := firstHigher; i < len(t.blocks) && len(pieces) > 0; i++ {
		if c.isBlockedBy(&t.blocks[i], z) {
			pieces = c.subtract(pieces, c.outers[i])
		}
	}
	for _, p := range pieces {
		t.cells = append(t.cells, cell{outline: p.outline, z: z, bounds: p.bounds, tile: t})
	}
}

// intersect returns the part of a polygon that is in an area, or nil. It is valid until the next call.
func (c *cutter) intersect(p polygon, area shape) polygon {
	free := 0
	for _, h := range area.planes {
		c.tile.work++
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
	c.tile.work += len(pieces) / 8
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
		c.tile.work += 2
		if offcut, _ := rest.clip(h.flipped(), make(polygon, 0, len(rest)+1)); offcut != nil {
			offcuts = append(offcuts, piece{offcut, offcut.bounds()})
		}
		rest, _ = rest.clip(h, make(polygon, 0, len(rest)+1))
	}
	return offcuts
}

// floorAt returns the height of the highest surface, up to a limit, that is within some reach of a point in the tile.
// It is -Inf if there is none.
func (m *mesh) floorAt(t *tile, p point, highest, reach float64) float64 {
	for i := len(t.blocks) - 1; i >= 0; i-- {
		if b := &t.blocks[i]; b.top <= highest+touching && b.distance(p) < reach {
			return b.top
		}
	}
	if m.level.Ground() > highest+touching {
		return math.Inf(-1)
	}
	return m.level.Ground()
}
