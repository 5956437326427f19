package build

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

// Builder is where someone who builds looks from.
type Builder struct {
	// Eye is a position, and Aim a unit vector.
	Eye, Aim geom.Vec3
	// Range is how far from the eye it can build, up to MaxRange.
	Range float64
}

// Aim returns where a builder's aim puts a piece: at the nearest vacant socket of its type before the
// nearest solid, or else with the free yaw on that solid, or hanging at the end of the range. Ties between
// sockets go to the lower host, then the first name. It fails only if the eye or that place is beyond MaxCoordinate,
// the aim is far from a unit vector, or the yaw is needed and not finite. It does not check that the piece may go
// there, and does not allocate.
func (s *Site) Aim(structure *Structure, b Builder, freeYaw float64) (Placement, bool) {
	isUnit := math.Abs(b.Aim.Dot(b.Aim)-1) < 0.5
	if !inBounds(b.Eye) || !isUnit {
		return Placement{}, false
	}
	r := ray{origin: b.Eye, direction: b.Aim}
	distance, solid, met := s.trace(&r, b.reach())
	if found := s.nearestSocket(&r, distance, structure); found != nil {
		return found.placement, true
	}

	position := r.at(distance)
	if met {
		// The piece moves out from the surface until it only touches it.
		normal := geom.Vec3{Z: 1}
		if solid != nil {
			normal = solid.normal(position)
		}
		shape := newBox(position, structure.Size, freeYaw)
		position = position.Add(normal.Scale(shape.reach(normal)))
	}
	return Round(position, freeYaw)
}

// reach returns the builder's range, from zero to MaxRange.
func (b *Builder) reach() float64 {
	if b.Range > 0 {
		return min(b.Range, MaxRange)
	}
	return 0
}

// trace returns how far a ray gets, and whether it met anything. The solid is nil if that is the ground. Of two solids
// at one distance, the lower ID wins.
func (s *Site) trace(r *ray, within float64) (distance float64, solid *piece, met bool) {
	distance = within
	height := r.origin.Z - s.terrain.Ground
	if !s.terrain.NoGround && r.direction.Z < 0 && height >= 0 {
		toGround := height / -r.direction.Z
		if toGround <= within {
			distance = toGround
			met = true
		}
	}

	ahead := r.segment(distance)
	s.solids.along(r, func(list []*piece) float64 {
		for _, p := range list {
			if p.misses(&ahead) {
				continue
			}
			d, hits := p.hit(r, distance)
			if hits && !p.passable && (d < distance || solid == nil || p.id < solid.id) {
				distance = d
				solid = p
				met = true
				ahead = r.segment(d)
			}
		}
		return distance
	})
	return distance, solid, met
}

// nearestSocket returns the vacant socket at which a ray would first hit a piece of a structure, or nil. It searches
// around one stride of the ray at a time, so that it can stop early.
func (s *Site) nearestSocket(r *ray, within float64, structure *Structure) (best *socket) {
	vacant := s.vacant[structure.Type]
	if vacant == nil {
		return nil
	}
	const stride = 340
	shape := box{half: structure.Size.Scale(0.5)}
	// The margin is how far such a piece can reach from its socket, at any yaw.
	radius := geom.Vec3{X: shape.half.X, Y: shape.half.Y}.Length() + slack
	margin := geom.Vec3{X: radius, Y: radius, Z: shape.half.Z + slack}

	ahead := r.segment(within)
	for start := 0.0; start <= within; start += stride {
		from := r.at(start)
		to := r.at(min(start+stride, within))
		low := geom.Vec3{X: min(from.X, to.X), Y: min(from.Y, to.Y), Z: min(from.Z, to.Z)}.Sub(margin)
		high := geom.Vec3{X: max(from.X, to.X), Y: max(from.Y, to.Y), Z: max(from.Z, to.Z)}.Add(margin)
		vacant.near(low, high, func(list []*socket) {
			for _, candidate := range list {
				shape.center = candidate.position
				shape.sin, shape.cos = candidate.sin, candidate.cos
				if shape.misses(&ahead) {
					continue
				}
				d, hits := shape.hit(r, within+slack)
				if hits && (best == nil || d < within-slack || candidate.winsTieWith(best)) {
					best = candidate
					within = min(within, d)
					ahead = r.segment(within)
				}
			}
		})
	}
	return best
}

func (k *socket) winsTieWith(other *socket) bool {
	return k.placement.Host < other.placement.Host || k.host == other.host && k.Name < other.Name
}
