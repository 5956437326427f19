package motion

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Body is the pose and box of an entity. Whoever changes its pose or size calls [Scene.Moved].
type Body struct {
	Entity def.Entity
	// Slot is the entity's slot, which is also the body's ID in the scene's index.
	Slot uint32
	// Position is in centimetres, and Velocity in centimetres a second.
	Position, Velocity geom.Vec3
	// Yaw and Pitch are in degrees.
	Yaw, Pitch float64
	Size       geom.Vec3
	// Steer is the way the body is asked to walk, at most 1 long.
	Steer geom.Vec3
	// Walk and Fly are the fields of its movement and projectile components, if it has them.
	Walk, Fly *plain.Table
	// Born is when it was added to the scene, in microseconds. A projectile's lifetime counts from then.
	Born     int64
	Grounded bool
	// Shoved is set while a walking body slides at a velocity that it was given.
	Shoved bool
	// Guided is set while the scene's [Guide] leads it.
	Guided bool
	// Solid bodies stop rays.
	Solid bool
	// Centered is set for a structure, whose position is the centre of its box.
	Centered bool

	inScene bool
	// pushes is that field of Walk, as of the last [Scene.WalkChanged].
	pushes bool
	// filed is where in the crowd it is, if it pushes.
	filed span
	// Each of these is set while the body is in the list of the same name, of the scene or its movables.
	awake, dirty, moved, stale bool
}

// Box returns the body's box. Unless the body is centered, the box stands on its position.
func (b *Body) Box() space.Box {
	half := b.Size.Scale(0.5)
	if b.Centered {
		return space.Box{Center: b.Position, Half: half, Yaw: b.Yaw}
	}
	return space.Box{Center: b.Position.Add(geom.Vec3{Z: half.Z}), Half: half, Yaw: b.Yaw}
}

// DefaultSize is that of a pawn whose definition gives none.
func DefaultSize() geom.Vec3 { return geom.Vec3{X: 70, Y: 70, Z: 180} }

// Farthest bounds each coordinate of a position and of a velocity, so that no sum of them overflows.
const Farthest = 1e15

// clamp brings each coordinate of a vector within Farthest.
func clamp(v geom.Vec3) geom.Vec3 {
	within := func(x float64) float64 { return max(-Farthest, min(x, Farthest)) }
	return geom.Vec3{X: within(v.X), Y: within(v.Y), Z: within(v.Z)}
}
