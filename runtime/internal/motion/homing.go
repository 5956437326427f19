package motion

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
)

// home turns a projectile toward the middle of an entity for dt seconds, and keeps its speed. It flies straight on if
// that entity is gone, has no place, or has been pierced already.
func (s *Scene) home(b *Body, target def.Entity, dt float64) {
	goal := s.host.BodyInSpace(target)
	if goal == nil || !goal.inScene || goal == b || s.hasPierced(b, goal.Entity) {
		return
	}
	rate, ok := amountOf(b.Fly.Field("turn_rate"))
	if !ok {
		rate = defaultTurnRate
	}

	heading := b.Velocity.Normalized()
	wanted := goal.Box().Center.Sub(b.Position).Normalized()
	if rate == 0 || heading == (geom.Vec3{}) || wanted == (geom.Vec3{}) {
		return
	}
	b.Velocity = clamp(turnToward(heading, wanted, float64(rate*dt)).Scale(b.Velocity.Length()))
}

// turnToward turns one unit vector toward another, by at most some degrees.
func turnToward(from, to geom.Vec3, degrees float64) geom.Vec3 {
	sin, cos := geom.SinCosDegrees(min(degrees, 180))
	along := from.Dot(to)
	if along >= cos {
		return to
	}

	// With the goal straight behind, any side would do. A level turn keeps clear of the ground.
	const inLine = 1e-9
	side := to.Sub(from.Scale(along))
	if side.Length() < inLine && along > 0 {
		return to
	}
	if side.Length() < inLine {
		side = cmp.Or(geom.Vec3{X: -from.Y, Y: from.X}, geom.Vec3{X: 1})
	}
	return from.Scale(cos).Add(side.Normalized().Scale(sin)).Normalized()
}
