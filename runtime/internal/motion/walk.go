package motion

import (
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// walk moves a character by dt seconds. On the ground it goes where it is steered. In the air it keeps its velocity
// unless it is steered. One that was shoved cannot steer until the ground has braked it to its own speed.
// One that is stopped is not steered, but stays awake while it is asked to walk, so that it goes on when it may.
func (s *Scene) walk(b *Body, dt float64) {
	steer := b.Steer
	if intent := s.host.Intent(b); intent != (geom.Vec3{}) {
		steer = intent.Normalized().Rotate(b.Yaw, 0)
	}
	askedToWalk := steer != geom.Vec3{}
	steered := askedToWalk && !s.host.IsStopped(b)
	if askedToWalk && !steered {
		steer = geom.Vec3{}
	}

	onGround := b.Grounded && b.Velocity.Z <= 0
	attribute, _ := b.Walk.Field("speed_attribute").(string)
	speed, ok := s.host.Attribute(b, attribute)
	if !ok {
		speed = number(b.Walk, "speed")
	}
	horizontal := clamp(steer.Scale(max(0, speed)))
	if b.Shoved {
		horizontal = b.slide(horizontal, onGround, dt)
	}

	walker := space.Walker{Position: b.Position, Velocity: b.Velocity}
	if steered || onGround {
		walker.Velocity.X = horizontal.X
		walker.Velocity.Y = horizontal.Y
	}
	s.obstacles.level.Move(&walker, b.walkSettings(), dt)

	fallSpeed := -b.Velocity.Z
	landed := walker.Grounded && !b.Grounded && b.Velocity.Z < 0
	moved := walker.Position != b.Position
	b.Position = clamp(walker.Position)
	b.Velocity = clamp(walker.Velocity)
	b.Grounded = walker.Grounded

	if moved {
		s.Moved(b)
	}
	if moved || askedToWalk || b.Velocity != (geom.Vec3{}) {
		s.Wake(b)
	}
	if landed {
		s.host.Notify(b.Entity, Landed, plain.Of("speed", fallSpeed))
	}
}

// slide returns the horizontal velocity of a shoved body, after the ground has braked it for dt seconds. Once that is
// no faster than the body would walk, the shove is over, and the result is the walking velocity.
func (b *Body) slide(walking geom.Vec3, onGround bool, dt float64) geom.Vec3 {
	sliding := geom.Vec3{X: b.Velocity.X, Y: b.Velocity.Y}
	speed := sliding.Length()
	if onGround {
		speed -= float64(max(0, number(b.Walk, "braking")) * dt)
	}
	b.Shoved = speed > walking.Length()
	if !b.Shoved {
		return walking
	}
	return sliding.Normalized().Scale(speed)
}

// Supports reports whether a walking body stands on something.
func (s *Scene) Supports(b *Body) bool {
	walker := space.Walker{Position: b.Position}
	s.obstacles.level.Move(&walker, b.walkSettings(), 1/float64(s.Clock.Rate))
	return walker.Grounded && walker.Position == b.Position
}

// walkSettings returns what the level needs to know of a walking body, from its size and its movement component.
func (b *Body) walkSettings() space.Gait {
	return space.Gait{
		Radius:     max(b.Size.X, b.Size.Y) / 2,
		Height:     b.Size.Z,
		StepHeight: max(0, number(b.Walk, "step_height")),
		Gravity:    number(b.Walk, "gravity"),
	}
}
