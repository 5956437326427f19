package motion

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// fly moves a projectile by dt seconds. It ends when it hits something or its lifetime is up. One that bounces
// does so off the map and structures, and one that pierces goes on through some entities.
func (s *Scene) fly(b *Body, dt float64) {
	fields := b.Fly
	source, _ := fields.Field("source").(def.Entity)
	if target, homes := fields.Field("homing").(def.Entity); homes {
		s.home(b, target, dt)
	}

	// Half of this tick's gain in velocity counts toward the path, which keeps the projectile on its parabola.
	gain := geom.Vec3{Z: float64(-number(fields, "gravity") * dt)}
	path := b.Velocity.Add(gain.Scale(0.5)).Scale(dt)
	end := clamp(b.Position.Add(path))
	b.Velocity = clamp(b.Velocity.Add(gain))
	if !s.travel(b, path, end, source) {
		return
	}

	if s.Clock.Now-b.Born >= clock.Micros(number(fields, "lifetime")) {
		s.endFlight(b, Expired, source, plain.Of("location", b.Position))
		return
	}
	s.Wake(b)
}

// mostHitsInATick stops a projectile whose every hit puts another entity in its way. It goes on in the next tick.
const mostHitsInATick = 1000

// travel takes a projectile along a path to its end, with the hits on the way. It reports whether that still flies.
func (s *Scene) travel(b *Body, path, end geom.Vec3, source def.Entity) (flies bool) {
	left := path.Length()
	for range mostHitsInATick {
		hit, met := s.firstInTheWay(b, path, left, source)
		s.Moved(b) // after the trace, which brings the index up to date
		if !met {
			b.Position = end
			return true
		}

		bounce := min(1, number(b.Fly, "bounce"))
		if bounce > 0 && s.isStatic(hit.Entity) {
			b.bounceOff(&hit, bounce)
			return true
		}

		b.Position = hit.Position
		if !s.pierces(b, hit.Entity) {
			s.endFlight(b, Hit, source, describeHit(&hit))
			return false
		}

		velocity := b.Velocity
		s.passThrough(b, &hit, source)
		if !b.inScene || b.Fly == nil {
			return false
		}
		if b.Position != hit.Position || b.Velocity != velocity {
			return true // a listener has given it another course, which it takes in the next tick
		}
		left -= hit.Distance
	}
	return true
}

// firstInTheWay returns what a projectile would hit within some distance along a path.
func (s *Scene) firstInTheWay(b *Body, path geom.Vec3, reach float64, source def.Entity) (def.Hit, bool) {
	if reach <= 0 {
		return def.Hit{}, false
	}
	canHit := func(other *Body) bool {
		return other != b && other.Entity != source && !s.hasPierced(b, other.Entity) && s.meetsOnly(b, other)
	}
	return s.Trace(b.Position, path.Normalized(), reach, max(0, number(b.Fly, "radius")), canHit)
}

// meetsOnly reports whether a body meets a projectile's requirement. One that cannot be read lets every body be hit.
func (s *Scene) meetsOnly(b, other *Body) bool {
	only := b.Fly.Field("only")
	if only == nil {
		return true
	}
	requirement, _ := RequirementOf(only)
	query, err := s.Declared.Query(requirement)
	return err != nil || s.host.Matches(other, query)
}

// pierces reports whether a projectile goes on after it hits an entity. Nothing pierces the map.
func (s *Scene) pierces(b *Body, hit def.Entity) bool {
	pierce, _ := pierceOf(b.Fly.Field("pierce"))
	return hit != 0 && float64(len(s.pierced.Get(b.Entity))) < pierce
}

func (s *Scene) hasPierced(b *Body, e def.Entity) bool {
	_, found := slices.BinarySearch(s.pierced.Get(b.Entity), e)
	return found
}

// passThrough tells a projectile of a hit that does not end it.
func (s *Scene) passThrough(b *Body, hit *def.Hit, source def.Entity) {
	pierced := s.pierced.Get(b.Entity)
	at, _ := slices.BinarySearch(pierced, hit.Entity)
	s.pierced.Put(b.Entity, slices.Insert(pierced, at, hit.Entity))

	payload := describeHit(hit)
	payload.Set("pierced", true)
	s.tell(b, Hit, source, payload)
}

// isStatic reports whether what a ray hit is the map or a structure.
func (s *Scene) isStatic(e def.Entity) bool {
	return e == 0 || s.bodies[slots.Of(e)].Centered
}

// bounceOff reflects a projectile off a surface. It keeps a share of its speed, from 0 to 1.
func (b *Body) bounceOff(hit *def.Hit, share float64) {
	const clearance = 0.01 // so that the next trace does not begin in the surface
	b.Position = hit.Position.Add(hit.Normal.Scale(clearance))
	inward := min(0, b.Velocity.Dot(hit.Normal))
	b.Velocity = b.Velocity.Sub(hit.Normal.Scale(2 * inward)).Scale(share)
}

// describeHit returns the payload of a hit, without its source.
func describeHit(hit *def.Hit) *plain.Table {
	payload := plain.Of("location", hit.Position, "normal", hit.Normal)
	if hit.Entity != 0 {
		payload.Set("entity", hit.Entity)
	}
	return payload
}

// tell sends a projectile an event.
func (s *Scene) tell(b *Body, tag string, source def.Entity, payload *plain.Table) {
	if source != 0 {
		payload.Set("source", source)
	}
	s.host.Notify(b.Entity, tag, payload)
}

// endFlight sends a projectile its last event, and destroys it.
func (s *Scene) endFlight(b *Body, tag string, source def.Entity, payload *plain.Table) {
	s.tell(b, tag, source, payload)
	s.host.Destroy(b.Entity)
}
