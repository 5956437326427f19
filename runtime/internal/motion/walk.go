package motion

import (
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// walk moves a character by dt seconds. On the ground it goes where it is steered or led. In the air it keeps its velocity
// unless it is. One that was shoved cannot steer until the ground has braked it to its own speed.
// One that is stopped is not steered, but stays awake while it is asked to walk, so that it goes on when it may.
func (s *Scene) walk(b *Body, dt float64) {
	steer := b.Steer
	if intent := s.host.Intent(b); intent != (geom.Vec3{}) {
		steer = intent.Normalized().Rotate(b.Yaw, 0)
	}
	askedToWalk := steer != geom.Vec3{}
	isLed := b.Guided && !askedToWalk && s.Guide.IsLeading(b)
	steered := (askedToWalk || isLed) && !s.host.IsStopped(b)

	var walking geom.Vec3
	switch {
	case !steered:
	case isLed && !b.Shoved:
		walking = s.Guide.Lead(b, float64(s.speedOf(b)*dt)).Scale(1 / dt)
	case isLed:
		walking = s.Guide.Heading(b).Scale(s.speedOf(b))
	default:
		walking = steer.Scale(s.speedOf(b))
	}

	start := b.Position
	fallSpeed := -b.Velocity.Z
	wasGrounded := b.Grounded
	var others []*Body
	if b.pushes {
		others = s.heeded(b, s.crowd.near(b, 2*lookout))
	}
	isJostled := s.advance(b, clamp(walking), steered, others, dt)

	moved := b.Position != start
	if moved {
		s.Moved(b)
		s.wakeTouched(b, start, others)
	}
	if moved || askedToWalk || b.Velocity != (geom.Vec3{}) {
		s.Wake(b)
	}
	if b.Grounded && !wasGrounded && fallSpeed > 0 {
		s.host.Notify(b.Entity, Landed, plain.Of("speed", fallSpeed))
	}
	switch {
	case !b.Guided:
	case askedToWalk:
		s.Guide.Cancel(b)
	default:
		s.Guide.Followed(b, isJostled)
	}
}

// speedOf returns how fast a body walks.
func (s *Scene) speedOf(b *Body) float64 {
	attribute, _ := b.Walk.Field("speed_attribute").(string)
	speed, ok := s.host.Attribute(b, attribute)
	if !ok {
		speed = number(b.Walk, "speed")
	}
	return max(0, speed)
}

// advance moves a body through the level, and among some others that push. It reports whether those changed its move.
func (s *Scene) advance(b *Body, walking geom.Vec3, steered bool, others []*Body, dt float64) (isJostled bool) {
	onGround := b.Grounded && b.Velocity.Z <= 0
	if b.Shoved {
		walking = b.slide(walking, onGround, dt)
	}
	gait := b.Gait()
	moveAt := func(horizontal geom.Vec3) space.Walker {
		walker := space.Walker{Position: b.Position, Velocity: b.Velocity}
		if steered || onGround {
			walker.Velocity.X = horizontal.X
			walker.Velocity.Y = horizontal.Y
		}
		s.obstacles.level.Move(&walker, gait, dt)
		return walker
	}

	allowed := walking
	holdsBack := steered && !b.Shoved && len(others) > 0
	if holdsBack {
		wished := walking.Scale(dt)
		if move := holdBack(b, wished, others); move != wished {
			allowed = move.Scale(1 / dt)
			isJostled = true
		}
	}
	walker := moveAt(allowed)
	if holdsBack {
		// Sliding off a wall, or off one body of two, may have led into another after all.
		if share := freeShare(b, walker.Position.Sub(b.Position), others); share < 1 {
			walker = moveAt(allowed.Scale(share))
			isJostled = true
		}
	}
	if isJostled && onGround && !walker.Grounded {
		walker = moveAt(walking) // it is better to brush through another than to dodge off a bridge
	}
	b.Position = clamp(walker.Position)
	b.Velocity = clamp(walker.Velocity)
	b.Grounded = walker.Grounded

	// In the air, nothing would tell that a push sends it past its landing.
	if len(others) > 0 && b.Velocity.Z == 0 && s.part(b, gait, others, dt) {
		return true
	}
	return isJostled
}

// WalkChanged hears that a body has gained or lost its movement component, or that a field of that may have changed.
func (s *Scene) WalkChanged(b *Body) {
	s.setPushes(b, b.inScene && !b.Centered && b.Walk.Field("pushes") == true)
	if b.Guided {
		s.Guide.Refit(b)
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
	s.obstacles.level.Move(&walker, b.Gait(), 1/float64(s.Clock.Rate))
	return walker.Grounded && walker.Position == b.Position
}

// Gait returns what the level needs to know of a walking body, from its size and its movement component.
func (b *Body) Gait() space.Gait {
	return space.Gait{
		Radius:     b.Radius(),
		Height:     b.Size.Z,
		StepHeight: max(0, number(b.Walk, "step_height")),
		Gravity:    number(b.Walk, "gravity"),
	}
}
