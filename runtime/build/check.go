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
	if reason := checkSocket(structure, at, snapped); reason != "" {
		return reason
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
		grounded, under := s.footing(&shape)
		if !grounded && len(under) == 0 {
			return Unsupported
		}
	}
	if by != nil && !s.sees(by, &shape) {
		return OutOfRange
	}
	return ""
}

// checkSocket returns the reason why a placement cannot use its socket, or "". The socket is nil if there is none.
func checkSocket(structure *Structure, at Placement, snapped *socket) Reason {
	switch {
	case at.Host == 0 && structure.FreePlacement:
		return ""
	case snapped == nil:
		return NeedsSocket
	case snapped.Type != structure.Type:
		return WrongType
	case snapped.occupant != nil:
		return Occupied
	case snapped.placement != at:
		return Stale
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

// obstructs reports whether the solid is in the way of a box. Building is the frame of the box, or nil.
func (p *piece) obstructs(shape *box, building *frame) bool {
	switch {
	case !shape.overlaps(&p.box):
		return false
	case shape.coresOverlap(&p.box):
		return true
	case p.id != 0 && building != nil && *p.frame == *building:
		return false // Within one building, sockets may set a floor or a sign into a wall on purpose.
	}
	// A thin solid may be sunk in the new box, as a rug or a kerb is under a wall.
	return shape.isSunkIn(&p.box)
}

// footing reports whether a box rests on the terrain, and returns the pieces that it rests on.
func (s *Site) footing(shape *box) (grounded bool, under []*piece) {
	grounded = !s.terrain.NoGround && math.Abs(shape.center.Z-shape.half.Z-s.terrain.Ground) <= tolerance
	low, high := shape.bounds(tolerance)
	high.Z = low.Z + 2*tolerance
	s.solids.near(low, high, func(list []*piece) {
		for _, p := range list {
			if &p.box == shape || !shape.restsOn(&p.box) {
				continue
			}
			if p.id == 0 {
				grounded = true
			} else if !slices.Contains(under, p) {
				under = append(under, p)
			}
		}
	})
	return grounded, under
}

// sees reports whether a builder has some of a box within range and in sight. It tries the aim, the
// nearest point, the centre and the corners.
func (s *Site) sees(b *Builder, shape *box) bool {
	toNearest := shape.nearest(b.Eye).Sub(b.Eye)
	gap := toNearest.Length()
	if gap <= tolerance {
		return true
	}
	reach := b.reach() + tolerance
	if !(gap <= reach) { // which NaN is not
		return false
	}

	// Rounding may have moved the box just off the line that chose it.
	grown := *shape
	grown.half = grown.half.Add(geom.Vec3{X: 0.1, Y: 0.1, Z: 0.1})
	isClear := func(direction geom.Vec3) bool {
		r := ray{origin: b.Eye, direction: direction.Normalized()}
		distance, hit := grown.hit(&r, reach)
		if !hit || !r.direction.IsFinite() {
			return false
		}
		_, _, blocked := s.trace(&r, distance-tolerance)
		return !blocked
	}
	if isClear(b.Aim) || isClear(toNearest) || isClear(shape.center.Sub(b.Eye)) {
		return true
	}

	core := shape.core()
	for i := range 8 {
		if isClear(core.corner(i).Sub(b.Eye)) {
			return true
		}
	}
	return false
}

// corner returns one of the box's eight corners. The three low bits of i choose the side along X, Y and Z.
func (b *box) corner(i int) geom.Vec3 {
	side := func(bit int, half float64) float64 { return math.Copysign(half, float64(i>>bit&1)-0.5) }
	return b.center.Add(b.toWorld(geom.Vec3{X: side(0, b.half.X), Y: side(1, b.half.Y), Z: side(2, b.half.Z)}))
}
