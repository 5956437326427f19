package navmesh

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// Reach is how far navigation goes from the origin, along X and Y. That is over 40,000 km.
const Reach = 1 << 32

// A square is cut in four while it is too large for what it holds. So an empty plain of any size is a few tiles.
const (
	// largestWithCorner keeps portals short where paths bend, which the search relies on to tell good ways from bad.
	largestWithCorner = 2048
	// crowded is the most boxes that a tile has, unless it is the smallest.
	crowded  = 16
	smallest = 512
)

// node is a square of the tree. Until it has been examined, it has neither children nor a tile.
type node struct {
	square   rect
	examined bool
	children *[4]node
	// tile is made when it is first needed, and only for a node without children.
	tile *tile
}

// mesh is what is known of a level for one kind of walker.
type mesh struct {
	Walker
	level *space.Level
	root  node
	// changes holds the boxes that have come or gone since the last query.
	changes []block
	// size counts the cells and tiles that have been made, to bound the cache by.
	size int
	// buffers serve the clips whose results are not kept.
	buffers [2]polygon
}

func newMesh(level *space.Level, w Walker) *mesh {
	return &mesh{Walker: w, level: level, root: node{square: around(point{}, Reach)}}
}

// eachBlock calls visit with the boxes that reach into a square, until it returns false.
func (m *mesh) eachBlock(square rect, visit func(block) bool) {
	half := float64((square.high.x - square.low.x) / 2)
	m.level.Region(square.center().at(0), half, func(box *space.Box, sin, cos float64) bool {
		b := newBlock(box, sin, cos)
		return b.top <= m.level.Ground() || !b.touches(square) || visit(b)
	})
}

// needsCutting reports whether a square is too large to be a tile.
func (m *mesh) needsCutting(square rect) (needs bool) {
	side := square.high.x - square.low.x
	if side <= max(smallest, 2*m.Radius) {
		return false // the same boxes would matter to each quarter
	}
	count := 0
	m.eachBlock(square, func(b block) bool {
		count++
		needs = count > crowded || side > largestWithCorner && b.hasCornerIn(square)
		return !needs
	})
	return needs
}

func (m *mesh) examine(n *node) {
	n.examined = true
	if !m.needsCutting(n.square) {
		return
	}
	low, middle, high := n.square.low, n.square.center(), n.square.high
	n.children = &[4]node{
		{square: rect{low, middle}},
		{square: rect{point{middle.x, low.y}, point{high.x, middle.y}}},
		{square: rect{point{low.x, middle.y}, point{middle.x, high.y}}},
		{square: rect{middle, high}},
	}
}

// tilesOver appends the tiles that touch an area, always in the same order.
func (m *mesh) tilesOver(area rect, tiles []*tile) []*tile {
	if !m.root.square.touches(area) {
		return tiles
	}
	return m.tilesUnder(&m.root, area, tiles)
}

func (m *mesh) tilesUnder(n *node, area rect, tiles []*tile) []*tile {
	if !n.examined {
		m.examine(n)
	}
	if n.children == nil {
		if n.tile == nil {
			n.tile = m.buildTile(n.square)
		}
		return append(tiles, n.tile)
	}
	for i := range n.children {
		if child := &n.children[i]; child.square.touches(area) {
			tiles = m.tilesUnder(child, area, tiles)
		}
	}
	return tiles
}

// catchUp forgets the tiles that the changes have touched, and the ways into those from their neighbours.
func (m *mesh) catchUp() {
	if len(m.changes) == 0 {
		return
	}
	for _, square := range m.forget(&m.root, m.changes, nil) {
		m.root.unlink(square.grown(m.stride() + seam))
	}
	m.changes = m.changes[:0]
}

// forget drops what some changed boxes have outdated under a node, and appends the squares that it has dropped.
func (m *mesh) forget(n *node, changes []block, dropped []rect) []rect {
	if !n.examined {
		return dropped
	}
	surroundings := n.square.grown(m.sight())
	changes = slices.DeleteFunc(slices.Clone(changes), func(b block) bool { return !b.touches(surroundings) })
	if len(changes) == 0 {
		return dropped
	}

	// A node with a child that is cut needs cutting too, which spares the large nodes a look at all of their boxes.
	hasCutChild := false
	if n.children != nil {
		for i := range n.children {
			dropped = m.forget(&n.children[i], changes, dropped)
			hasCutChild = hasCutChild || n.children[i].children != nil
		}
	}
	if n.children != nil && (hasCutChild || m.needsCutting(n.square)) {
		return dropped
	}
	*n = node{square: n.square}
	return append(dropped, n.square)
}

// unlink makes the cells in an area find their neighbours again.
func (n *node) unlink(area rect) {
	if !n.square.touches(area) {
		return
	}
	if n.tile != nil {
		n.tile.unlink(area)
	}
	if n.children != nil {
		for i := range n.children {
			n.children[i].unlink(area)
		}
	}
}
