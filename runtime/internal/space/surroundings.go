package space

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

const (
	// tolerance is the depth of overlap that still counts as touching.
	tolerance = 1e-4
	// contact is the gap at which a sweep has arrived.
	contact = 1e-9
	// parallel is the cosine below which a motion runs along a wall rather than into it.
	parallel = 1e-12
	// crease is the cosine above which sliding along one wall leads back into the last.
	crease = 1e-3

	// maxSlides bounds the walls that one stride may slide along.
	maxSlides = 5
	// maxAdvances bounds the steps of one approach to a box.
	maxAdvances = 40
)

// surroundings is the part of a level that one walker can reach in one tick.
type surroundings struct {
	Gait
	level *Level
	ids   []uint32
}

// surroundings gathers, in a buffer, the boxes that a walker could touch by moving some distance.
func (l *Level) surroundings(feet geom.Vec3, g Gait, travel float64, buffer []uint32) surroundings {
	s := surroundings{Gait: g, level: l, ids: l.boxes.Near(feet, g.Radius+g.Height+travel+slack, buffer)}
	// Ties between boxes go by their order. The index's own depends on its history, which differs after a load.
	slices.SortFunc(s.ids, func(a, b uint32) int { return l.boxes.items[a].compare(&l.boxes.items[b].solid) })
	return s
}

func (s *surroundings) box(id uint32) *solid { return &s.level.boxes.items[id].solid }

// sharesHeight reports whether b shares some height with a walker at feet.
func (g Gait) sharesHeight(b *solid, feet geom.Vec3) bool {
	return b.top() > feet.Z+tolerance && b.bottom() < feet.Z+g.Height-tolerance
}

// overlapsFromAbove reports whether b and a walker at feet overlap as seen from above.
func (g Gait) overlapsFromAbove(b *solid, feet geom.Vec3) bool {
	distance, _ := b.outline(feet)
	return distance < g.Radius-tolerance
}

// floor returns the height of the nearest surface under the feet, or -Inf.
func (s *surroundings) floor(feet geom.Vec3) float64 {
	z := s.level.ground
	for _, id := range s.ids {
		if b := s.box(id); b.top() > z && b.top() <= feet.Z+tolerance && s.overlapsFromAbove(b, feet) {
			z = b.top()
		}
	}
	return z
}

// ceiling returns the height of the nearest surface over the head, or +Inf.
func (s *surroundings) ceiling(feet geom.Vec3) float64 {
	z := math.Inf(1)
	for _, id := range s.ids {
		if b := s.box(id); b.bottom() < z && b.bottom() >= feet.Z+s.Height-tolerance && s.overlapsFromAbove(b, feet) {
			z = b.bottom()
		}
	}
	return z
}

// slide moves level for dt seconds, along any walls in the way. It returns the place reached and
// what is left of the wished velocity.
func (s *surroundings) slide(feet, wish geom.Vec3, dt float64) (end, velocity geom.Vec3) {
	velocity = wish
	var lastWall geom.Vec3
	for range maxSlides {
		speed := length(velocity)
		if speed == 0 {
			break
		}
		heading := geom.Vec3{X: velocity.X / speed, Y: velocity.Y / speed}
		distance, wall, blocked := s.sweep(feet, heading, float64(speed*dt))
		if !blocked {
			return feet.Add(velocity.Scale(dt)), velocity
		}
		feet = feet.Add(heading.Scale(distance))
		dt = max(dt-distance/speed, 0)

		tangent := geom.Vec3{X: -wall.Y, Y: wall.X}
		velocity = withoutNegativeZero(tangent.Scale(wish.Dot(tangent)))
		if velocity.Dot(lastWall) < -float64(crease*length(velocity)) {
			break
		}
		lastWall = wall
	}
	return feet, geom.Vec3{}
}

// sweep returns the first wall that a level motion meets within reach, as the distance to it and its normal.
func (s *surroundings) sweep(feet, heading geom.Vec3, reach float64) (distance float64, wall geom.Vec3, blocked bool) {
	for _, id := range s.ids {
		b := s.box(id)
		if !s.sharesHeight(b, feet) {
			continue
		}
		travelled, normal, touches := s.approach(b, feet, heading, reach)
		if touches {
			reach = travelled
			wall = normal
			blocked = true
		}
	}
	return reach, wall, blocked
}

// approach finds where the walker touches b by Newton's method. The distance to a box is convex
// along a line, so no advance overshoots, and a gap that has stopped closing never closes.
func (g Gait) approach(b *solid, feet, heading geom.Vec3, reach float64) (travelled float64, normal geom.Vec3, ok bool) {
	for range maxAdvances {
		var distance float64
		distance, normal = b.outline(feet.Add(heading.Scale(travelled)))
		gap := distance - g.Radius
		closing := -heading.Dot(normal)
		if closing <= parallel {
			return 0, geom.Vec3{}, false
		}
		if gap <= contact {
			break
		}
		travelled += gap / closing
		if travelled > reach {
			return 0, geom.Vec3{}, false
		}
	}
	return travelled, normal, true
}
