package navmesh

import "math"

const (
	// onLine is how near to a line a vertex counts as on it, so that no cut leaves a sliver.
	onLine = 1e-4
	// seam is how far apart two edges may be and still meet. It is well above onLine, and far below any clearance.
	seam = 1e-3
)

// polygon is convex, and runs counter-clockwise.
type polygon []point

// halfPlane is all that is behind a line.
type halfPlane struct {
	outward point
	offset  float64
}

// beyond returns how far a point is outside, which is negative inside.
func (h halfPlane) beyond(p point) float64 { return h.outward.dot(p) - h.offset }

func (h halfPlane) flipped() halfPlane { return halfPlane{h.outward.scale(-1), -h.offset} }

// edge returns the ends of an edge.
func (p polygon) edge(i int) (from, to point) {
	if i+1 == len(p) {
		return p[i], p[0]
	}
	return p[i], p[i+1]
}

func (p polygon) bounds() rect {
	r := rect{p[0], p[0]}
	for _, v := range p[1:] {
		r.low = point{min(r.low.x, v.x), min(r.low.y, v.y)}
		r.high = point{max(r.high.x, v.x), max(r.high.y, v.y)}
	}
	return r
}

// clip returns the part of a polygon that is in a half-plane, which is nil if there is none. If it must cut, it uses a buffer.
func (p polygon) clip(h halfPlane, buffer polygon) (part polygon, isCut bool) {
	anyInside, anyOutside := false, false
	for _, v := range p {
		d := h.beyond(v)
		anyInside = anyInside || d < -onLine
		anyOutside = anyOutside || d > onLine
	}
	if !anyInside {
		return nil, false
	}
	if !anyOutside {
		return p, false
	}

	part = buffer[:0]
	for i := range p {
		from, to := p.edge(i)
		a, b := h.beyond(from), h.beyond(to)
		if a <= onLine {
			part = append(part, from)
		}
		if a < -onLine && b > onLine || a > onLine && b < -onLine {
			part = append(part, from.add(to.sub(from).scale(a/(a-b))))
		}
	}
	return part, true
}

// hasEdgeOn reports whether one of its edges lies on the line of a half-plane.
func (p polygon) hasEdgeOn(h halfPlane) bool {
	count := 0
	for _, v := range p {
		if math.Abs(h.beyond(v)) <= onLine {
			count++
		}
	}
	return count >= 2
}

// nearest returns the point of the polygon that is nearest to another, which inside it is that point itself.
func (p polygon) nearest(to point) point {
	inside := true
	best, least := to, math.Inf(1)
	for i := range p {
		a, b := p.edge(i)
		along := b.sub(a)
		if along.cross(to.sub(a)) >= 0 {
			continue
		}
		inside = false
		share := max(0, min(1, to.sub(a).dot(along)/along.dot(along)))
		candidate := a.add(along.scale(share))
		if distance := candidate.distance(to); distance < least {
			best = candidate
			least = distance
		}
	}
	if inside {
		return to
	}
	return best
}

// holds reports whether a point is in the polygon, or on its edge.
func (p polygon) holds(q point) bool { return p.nearest(q).distance(q) <= seam }
