package build

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// ray is a line with a unit direction.
type ray struct{ origin, direction geom.Vec3 }

func (r *ray) at(distance float64) geom.Vec3 { return r.origin.Add(r.direction.Scale(distance)) }

// segment is the first part of a ray, as its middle and the way from there to its end.
type segment struct{ middle, half geom.Vec3 }

// segment returns the ray up to a length, and a little more to cover rounding.
func (r *ray) segment(length float64) segment {
	half := r.direction.Scale(float64(length/2) + 1)
	return segment{middle: r.origin.Add(half), half: half}
}

// misses is true only if the segment cannot hit the box. It looks for a gap along each of the box's axes and
// across the ray, with no division and one branch, so most boxes cost little.
func (b *box) misses(s *segment) bool {
	const margin = 0.01
	middle := b.toLocal(s.middle.Sub(b.center))
	half := b.toLocal(s.half)
	x, y := math.Abs(half.X), math.Abs(half.Y)

	// Each overlap is negative if there is a gap.
	overlapX := b.half.X + x + margin - math.Abs(middle.X)
	overlapY := b.half.Y + y + margin - math.Abs(middle.Y)
	overlapZ := b.half.Z + math.Abs(half.Z) + margin - math.Abs(middle.Z)
	across := float64(b.half.X*y) + float64(b.half.Y*x) + margin - math.Abs(float64(middle.X*half.Y)-float64(middle.Y*half.X))
	signs := math.Float64bits(overlapX) | math.Float64bits(overlapY) | math.Float64bits(overlapZ) | math.Float64bits(across)
	return signs>>63 != 0
}

// hit returns where a ray enters the box within a distance. One that starts inside does not hit.
func (b *box) hit(r *ray, within float64) (float64, bool) {
	offset := r.origin.Sub(b.center)
	enter, leave := slab(offset.Z, r.direction.Z, b.half.Z, -1, within)
	if enter > leave || leave < 0 {
		return 0, false
	}

	from := b.toLocal(offset)
	along := b.toLocal(r.direction)
	enter, leave = slab(from.Y, along.Y, b.half.Y, enter, leave)
	if enter > leave || leave < 0 {
		return 0, false
	}

	enter, leave = slab(from.X, along.X, b.half.X, enter, leave)
	return enter, enter >= 0 && enter <= leave
}

// slab narrows the distances at which a ray enters and leaves a box to those that one axis of the box allows.
// If it allows none, the ray leaves before it enters.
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

// normal returns the outward normal of the face that a point on the box is nearest to. The top wins at an edge.
func (b *box) normal(p geom.Vec3) geom.Vec3 {
	local := b.toLocal(p.Sub(b.center))
	depthX := b.half.X - math.Abs(local.X)
	depthY := b.half.Y - math.Abs(local.Y)
	depthZ := b.half.Z - math.Abs(local.Z)
	switch {
	case depthZ <= min(depthX, depthY)+slack:
		return geom.Vec3{Z: math.Copysign(1, local.Z)}
	case depthX <= depthY:
		return b.toWorld(geom.Vec3{X: math.Copysign(1, local.X)})
	}
	return b.toWorld(geom.Vec3{Y: math.Copysign(1, local.Y)})
}
