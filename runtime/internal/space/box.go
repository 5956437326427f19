package space

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Box is a solid turned about Z only. Half is half its size, and is never negative.
type Box struct {
	Center, Half geom.Vec3
	Yaw          float64
}

// Ray returns where a ray enters the box within reach, and the outward normal there. A ray that
// starts inside does not hit; one that starts on the surface and points inward hits at distance 0.
func (b Box) Ray(origin, unitDirection geom.Vec3, reach float64) (distance float64, normal geom.Vec3, ok bool) {
	s := newSolid(b)
	return s.ray(origin, unitDirection, reach, 0)
}

// Distance returns how far p is from the box, which is 0 inside.
func (b Box) Distance(p geom.Vec3) float64 {
	s := newSolid(b)
	return s.distance(p)
}

// solid is a box with its trigonometry worked out.
type solid struct {
	Box
	sin, cos float64
}

func newSolid(b Box) solid {
	sin, cos := geom.SinCosDegrees(b.Yaw)
	return solid{Box: b, sin: sin, cos: cos}
}

// compare orders boxes by where they are.
func (s *solid) compare(other *solid) int {
	numbers := func(b *Box) []float64 {
		return []float64{b.Center.X, b.Center.Y, b.Center.Z, b.Half.X, b.Half.Y, b.Half.Z, b.Yaw}
	}
	return slices.Compare(numbers(&s.Box), numbers(&other.Box))
}

func (s *solid) top() float64    { return s.Center.Z + s.Half.Z }
func (s *solid) bottom() float64 { return s.Center.Z - s.Half.Z }

// extent is the furthest that the box reaches from its centre along the world's X or Y.
func (s *solid) extent() float64 {
	sin, cos := math.Abs(s.sin), math.Abs(s.cos)
	return max(float64(cos*s.Half.X)+float64(sin*s.Half.Y), float64(sin*s.Half.X)+float64(cos*s.Half.Y))
}

// toLocal turns a direction or an offset into the box's axes, and toWorld turns it back.
func (s *solid) toLocal(v geom.Vec3) geom.Vec3 {
	return geom.Vec3{X: float64(v.X*s.cos) + float64(v.Y*s.sin), Y: float64(v.Y*s.cos) - float64(v.X*s.sin), Z: v.Z}
}

func (s *solid) toWorld(v geom.Vec3) geom.Vec3 {
	turned := geom.Vec3{X: float64(v.X*s.cos) - float64(v.Y*s.sin), Y: float64(v.Y*s.cos) + float64(v.X*s.sin), Z: v.Z}
	return withoutNegativeZero(turned)
}

// beyond is a quick test, which is true only if all of the box is further from p than a distance.
func (s *solid) beyond(p geom.Vec3, distance float64) bool {
	const rounding = 1 + 1e-9
	far := float64((distance+s.Half.X+s.Half.Y)*rounding) + slack
	return math.Abs(p.X-s.Center.X) > far || math.Abs(p.Y-s.Center.Y) > far
}

// distance is [Box.Distance]. It is infinite for a point that is not finite.
func (s *solid) distance(p geom.Vec3) float64 {
	offset := p.Sub(s.Center)
	if !offset.IsFinite() {
		return math.Inf(1)
	}
	p = s.toLocal(offset)
	return length(geom.Vec3{
		X: max(math.Abs(p.X)-s.Half.X, 0),
		Y: max(math.Abs(p.Y)-s.Half.Y, 0),
		Z: max(math.Abs(p.Z)-s.Half.Z, 0),
	})
}

// ray is Box.Ray against the box grown by radius on every side. With a radius, a start inside
// hits at distance 0 and the normal opposes the ray.
func (s *solid) ray(origin, direction geom.Vec3, reach, radius float64) (float64, geom.Vec3, bool) {
	offset := origin.Sub(s.Center)
	if !offset.IsFinite() {
		return 0, geom.Vec3{}, false
	}
	from := axes(s.toLocal(offset))
	along := axes(s.toLocal(direction))
	half := axes(s.Half)

	// The ray is in the box from the last of the distances at which it enters a pair of faces to the first at which it leaves one.
	enter, leave := math.Inf(-1), math.Inf(1)
	enterAxis := 0
	inside := true
	for i := range from {
		h := half[i] + radius
		inside = inside && math.Abs(from[i]) < h
		if along[i] == 0 {
			if math.Abs(from[i]) > h {
				return 0, geom.Vec3{}, false
			}
			continue
		}
		h = math.Copysign(h, along[i])
		toFace := (-h - from[i]) / along[i]
		if toFace > enter {
			enter = toFace
			enterAxis = i
		}
		leave = min(leave, (h-from[i])/along[i])
	}

	if inside && radius > 0 && reach >= 0 {
		return 0, geom.Vec3{}.Sub(direction), true
	}
	if enter >= 0 && enter <= leave && leave > 0 && enter <= reach && geom.IsFinite(enter) {
		var normal [3]float64
		normal[enterAxis] = -math.Copysign(1, along[enterAxis])
		return math.Abs(enter), s.toWorld(geom.Vec3{X: normal[0], Y: normal[1], Z: normal[2]}), true // Abs turns -0 into 0.
	}
	return 0, geom.Vec3{}, false
}

// outline returns how far p is from the box as seen from above, negative inside, and the level
// direction in which that distance grows fastest.
func (s *solid) outline(p geom.Vec3) (distance float64, outward geom.Vec3) {
	p = s.toLocal(p.Sub(s.Center))
	x, y := math.Abs(p.X)-s.Half.X, math.Abs(p.Y)-s.Half.Y
	switch {
	case x > 0 && y > 0: // A corner is nearest.
		distance = length(geom.Vec3{X: x, Y: y})
		x, y = x/distance, y/distance
	case x > y:
		distance = x
		x, y = 1, 0
	default:
		distance = y
		x, y = 0, 1
	}
	return distance, s.toWorld(geom.Vec3{X: math.Copysign(x, p.X), Y: math.Copysign(y, p.Y)})
}

func axes(v geom.Vec3) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// withoutNegativeZero relies on -0 + 0 being 0. Scripts would otherwise print "-0".
func withoutNegativeZero(v geom.Vec3) geom.Vec3 { return v.Add(geom.Vec3{}) }

// length is Vec3.Length for vectors whose squares may overflow or vanish.
func length(v geom.Vec3) float64 {
	n := v.Length()
	switch {
	case n > 0x1p500:
		return float64(v.Scale(0x1p-600).Length() * 0x1p600)
	case n < 0x1p-500:
		return float64(v.Scale(0x1p600).Length() * 0x1p-600)
	default:
		return n
	}
}
