package build

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// box is a solid turned about Z, with its trigonometry worked out.
type box struct {
	center, half geom.Vec3
	sin, cos     float64
}

func newBox(center, size geom.Vec3, yaw float64) box {
	sin, cos := geom.SinCosDegrees(yaw)
	return box{center, size.Scale(0.5), sin, cos}
}

// slack is a length too small to matter, which absorbs rounding.
const slack = 1e-6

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
	l := b.toLocal(p.Sub(b.center))
	clamp := func(x, half float64) float64 { return max(-half, min(x, half)) }
	return b.center.Add(b.toWorld(geom.Vec3{X: clamp(l.X, b.half.X), Y: clamp(l.Y, b.half.Y), Z: clamp(l.Z, b.half.Z)}))
}

// ray is a line with a unit direction.
type ray struct{ origin, direction geom.Vec3 }

func (r *ray) at(distance float64) geom.Vec3 { return r.origin.Add(r.direction.Scale(distance)) }

// slab narrows the stretch of a ray to where it lies within one axis of a box.
func slab(from, along, half, enter, leave float64) (float64, float64) {
	if along == 0 {
		if math.Abs(from) > half {
			return 1, 0
		}
		return enter, leave
	}
	half = math.Copysign(half, along)
	return max(enter, (-half-from)/along), min(leave, (half-from)/along)
}

// stretch is the first part of a ray, as its middle and the way from there to its end.
type stretch struct{ middle, half geom.Vec3 }

func (r *ray) stretch(length float64) stretch {
	half := r.direction.Scale(float64(length/2) + 1)
	return stretch{r.origin.Add(half), half}
}

// misses is true only if the stretch cannot hit the box. It looks for a gap along each of the box's axes and
// across the ray, with no division and one branch, so most boxes cost little.
func (b *box) misses(s *stretch) bool {
	const margin = 0.01
	m, h := b.toLocal(s.middle.Sub(b.center)), b.toLocal(s.half)
	x, y := math.Abs(h.X), math.Abs(h.Y)
	across := float64(b.half.X*y) + float64(b.half.Y*x) + margin - math.Abs(float64(m.X*h.Y)-float64(m.Y*h.X))
	signs := math.Float64bits(b.half.X+x+margin-math.Abs(m.X)) | math.Float64bits(b.half.Y+y+margin-math.Abs(m.Y)) |
		math.Float64bits(b.half.Z+math.Abs(h.Z)+margin-math.Abs(m.Z)) | math.Float64bits(across)
	return signs>>63 != 0
}

// hit returns where a ray enters the box within a distance. One that starts inside does not hit.
func (b *box) hit(r *ray, within float64) (float64, bool) {
	offset := r.origin.Sub(b.center)
	enter, leave := slab(offset.Z, r.direction.Z, b.half.Z, -1, within)
	if enter > leave || leave < 0 {
		return 0, false
	}
	from, along := b.toLocal(offset), b.toLocal(r.direction)
	if enter, leave = slab(from.Y, along.Y, b.half.Y, enter, leave); enter > leave || leave < 0 {
		return 0, false
	}
	enter, leave = slab(from.X, along.X, b.half.X, enter, leave)
	return enter, enter >= 0 && enter <= leave
}

// normal returns the outward normal of the face that a point on the box is nearest to. The top wins at an edge.
func (b *box) normal(p geom.Vec3) geom.Vec3 {
	l := b.toLocal(p.Sub(b.center))
	x, y, z := b.half.X-math.Abs(l.X), b.half.Y-math.Abs(l.Y), b.half.Z-math.Abs(l.Z)
	switch {
	case z <= min(x, y)+slack:
		return geom.Vec3{Z: math.Copysign(1, l.Z)}
	case x <= y:
		return b.toWorld(geom.Vec3{X: math.Copysign(1, l.X)})
	}
	return b.toWorld(geom.Vec3{Y: math.Copysign(1, l.Y)})
}

// sharesGround reports whether two boxes overlap when seen from above. Touching does not count.
func (b *box) sharesGround(other *box) bool {
	between := other.center.Sub(b.center)
	for _, axis := range [...]geom.Vec3{{X: b.cos, Y: b.sin}, {X: -b.sin, Y: b.cos}, {X: other.cos, Y: other.sin}, {X: -other.sin, Y: other.cos}} {
		if math.Abs(between.Dot(axis)) >= b.reach(axis)+other.reach(axis)-slack {
			return false
		}
	}
	return true
}

// clashes reports whether two boxes overlap once each is pulled in, so that corners may meet.
func (b *box) clashes(other *box) bool {
	x, y := b.pulledIn(), other.pulledIn()
	return x.meets(&y)
}

// isSunkIn is clashes for a box so thin that it would fit in the skin that the other loses by being pulled in.
// Along each of this box's axes, that skin counts for at most half of this box's size.
func (b *box) isSunkIn(other *box) bool {
	x, y := b.pulledIn(), other.pulledIn()
	excess := func(axis geom.Vec3, half float64) float64 {
		direction := b.toWorld(axis)
		skin := other.reach(direction) - y.reach(direction)
		return max(0, skin-half)
	}
	x.half.X += excess(geom.Vec3{X: 1}, b.half.X)
	x.half.Y += excess(geom.Vec3{Y: 1}, b.half.Y)
	x.half.Z += excess(geom.Vec3{Z: 1}, b.half.Z)
	return x.meets(&y)
}

// meets reports whether two boxes overlap. Touching does not count.
func (b *box) meets(other *box) bool {
	return math.Abs(b.center.Z-other.center.Z) < b.half.Z+other.half.Z-slack && b.sharesGround(other)
}

func (b box) pulledIn() box {
	const most = 15
	pull := func(half float64) float64 { return half - min(most, half/2) }
	b.half = geom.Vec3{X: pull(b.half.X), Y: pull(b.half.Y), Z: pull(b.half.Z)}
	return b
}

// tolerance is how near counts as there: for a piece to a socket, and for an underside to a surface.
const tolerance = 1 + slack

func (b *box) restsOn(other *box) bool {
	return math.Abs(b.center.Z-b.half.Z-(other.center.Z+other.half.Z)) <= tolerance && b.sharesGround(other)
}
