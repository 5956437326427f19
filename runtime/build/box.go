package build

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// box is a solid turned about Z, with its trigonometry worked out. Half is half of its size.
type box struct {
	center, half geom.Vec3
	sin, cos     float64
}

func newBox(center, size geom.Vec3, yaw float64) box {
	sin, cos := geom.SinCosDegrees(yaw)
	return box{center: center, half: size.Scale(0.5), sin: sin, cos: cos}
}

// slack is a length too small to matter, which absorbs rounding.
const slack = 1e-6

// toLocal turns a direction or an offset into the box's axes, and toWorld turns it back.
func (b *box) toLocal(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: float64(v.X*b.cos) + float64(v.Y*b.sin), Y: float64(v.Y*b.cos) - float64(v.X*b.sin), Z: v.Z}
}

func (b *box) toWorld(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: float64(v.X*b.cos) - float64(v.Y*b.sin), Y: float64(v.Y*b.cos) + float64(v.X*b.sin), Z: v.Z}
}

// reach returns how far the box extends from its centre along a unit vector.
func (b *box) reach(direction geom.Vec3) float64 {
	d := b.toLocal(direction)
	return geom.Vec3{X: math.Abs(d.X), Y: math.Abs(d.Y), Z: math.Abs(d.Z)}.Dot(b.half)
}

// bounds returns the corners of the upright box around it, with a margin.
func (b *box) bounds(margin float64) (low, high geom.Vec3) {
	extent := geom.Vec3{X: b.reach(geom.Vec3{X: 1}) + margin, Y: b.reach(geom.Vec3{Y: 1}) + margin, Z: b.half.Z + margin}
	return b.center.Sub(extent), b.center.Add(extent)
}

// nearest returns the point of the box that is nearest to another.
func (b *box) nearest(p geom.Vec3) geom.Vec3 {
	local := b.toLocal(p.Sub(b.center))
	clamp := func(x, half float64) float64 { return max(-half, min(x, half)) }
	inside := geom.Vec3{X: clamp(local.X, b.half.X), Y: clamp(local.Y, b.half.Y), Z: clamp(local.Z, b.half.Z)}
	return b.center.Add(b.toWorld(inside))
}

// overlapsFromAbove reports whether two boxes overlap when seen from above. Touching does not count.
func (b *box) overlapsFromAbove(other *box) bool {
	between := other.center.Sub(b.center)
	// If there is a gap, it shows along an axis of one of the boxes.
	axes := [...]geom.Vec3{{X: b.cos, Y: b.sin}, {X: -b.sin, Y: b.cos}, {X: other.cos, Y: other.sin}, {X: -other.sin, Y: other.cos}}
	for _, axis := range axes {
		if math.Abs(between.Dot(axis)) >= b.reach(axis)+other.reach(axis)-slack {
			return false
		}
	}
	return true
}

// overlaps reports whether two boxes overlap. Touching does not count.
func (b *box) overlaps(other *box) bool {
	return math.Abs(b.center.Z-other.center.Z) < b.half.Z+other.half.Z-slack && b.overlapsFromAbove(other)
}

// core returns the box without its skin, which other pieces may enter so that corners can meet. The skin is 15 cm
// thick, but never more than a quarter of the box's size.
func (b box) core() box {
	const thickest = 15
	shrink := func(half float64) float64 { return half - min(thickest, half/2) }
	b.half = geom.Vec3{X: shrink(b.half.X), Y: shrink(b.half.Y), Z: shrink(b.half.Z)}
	return b
}

// coresOverlap reports whether two boxes overlap by more than their skins.
func (b *box) coresOverlap(other *box) bool {
	own, others := b.core(), other.core()
	return own.overlaps(&others)
}

// isSunkIn is coresOverlap for a box so thin that it would fit in the other's skin. Along each of this box's axes,
// that skin counts for at most half of this box's size.
func (b *box) isSunkIn(other *box) bool {
	own, others := b.core(), other.core()
	excess := func(axis geom.Vec3, half float64) float64 {
		direction := b.toWorld(axis)
		skin := other.reach(direction) - others.reach(direction)
		return max(0, skin-half)
	}
	own.half.X += excess(geom.Vec3{X: 1}, b.half.X)
	own.half.Y += excess(geom.Vec3{Y: 1}, b.half.Y)
	own.half.Z += excess(geom.Vec3{Z: 1}, b.half.Z)
	return own.overlaps(&others)
}

// tolerance is how near counts as there: for a piece to a socket, and for an underside to a surface.
const tolerance = 1 + slack

// restsOn reports whether the box's underside lies on the other's top.
func (b *box) restsOn(other *box) bool {
	return math.Abs(b.center.Z-b.half.Z-(other.center.Z+other.half.Z)) <= tolerance && b.overlapsFromAbove(other)
}
