package motion

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// The IDs of the built-in components, and the tags that they read and send.
const (
	Movement   = "lyrebird:movement"
	Projectile = "lyrebird:projectile"

	MoveForward = "InputTag.Move.Forward"
	MoveBack    = "InputTag.Move.Back"
	MoveLeft    = "InputTag.Move.Left"
	MoveRight   = "InputTag.Move.Right"

	Stopped = "Lyrebird.Stopped"

	Landed  = "Movement.Landed"
	Hit     = "Projectile.Hit"
	Expired = "Projectile.Expired"
)

// Components returns the definitions of the built-in components.
func Components() []*def.Component {
	return []*def.Component{
		{ID: Movement, Fields: plain.Of("speed", 600, "speed_attribute", "Speed", "gravity", 980, "step_height", 45, "braking", 4000)},
		{ID: Projectile, Fields: plain.Of("gravity", 0, "radius", 5, "lifetime", 5, "bounce", 0, "source", false)},
	}
}

// walk moves a character. On the ground it goes where it is steered. In the air it keeps its velocity
// unless it is steered. One that was shoved cannot steer until the ground has braked it to its own pace.
// One that is stopped is not steered, but stays awake while it is asked to walk, so that it goes on when it may.
func (s *Scene) walk(b *Body, dt float64) {
	steer := b.Steer
	if intent := s.Host.Intent(b); intent != (geom.Vec3{}) {
		steer = intent.Normalized().Rotate(b.Yaw, 0)
	}
	asked := steer != geom.Vec3{}
	steered := asked && !s.Host.IsStopped(b)
	if asked && !steered {
		steer = geom.Vec3{}
	}
	afoot := b.Grounded && b.Velocity.Z <= 0
	name, _ := b.Walk.Field("speed_attribute").(string)
	speed, ok := s.Host.Attribute(b, name)
	if !ok {
		speed = number(b.Walk, "speed")
	}
	along := confine(steer.Scale(max(0, speed)))
	if b.Shoved {
		slide := geom.Vec3{X: b.Velocity.X, Y: b.Velocity.Y}
		left := slide.Length()
		if afoot {
			left -= float64(max(0, number(b.Walk, "braking")) * dt)
		}
		if b.Shoved = left > along.Length(); b.Shoved {
			along = slide.Normalized().Scale(left)
		}
	}
	w := space.Walker{Position: b.Position, Velocity: b.Velocity}
	if steered || afoot {
		w.Velocity.X, w.Velocity.Y = along.X, along.Y
	}
	s.obstacles.level.Move(&w, gait(b), dt)

	fall, landed, moved := -b.Velocity.Z, w.Grounded && !b.Grounded && b.Velocity.Z < 0, w.Position != b.Position
	b.Position, b.Velocity, b.Grounded = confine(w.Position), confine(w.Velocity), w.Grounded
	if moved {
		s.Moved(b)
	}
	if moved || asked || b.Velocity != (geom.Vec3{}) {
		s.Wake(b)
	}
	if landed {
		s.Host.Notify(b.Entity, Landed, plain.Of("speed", fall))
	}
}

// fly moves a projectile, which ends when it hits something or its lifetime is up. One that bounces
// ends only on hitting a pawn.
func (s *Scene) fly(b *Body, dt float64) {
	fields := b.Fly
	pull := geom.Vec3{Z: float64(-number(fields, "gravity") * dt)}
	path := b.Velocity.Add(pull.Scale(0.5)).Scale(dt)
	source, _ := fields.Field("source").(def.Entity)
	hit, met := def.Hit{}, false
	if length := path.Length(); length > 0 {
		hit, met = s.Trace(b.Position, path.Normalized(), length, max(0, number(fields, "radius")),
			func(other *Body) bool { return other != b && other.Entity != source })
	}
	b.Position, b.Velocity = confine(b.Position.Add(path)), confine(b.Velocity.Add(pull))
	s.Moved(b)

	if bounce := min(1, number(fields, "bounce")); met && bounce > 0 && s.isFixed(hit.Entity) {
		const clearance = 0.01
		b.Position = hit.Position.Add(hit.Normal.Scale(clearance))
		b.Velocity = b.Velocity.Sub(hit.Normal.Scale(2 * min(0, b.Velocity.Dot(hit.Normal)))).Scale(bounce)
	} else if met {
		b.Position = hit.Position
		payload := plain.Of("location", hit.Position, "normal", hit.Normal)
		if hit.Entity != 0 {
			payload.Set("entity", hit.Entity)
		}
		s.finish(b, Hit, source, payload)
		return
	}
	if s.Clock.Now-b.Born >= clock.Micros(number(fields, "lifetime")) {
		s.finish(b, Expired, source, plain.Of("location", b.Position))
		return
	}
	s.Wake(b)
}

// isFixed reports whether what a ray hit is the map or a structure.
func (s *Scene) isFixed(e def.Entity) bool {
	return e == 0 || s.bodies[slots.Of(e)].Centered
}

func (s *Scene) finish(b *Body, tag string, source def.Entity, payload *plain.Table) {
	if source != 0 {
		payload.Set("source", source)
	}
	s.Host.Notify(b.Entity, tag, payload)
	s.Host.Destroy(b.Entity)
}

// Supports reports whether a walking body stands on something.
func (s *Scene) Supports(b *Body) bool {
	w := space.Walker{Position: b.Position}
	s.obstacles.level.Move(&w, gait(b), 1/float64(s.Clock.Rate))
	return w.Grounded && w.Position == b.Position
}

func gait(b *Body) space.Gait {
	return space.Gait{
		Radius: max(b.Size.X, b.Size.Y) / 2, Height: b.Size.Z,
		StepHeight: max(0, number(b.Walk, "step_height")), Gravity: number(b.Walk, "gravity"),
	}
}
