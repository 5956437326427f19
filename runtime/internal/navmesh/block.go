package navmesh

import (
	"cmp"
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// block is a box of the level.
type block struct {
	center, half point
	// axis is the direction of its own X.
	axis        point
	bottom, top float64
}

func newBlock(b *space.Box, sin, cos float64) block {
	return block{
		center: flat(b.Center),
		half:   flat(b.Half),
		axis:   point{cos, sin},
		bottom: b.Center.Z - b.Half.Z,
		top:    b.Center.Z + b.Half.Z,
	}
}

func blockOf(b space.Box) block {
	sin, cos := geom.SinCosDegrees(b.Yaw)
	return newBlock(&b, sin, cos)
}

// compareBlocks orders blocks by height, and then by place, whatever order the level has them in.
func compareBlocks(a, b block) int {
	return cmp.Or(
		cmp.Compare(a.top, b.top),
		cmp.Compare(a.center.x, b.center.x), cmp.Compare(a.center.y, b.center.y),
		cmp.Compare(a.half.x, b.half.x), cmp.Compare(a.half.y, b.half.y),
		cmp.Compare(a.axis.x, b.axis.x), cmp.Compare(a.axis.y, b.axis.y),
		cmp.Compare(a.bottom, b.bottom),
	)
}

// toLocal gives a point in the block's own axes, and toWorld is its inverse.
func (b *block) toLocal(p point) point {
	offset := p.sub(b.center)
	return point{offset.dot(b.axis), b.axis.cross(offset)}
}

func (b *block) toWorld(p point) point { return b.center.add(b.turned(p)) }

func (b *block) turned(p point) point { return b.axis.scale(p.x).sub(b.axis.right().scale(p.y)) }

// distance returns how far a point is from the block as seen from above, which is negative inside.
func (b *block) distance(p point) float64 {
	local := b.toLocal(p)
	x, y := math.Abs(local.x)-b.half.x, math.Abs(local.y)-b.half.y
	if x > 0 && y > 0 {
		return point{x, y}.length()
	}
	return max(x, y)
}

// nearest returns the point of the block that is nearest to another, as seen from above.
func (b *block) nearest(p point) point {
	local := b.toLocal(p)
	return b.toWorld(point{max(-b.half.x, min(local.x, b.half.x)), max(-b.half.y, min(local.y, b.half.y))})
}

func (b *block) bounds() rect {
	cos, sin := math.Abs(b.axis.x), math.Abs(b.axis.y)
	extent := point{b.half.dot(point{cos, sin}), b.half.dot(point{sin, cos})}
	return rect{b.center.sub(extent), b.center.add(extent)}
}

// touches reports whether it reaches into a square.
func (b *block) touches(square rect) bool {
	half := float64((square.high.x - square.low.x) / 2)
	spread := float64(half * (math.Abs(b.axis.x) + math.Abs(b.axis.y)))
	local := b.toLocal(square.center())
	return b.bounds().touches(square) && math.Abs(local.x) <= b.half.x+spread && math.Abs(local.y) <= b.half.y+spread
}

func (b *block) hasCornerIn(r rect) bool {
	for _, side := range diagonals {
		corner := b.toWorld(point{math.Copysign(b.half.x, side.x), math.Copysign(b.half.y, side.y)})
		if r.touches(rect{corner, corner}) {
			return true
		}
	}
	return false
}

// isCrossedBy reports whether a line runs through it, as seen from above. One that only touches it does not.
func (b *block) isCrossedBy(from, to point) bool {
	middle := b.toLocal(from.add(to).scale(0.5))
	half := b.toLocal(to).sub(middle)
	across := point{math.Abs(half.y), math.Abs(half.x)}
	return math.Abs(middle.x)+seam < b.half.x+math.Abs(half.x) &&
		math.Abs(middle.y)+seam < b.half.y+math.Abs(half.y) &&
		math.Abs(half.cross(middle)) < b.half.dot(across)
}

const diagonal = math.Sqrt2 / 2

var (
	sides     = [4]point{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}
	diagonals = [4]point{{diagonal, diagonal}, {-diagonal, diagonal}, {-diagonal, -diagonal}, {diagonal, -diagonal}}
)

// shape is a convex area: what some half-planes have in common.
type shape struct {
	planes []halfPlane
	bounds rect
}

// octagon returns the block's outline, moved out by one distance at its sides and by another at its cut corners.
// The sides come first, so that cutting it out leaves four large pieces, and four small ones at the corners.
func (b *block) octagon(atSides, atCorners float64) shape {
	planes := make([]halfPlane, 0, 8)
	add := func(direction point, by float64) {
		outward := b.turned(direction)
		reach := b.half.dot(point{math.Abs(direction.x), math.Abs(direction.y)})
		planes = append(planes, halfPlane{outward, outward.dot(b.center) + reach + by})
	}
	for _, direction := range sides {
		add(direction, atSides)
	}
	for _, direction := range diagonals {
		add(direction, atCorners)
	}
	return shape{planes: planes, bounds: b.bounds().grown(float64(atSides * bulge))}
}
