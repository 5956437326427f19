package motion

import (
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// Guide leads the bodies that are Guided, in place of their Steer.
type Guide interface {
	// Lead returns the level move that a body should make in this tick, which is no longer than its stride.
	Lead(b *Body, stride float64) geom.Vec3
	// Heading returns the level direction of its next corner, for a body that a shove keeps from following.
	Heading(b *Body) geom.Vec3
	// Followed hears that the body has moved, and whether others that push were in its way. It may run scripts.
	Followed(b *Body, isJostled bool)
	// IsLeading reports whether the body has a path to walk.
	IsLeading(b *Body) bool
	// IsSqueezing reports whether it and the others that push pass through each other, for now.
	IsSqueezing(b *Body) bool
	// Refit hears that its size or its movement component may have changed.
	Refit(b *Body)
	// Cancel ends the guidance of a body, if it has any. It may run scripts.
	Cancel(b *Body)
}

// Level returns what characters walk among. It is another after a change of map.
func (s *Scene) Level() *space.Level { return s.obstacles.level }

// Walks reports whether it is the movement component that moves a body.
func (b *Body) Walks() bool { return b.Walk != nil && b.Fly == nil && !b.Centered }

// Radius returns that of the cylinder as which a body walks.
func (b *Body) Radius() float64 { return float64(max(b.Size.X, b.Size.Y) * 0.5) }

// Turn makes a body face a level direction.
func (s *Scene) Turn(b *Body, direction geom.Vec3) {
	b.Yaw, _ = direction.Angles()
	s.Moved(b)
}

// WayOut returns where a body's next move will begin, which is elsewhere if it is inside something.
func (s *Scene) WayOut(b *Body) geom.Vec3 {
	walker := space.Walker{Position: b.Position}
	s.obstacles.level.Move(&walker, b.Gait(), 0)
	return walker.Position
}
