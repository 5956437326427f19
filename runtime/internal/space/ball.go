package space

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Tip is the shape that a ray carries. The zero value is a point.
type Tip struct {
	Radius float64
	// Round makes it a ball. Otherwise it grows each box by the radius on every side, which costs less.
	Round bool
}

// smallestBall is the radius below which a ball is a point, since rounding would let it slip through a face.
const smallestBall = 1e-6

// cast returns where a ray with a tip first touches the box within reach, and the outward normal there.
func (s *solid) cast(origin, direction geom.Vec3, reach float64, tip Tip) (float64, geom.Vec3, bool) {
	switch {
	case !tip.Round:
		return s.ray(origin, direction, reach, tip.Radius)
	case tip.Radius < smallestBall:
		return s.ray(origin, direction, reach, 0)
	}
	return s.ball(origin, direction, reach, tip.Radius)
}

// ball returns how far the centre of a ball goes until the ball touches the box. One that touches it at the start
// hits at once if it moves closer, and otherwise never. One whose centre is inside passes out, as a ray does.
func (s *solid) ball(origin, direction geom.Vec3, reach, radius float64) (float64, geom.Vec3, bool) {
	// The grown box holds every place of contact. Starting at it keeps the numbers small.
	start, _, near := s.ray(origin, direction, reach, radius)
	if !near {
		return 0, geom.Vec3{}, false
	}
	along := s.toLocal(direction)
	from := s.toLocal(origin.Sub(s.Center)).Add(along.Scale(start))

	if start == 0 {
		away, _ := s.gap(from, from, along)
		if away == (geom.Vec3{}) {
			return s.ray(origin, direction, reach, 0)
		}
		if away.Length() <= radius {
			return 0, s.toWorld(away.Normalized()), away.Normalized().Dot(along) < -parallel
		}
	}

	// Between two crossings of the planes of the faces, the nearest part of the box is one face, edge or corner.
	var buffer [8]float64
	stops := s.crossings(from, along, reach-start, buffer[:0])
	for i := range len(stops) - 1 {
		first, span := stops[i], stops[i+1]-stops[i]
		here := from.Add(along.Scale(first))
		away, drift := s.gap(here, here.Add(along.Scale(min(span/2, radius))), along)
		travelled, touches := closeTo(away, drift, radius)
		if touches && travelled <= span {
			normal := away.Add(drift.Scale(travelled)).Normalized()
			return min(start+first+travelled, reach), s.toWorld(normal), true
		}
	}
	return 0, geom.Vec3{}, false
}

// crossings appends, in order, zero, the distances at which a line in the box's axes crosses the plane of a face, and reach.
func (s *solid) crossings(from, along geom.Vec3, reach float64, out []float64) []float64 {
	out = append(out, 0, reach)
	start, speed, half := axes(from), axes(along), axes(s.Half)
	for i := range start {
		for _, plane := range [...]float64{-half[i], half[i]} {
			if distance := (plane - start[i]) / speed[i]; distance > 0 && distance < reach {
				out = append(out, distance)
			}
		}
	}
	slices.Sort(out)
	return out
}

// gap returns the way to p from the face, edge or corner that is nearest to a sample, and how that way changes as p
// moves along a direction. All are in the box's axes.
func (s *solid) gap(p, sample, along geom.Vec3) (away, drift geom.Vec3) {
	part := func(p, sample, along, half float64) (away, drift float64) {
		if math.Abs(sample) <= half {
			return 0, 0
		}
		return p - math.Copysign(half, sample), along
	}
	away.X, drift.X = part(p.X, sample.X, along.X, s.Half.X)
	away.Y, drift.Y = part(p.Y, sample.Y, along.Y, s.Half.Y)
	away.Z, drift.Z = part(p.Z, sample.Z, along.Z, s.Half.Z)
	return away, drift
}

// closeTo returns the least multiple of a drift that brings an offset to a length. A mere graze does not count.
func closeTo(offset, drift geom.Vec3, radius float64) (multiple float64, ok bool) {
	closing := -offset.Dot(drift)
	speedSquared := drift.Dot(drift)
	if closing <= 0 || speedSquared == 0 {
		return 0, false
	}
	nearest := closing / speedSquared
	miss := offset.Add(drift.Scale(nearest))
	depth := float64(radius*radius) - miss.Dot(miss)
	if depth <= 0 {
		return 0, false
	}
	return max(0, nearest-math.Sqrt(depth/speedSquared)), true
}
