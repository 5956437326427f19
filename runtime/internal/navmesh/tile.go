package navmesh

import (
	"iter"
	"math"
	"slices"
)

// mostBlocks is the boxes that may matter to one tile. With more it has no ground.
const mostBlocks = 2048

// tile is one square of the level, at all heights.
type tile struct {
	square rect
	// blocks are the boxes that matter to it, lowest top first.
	blocks []block
	// layers has one for the ground, if there is any, and one for each height of those tops.
	layers []layer
}

// layer is the walkable ground of a tile at one height. It is cut into cells only when a query comes to that height,
// which for the tops of walls is seldom.
type layer struct {
	tile *tile
	z    float64
	// The tile's blocks from first up to end have their tops here.
	first, end int

	isCut bool
	cells []cell
	// work counts the cuts and tests that making the cells took. A search pays for them whether or not they were ready.
	work int
	// paidBy is the last search that has.
	paidBy uint64
}

// cell is a convex piece of level ground, anywhere on which the walker's centre can be.
type cell struct {
	outline polygon
	z       float64
	bounds  rect
	layer   *layer
	links
	// searchedBy and floodedBy are the last searches that have come here, from the start and from the goal.
	searchedBy, floodedBy uint64
}

func (m *mesh) buildTile(square rect) *tile {
	m.size++
	t := &tile{square: square}
	m.eachBlock(square.grown(m.sight()), func(b block) bool {
		t.blocks = append(t.blocks, b)
		return len(t.blocks) <= mostBlocks
	})
	if len(t.blocks) > mostBlocks {
		t.blocks = nil
		return t
	}
	slices.SortFunc(t.blocks, compareBlocks)

	if ground := m.level.Ground(); !math.IsInf(ground, -1) {
		t.layers = append(t.layers, layer{tile: t, z: ground})
	}
	for i, b := range t.blocks {
		if i == 0 || b.top != t.blocks[i-1].top {
			t.layers = append(t.layers, layer{tile: t, z: b.top, first: i})
		}
		t.layers[len(t.layers)-1].end = i + 1
	}
	return t
}

// heights is a range of them, with both ends.
type heights struct{ low, high float64 }

var everyHeight = heights{math.Inf(-1), math.Inf(1)}

// cellsIn yields the cells whose bounds touch an area, at some heights, and always in the same order. Near, unless it is
// nil, is a tile that is likely to hold all of the area.
func (m *mesh) cellsIn(area rect, at heights, near *tile) iter.Seq[*cell] {
	return func(yield func(*cell) bool) {
		var buffer [8]*tile
		tiles := append(buffer[:0], near)
		if near == nil || !near.square.surrounds(area) {
			tiles = m.tilesOver(area, buffer[:0])
		}
		for _, t := range tiles {
			for i := range t.layers {
				cells := m.cellsOf(&t.layers[i], at)
				for j := range cells {
					if cells[j].bounds.touches(area) && !yield(&cells[j]) {
						return
					}
				}
			}
		}
	}
}

// cellsOf returns a layer's cells, if it is at one of some heights.
func (m *mesh) cellsOf(l *layer, at heights) []cell {
	if l.z < at.low || l.z > at.high {
		return nil
	}
	if !l.isCut {
		m.cutLayer(l)
	}
	return l.cells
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
