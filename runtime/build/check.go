package build

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Check returns the reason why a piece cannot go somewhere, or "". It trusts nothing in the placement.
// If a builder is given, the piece must also be within its range and sight.
func (s *Site) Check(structure *Structure, at Placement, by *Builder) Reason {
	if !at.wellFormed() {
		return Malformed
	}
	snapped := s.socketAt(at.Host, at.Socket)
	switch {
	case snapped == nil && (at.Host != 0 || !structure.FreePlacement):
		return NeedsSocket
	case snapped == nil:
	case snapped.Type != structure.Type:
		return WrongType
	case snapped.occupant != nil:
		return Occupied
	case snapped.placement != at:
		return Stale
	}
	position, yaw := at.Pose()
	shape := newBox(position, structure.Size, yaw)
	var building *frame
	if snapped != nil {
		building = snapped.host.frame
	}
	if s.overlaps(&shape, building, nil) {
		return Overlap
	}
	if at.Host == 0 && !structure.Floating {
		if grounded, under := s.footing(&shape); !grounded && len(under) == 0 {
			return Unsupported
		}
	}
	if by != nil && !s.sees(by, &shape) {
		return OutOfRange
	}
	return ""
}

// overlaps reports whether any solid but one is in the way of a box, which may be part of a building.
func (s *Site) overlaps(shape *box, building *frame, ignore *piece) (found bool) {
	low, high := shape.bounds(0)
	s.solids.near(low, high, func(list []*piece) {
		for _, p := range list {
			found = found || p != ignore && p.obstructs(shape, building)
		}
	})
	return found
}

func (p *piece) obstructs(shape *box, building *frame) bool {
	switch {
	case !shape.meets(&p.box):
		return false
	case shape.clashes(&p.box):
		return true
	case p.id != 0 && building != nil && *p.frame == *building:
		return false // sockets may set a floor or a sign into a wall on purpose
	}
	return shape.isSunkIn(&p.box) // the other way round is a wall on a rug, or over a kerb
}

// footing reports whether a box rests on the terrain, and returns the pieces that it rests on.
func (s *Site) footing(shape *box) (grounded bool, under []*piece) {
	grounded = !s.terrain.NoGround && math.Abs(shape.center.Z-shape.half.Z-s.terrain.Ground) <= tolerance
	low, high := shape.bounds(tolerance)
	high.Z = low.Z + 2*tolerance
	s.solids.near(low, high, func(list []*piece) {
		for _, p := range list {
			if &p.box != shape && shape.restsOn(&p.box) && !slices.Contains(under, p) {
				if p.id == 0 {
					grounded = true
				} else {
					under = append(under, p)
				}
			}
		}
	})
	return grounded, under
}

// sees reports whether a builder has some of a box within range and in sight. It tries the aim, the
// nearest point, the centre and the corners.
func (s *Site) sees(b *Builder, shape *box) bool {
	nearest, reach := shape.nearest(b.Eye), b.reach()+tolerance
	if gap := nearest.Sub(b.Eye).Length(); gap <= tolerance || !(gap <= reach) {
		return gap <= tolerance
	}
	open := func(toward geom.Vec3) bool {
		r := ray{b.Eye, toward.Normalized()}
		distance, hit := shape.hit(&r, reach)
		if !hit || !r.direction.IsFinite() {
			return false
		}
		_, _, blocked := s.trace(&r, distance-tolerance)
		return !blocked
	}
	// Rounding may have moved the box just off the line that chose it.
	grown := *shape
	grown.half = grown.half.Add(geom.Vec3{X: 0.1, Y: 0.1, Z: 0.1})
	inner := shape.pulledIn()
	if shape = &grown; open(b.Aim) || open(nearest.Sub(b.Eye)) || open(shape.center.Sub(b.Eye)) {
		return true
	}
	for corner := range 8 {
		sign := func(bit int, half float64) float64 { return math.Copysign(half, float64(corner>>bit&1)-0.5) }
		offset := inner.toWorld(geom.Vec3{X: sign(0, inner.half.X), Y: sign(1, inner.half.Y), Z: sign(2, inner.half.Z)})
		if open(inner.center.Add(offset).Sub(b.Eye)) {
			return true
		}
	}
	return false
}
