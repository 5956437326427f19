package space

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Cone is a level cone whose tip is an upright line, such as a pawn from its feet to its head. Seen from above it is
// a slice of a circle, and it spreads upward and downward by the same angle as to each side.
type Cone struct {
	// Feet is the lower end of the tip, and Height its length.
	Feet        geom.Vec3
	Height, Yaw float64
	// Range is measured from the tip. Angle is the whole opening, from 0 to 360.
	Range, Angle float64
}

// Touches reports whether any of a box is in the cone.
func (c Cone) Touches(b Box) bool {
	// Nearer to the height of the tip is never worse, so only the nearest level of the box matters.
	rise := max(0, b.Center.Z-b.Half.Z-c.Feet.Z-c.Height, c.Feet.Z-b.Center.Z-b.Half.Z)
	if rise > c.Range {
		return false
	}
	sin, cos := geom.SinCosDegrees(c.Angle / 2)
	farthest := math.Sqrt(float64((c.Range - rise) * (c.Range + rise)))
	nearest := 0.0
	if rise > 0 && cos > 0 {
		nearest = float64(rise*cos) / sin
	}
	if nearest > farthest {
		return false
	}

	// Each half of the slice is convex, however wide the whole.
	whole := b.footprint(c.Feet, c.Yaw)
	middleSin, middleCos := geom.SinCosDegrees(c.Angle / 4)
	for _, side := range [...]float64{1, -1} {
		part := whole.
			clip(geom.Vec3{Y: side}, 0).
			clip(geom.Vec3{X: sin, Y: float64(-side * cos)}, 0).
			clip(geom.Vec3{X: middleCos, Y: float64(side * middleSin)}, 0)
		least, most := part.distances()
		if least <= farthest+onEdge && most >= nearest {
			return true
		}
	}
	return false
}

// Overlaps reports whether any of another box is in this one. Their sides may merely touch, but one that only lies
// on top of the other does not count.
func (b Box) Overlaps(other Box) bool {
	if math.Abs(b.Center.Z-other.Center.Z) >= b.Half.Z+other.Half.Z-onEdge {
		return false
	}
	part := other.footprint(b.Center, b.Yaw).
		clip(geom.Vec3{X: 1}, b.Half.X).
		clip(geom.Vec3{X: -1}, b.Half.X).
		clip(geom.Vec3{Y: 1}, b.Half.Y).
		clip(geom.Vec3{Y: -1}, b.Half.Y)
	return part.count > 0
}

// onEdge is the distance outside an area that rounding may put a point on its edge.
const onEdge = 1e-9

// polygon is convex and level. A clip adds one corner to four, or more where rounding has dented it.
type polygon struct {
	corners [16]geom.Vec3
	count   int
}

// footprint returns the box as seen from above, in the frame of a position and a yaw.
func (b Box) footprint(origin geom.Vec3, yaw float64) (p polygon) {
	frame := newSolid(Box{Yaw: yaw})
	own := newSolid(b)
	for _, sign := range [...][2]float64{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		offset := own.toWorld(geom.Vec3{X: float64(sign[0] * b.Half.X), Y: float64(sign[1] * b.Half.Y)})
		corner := frame.toLocal(b.Center.Sub(origin).Add(offset))
		p.add(geom.Vec3{X: corner.X, Y: corner.Y})
	}
	return p
}

func (p *polygon) add(corner geom.Vec3) {
	if p.count < len(p.corners) {
		p.corners[p.count] = corner
		p.count++
	}
}

// clip returns the part of the polygon that is at most some distance behind the origin, as seen along a unit vector.
func (p polygon) clip(inward geom.Vec3, behind float64) (kept polygon) {
	for i, from := range p.corners[:p.count] {
		to := p.corners[(i+1)%p.count]
		fromDepth, toDepth := from.Dot(inward)+behind+onEdge, to.Dot(inward)+behind+onEdge
		if fromDepth >= 0 {
			kept.add(from)
		}
		if (fromDepth >= 0) != (toDepth >= 0) {
			kept.add(from.Add(to.Sub(from).Scale(fromDepth / (fromDepth - toDepth))))
		}
	}
	return kept
}

// distances returns how near to the origin the polygon's outline comes, and how far from it that goes.
func (p polygon) distances() (least, most float64) {
	least, most = math.Inf(1), math.Inf(-1)
	for i, from := range p.corners[:p.count] {
		edge := p.corners[(i+1)%p.count].Sub(from)
		share := 0.0
		if squared := edge.Dot(edge); squared > 0 {
			share = max(0, min(1, -from.Dot(edge)/squared))
		}
		least = min(least, from.Add(edge.Scale(share)).Length())
		most = max(most, from.Length())
	}
	return least, most
}

// Nearest returns the point of the box that is nearest to p.
func (b Box) Nearest(p geom.Vec3) geom.Vec3 {
	s := newSolid(b)
	local := s.toLocal(p.Sub(b.Center))
	away, _ := s.gap(local, local, geom.Vec3{})
	return p.Sub(s.toWorld(away))
}
