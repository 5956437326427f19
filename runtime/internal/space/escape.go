package space

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// maxPushes bounds the obstacles that one way of escape may lead through.
const maxPushes = 8

// escape frees a walker that does not fit where it is. It returns the place above, if that is only
// a step up, or else the nearest of the free places above, below and to the side.
func (l *Level) escape(feet geom.Vec3, g Gait) geom.Vec3 {
	// Each pass leaves one box below for good, so there is always a way out upward.
	best := feet
	for b := l.obstacle(best, g); b != nil; b = l.obstacle(best, g) {
		best.Z = b.top()
	}
	if best.Z-feet.Z <= g.StepHeight {
		return best
	}

	down := func(p geom.Vec3, b *solid) geom.Vec3 {
		return geom.Vec3{X: p.X, Y: p.Y, Z: b.bottom() - g.Height}
	}
	sideways := func(p geom.Vec3, b *solid) geom.Vec3 {
		distance, outward := b.outline(p)
		return p.Add(outward.Scale(g.Radius - distance))
	}
	for _, push := range [...]func(geom.Vec3, *solid) geom.Vec3{down, sideways} {
		p, ok := l.pushFree(feet, g, push)
		if ok && length(p.Sub(feet)) < length(best.Sub(feet)) {
			best = p
		}
	}
	return best
}

// pushFree pushes a walker out of one obstacle after another, and reports whether that freed it.
func (l *Level) pushFree(feet geom.Vec3, g Gait, push func(geom.Vec3, *solid) geom.Vec3) (geom.Vec3, bool) {
	for range maxPushes {
		b := l.obstacle(feet, g)
		if b == nil {
			return feet, feet.Z >= l.ground
		}
		feet = push(feet, b)
	}
	return feet, false
}

// obstacle returns the box that a walker at feet is deepest in, as seen from above, or nil.
func (l *Level) obstacle(feet geom.Vec3, g Gait) *solid {
	var buffer [64]uint32
	s := l.surroundings(feet, g, 0, buffer[:0])
	return s.obstacle(feet)
}

// obstacle is [Level.obstacle] among the boxes of the surroundings.
func (s *surroundings) obstacle(feet geom.Vec3) *solid {
	var deepest *solid
	least := math.Inf(1)
	for _, id := range s.ids {
		b := s.box(id)
		if !s.sharesHeight(b, feet) || !s.overlapsFromAbove(b, feet) {
			continue
		}
		distance, _ := b.outline(feet)
		if distance < least {
			deepest = b
			least = distance
		}
	}
	return deepest
}
