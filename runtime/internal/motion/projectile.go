package motion

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// fly moves a projectile by dt seconds. It ends when it hits something or its lifetime is up. One that bounces
// does so off the map and structures, and ends on hitting anything else.
func (s *Scene) fly(b *Body, dt float64) {
	fields := b.Fly
	source, _ := fields.Field("source").(def.Entity)
	// Half of this tick's gain in velocity counts toward the path, which keeps the projectile on its parabola.
	gain := geom.Vec3{Z: float64(-number(fields, "gravity") * dt)}
	path := b.Velocity.Add(gain.Scale(0.5)).Scale(dt)

	var hit def.Hit
	var met bool
	if length := path.Length(); length > 0 {
		radius := max(0, number(fields, "radius"))
		canHit := func(other *Body) bool { return other != b && other.Entity != source }
		hit, met = s.Trace(b.Position, path.Normalized(), length, radius, canHit)
	}
	b.Position = clamp(b.Position.Add(path))
	b.Velocity = clamp(b.Velocity.Add(gain))
	s.Moved(b)

	if met {
		bounce := min(1, number(fields, "bounce"))
		bounces := bounce > 0 && s.isStatic(hit.Entity)
		if !bounces {
			s.strike(b, &hit, source)
			return
		}
		b.bounceOff(&hit, bounce)
	}
	if s.Clock.Now-b.Born >= clock.Micros(number(fields, "lifetime")) {
		s.endFlight(b, Expired, source, plain.Of("location", b.Position))
		return
	}
	s.Wake(b)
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

// strike ends a projectile's flight at what it has hit.
func (s *Scene) strike(b *Body, hit *def.Hit, source def.Entity) {
	b.Position = hit.Position
	payload := plain.Of("location", hit.Position, "normal", hit.Normal)
	if hit.Entity != 0 {
		payload.Set("entity", hit.Entity)
	}
	s.endFlight(b, Hit, source, payload)
}

// endFlight sends a projectile its last event, and destroys it.
func (s *Scene) endFlight(b *Body, tag string, source def.Entity, payload *plain.Table) {
	if source != 0 {
		payload.Set("source", source)
	}
	s.host.Notify(b.Entity, tag, payload)
	s.host.Destroy(b.Entity)
}
