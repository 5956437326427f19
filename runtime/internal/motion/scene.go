// Package motion keeps the poses of entities, answers questions about space, and runs the built-in
// components that move things.
package motion

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Body is the pose and box of an entity. Whoever changes its pose or size calls Scene.Moved.
type Body struct {
	Entity             def.Entity
	Slot               uint32
	Position, Velocity geom.Vec3
	Yaw, Pitch         float64
	Size               geom.Vec3
	// Steer is the way the body is asked to walk, at most 1 long.
	Steer geom.Vec3
	// Walk and Fly are the fields of its movement and projectile components, if it has them.
	Walk, Fly *plain.Table
	Born      int64
	Grounded  bool
	// Shoved is set while a walking body slides at a velocity that it was given.
	Shoved bool
	// Solid bodies stop rays.
	Solid bool
	// Centered is set for a structure, whose position is the centre of its box.
	Centered bool

	placed, awake, dirty, stirred bool
}

// Box returns the body's box, which unless it is centered stands on its position.
func (b *Body) Box() space.Box {
	half := b.Size.Scale(0.5)
	if b.Centered {
		return space.Box{Center: b.Position, Half: half, Yaw: b.Yaw}
	}
	return space.Box{Center: b.Position.Add(geom.Vec3{Z: half.Z}), Half: half, Yaw: b.Yaw}
}

// Host is the rest of the world, as motion needs it.
type Host interface {
	// Body returns an entity's body, whether or not it is in the scene, or nil if the entity is gone.
	Body(def.Entity) *Body
	// Intent returns the way a body's held input steers it, in its own frame.
	Intent(b *Body) geom.Vec3
	// IsStopped reports whether it holds the tag Stopped.
	IsStopped(b *Body) bool
	// Attribute returns the current value of one of its attributes.
	Attribute(b *Body, name string) (float64, bool)
	// Notify sends an event to an entity, unless it is gone.
	Notify(e def.Entity, tag string, payload *plain.Table)
	Destroy(def.Entity)
}

// Scene is the space of one world. The index is brought up to date only when it is asked something,
// and a body at rest is not looked at.
type Scene struct {
	*kernel.Kernel
	Host Host
	// Watching makes the scene remember which solid bodies have moved, for Stirred.
	Watching bool
	// Changed, if set, is told when a body has moved.
	Changed func(*Body)

	// terrain is the map that level and obstacles were made from.
	terrain    *def.Map
	level      *space.Level
	obstacles  obstacles
	index      space.Index
	bodies     []*Body // by slot
	awake      []*Body
	dirty      []*Body
	found      []uint32
	neighbours []neighbour
	stirred    []*Body
}

// New returns a scene without bodies, which has only the ground.
func New(k *kernel.Kernel, host Host) *Scene {
	s := &Scene{Kernel: k, Host: host}
	s.setMap(nil)
	return s
}

// setMap sets the static geometry. Without a map there is only the ground, at zero.
func (s *Scene) setMap(m *def.Map) {
	s.terrain = m
	m = cmp.Or(m, &def.Map{})
	boxes := make([]space.Box, len(m.Boxes))
	for i, b := range m.Boxes {
		boxes[i] = space.Box{Center: b.Position, Half: b.Size.Scale(0.5), Yaw: b.Yaw}
	}
	s.level = space.NewLevel(m.Ground, !m.NoGround, boxes)
	s.resetObstacles(space.NewLevel(m.Ground, !m.NoGround, boxes), len(boxes))
	for _, b := range s.bodies {
		if b != nil {
			s.Wake(b)
		}
	}
}

// Add puts a body in the scene.
func (s *Scene) Add(b *Body) {
	for int(b.Slot) >= len(s.bodies) {
		s.bodies = append(s.bodies, nil)
	}
	s.bodies[b.Slot], b.placed, b.Born = b, true, s.Clock.Now
	s.Moved(b)
}

// Moved notes that a body's box has changed.
func (s *Scene) Moved(b *Body) {
	if s.Changed != nil {
		s.Changed(b)
	}
	if s.Watching && b.Solid && !b.Centered && b.placed && !b.stirred {
		b.stirred, s.stirred = true, append(s.stirred, b)
	}
	if b.placed && !b.dirty {
		// Without queries nothing empties the list, so removed bodies must not pile up in it.
		if len(s.dirty) > 2*len(s.bodies) {
			s.dirty = slices.DeleteFunc(s.dirty, func(b *Body) bool { return !b.placed })
		}
		b.dirty = true
		s.dirty = append(s.dirty, b)
	}
}

// Stirred returns the solid bodies that have appeared or moved since the last call. The list is valid
// until a body moves again.
func (s *Scene) Stirred() []*Body {
	list := s.stirred
	s.stirred = list[:0]
	for _, b := range list {
		b.stirred = false
	}
	return list
}

// Wake makes the next tick look at a body that can move, which a structure never can.
func (s *Scene) Wake(b *Body) {
	if b.placed && !b.awake && !b.Centered && (b.Walk != nil || b.Fly != nil) {
		b.awake = true
		s.awake = append(s.awake, b)
	}
}

func (s *Scene) flush() {
	for _, b := range s.dirty {
		if b.dirty = false; b.placed {
			s.index.Set(b.Slot, b.Box())
		}
	}
	clear(s.dirty)
	s.dirty = s.dirty[:0]
}

// neighbour is a body that a search has found.
type neighbour struct {
	distance float64
	entity   def.Entity
}

// Near returns the bodies whose distance, by the given measure, is at most radius: nearest first, then
// oldest. The measure is never less than the distance to the box; a negative one leaves the body out.
func (s *Scene) Near(center geom.Vec3, radius float64, measure func(*Body) float64) []def.Entity {
	return s.Nearest(center, radius, len(s.bodies), measure)
}

// Nearest returns the first few of what Near does. It widens its search only until it has them.
func (s *Scene) Nearest(center geom.Vec3, radius float64, limit int, measure func(*Body) float64) []def.Entity {
	const firstReach, crowd = 300, 32
	s.flush()
	reach := radius
	if len(s.bodies) > max(limit, crowd) {
		reach = min(radius, firstReach)
	}
	for s.gather(center, reach, measure); len(s.neighbours) < limit && reach < radius; s.gather(center, reach, measure) {
		if reach = min(radius, 2*reach); !s.index.Narrows(center, reach) {
			reach = radius
		}
	}
	slices.SortFunc(s.neighbours, func(a, b neighbour) int {
		return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.entity, b.entity))
	})
	entities := make([]def.Entity, min(limit, len(s.neighbours)))
	for i := range entities {
		entities[i] = s.neighbours[i].entity
	}
	return entities
}

func (s *Scene) gather(center geom.Vec3, radius float64, measure func(*Body) float64) {
	const margin = 1e-6 // so that rounding in the index loses nothing on the edge
	s.found, s.neighbours = s.index.Near(center, radius+margin, s.found[:0]), s.neighbours[:0]
	for _, slot := range s.found {
		if d := measure(s.bodies[slot]); d >= 0 && d <= radius {
			s.neighbours = append(s.neighbours, neighbour{d, s.bodies[slot].Entity})
		}
	}
}

// Trace returns the first thing that a ray of some thickness meets: the map, or a solid body that is
// accepted. The direction is a unit vector.
func (s *Scene) Trace(origin, direction geom.Vec3, reach, radius float64, accept func(*Body) bool) (def.Hit, bool) {
	s.flush()
	var hit def.Hit
	distance, normal, ok := s.level.Ray(origin, direction, reach, radius)
	if ok {
		hit.Distance, hit.Normal, reach = distance, normal, distance
	}
	if step, met := s.obstacles.traceStairs(origin, direction, reach, radius, accept); met {
		hit, ok, reach = step, true, step.Distance
	}
	solid := func(slot uint32) bool {
		b := s.bodies[slot]
		return b.Solid && (!b.Centered || s.obstacles.bodies.Get(b.Entity).further == nil) && accept(b)
	}
	older := func(a, b uint32) bool { return s.bodies[a].Entity < s.bodies[b].Entity }
	if first, met := s.index.Ray(origin, direction, reach, radius, solid, older); met {
		hit, ok = def.Hit{Entity: s.bodies[first.ID].Entity, Distance: first.Distance, Normal: first.Normal}, true
	}
	hit.Position = origin.Add(direction.Scale(hit.Distance))
	return hit, ok
}

// Step moves the bodies that are awake by one tick, oldest first.
func (s *Scene) Step() {
	if len(s.awake) == 0 {
		return
	}
	slices.SortFunc(s.awake, func(a, b *Body) int { return cmp.Compare(a.Entity, b.Entity) })
	dt := 1 / float64(s.Clock.Rate)
	moving := len(s.awake)
	for i := range moving {
		b := s.awake[i]
		b.awake = false
		switch {
		case !b.placed:
		case b.Fly != nil:
			s.fly(b, dt)
		case b.Walk != nil:
			s.walk(b, dt)
		}
	}
	s.awake = slices.Delete(s.awake, 0, moving)
}

// Farthest bounds each coordinate of a position and of a velocity, so that no sum of them overflows.
const Farthest = 1e15

// confine brings a vector within Farthest.
func confine(v geom.Vec3) geom.Vec3 {
	within := func(x float64) float64 { return max(-Farthest, min(x, Farthest)) }
	return geom.Vec3{X: within(v.X), Y: within(v.Y), Z: within(v.Z)}
}

// number reads a field of a built-in component. A script may have stored anything there.
func number(fields *plain.Table, name string) float64 {
	value, _ := fields.Field(name).(float64)
	return max(-Farthest, min(value, Farthest))
}

// SetPose puts a body somewhere at once. A walking one that is given another level velocity slides, as if shoved.
func (s *Scene) SetPose(b *Body, position, velocity geom.Vec3, yaw, pitch float64) {
	walks := b.Walk != nil
	if walks && (velocity.X != b.Velocity.X || velocity.Y != b.Velocity.Y) {
		b.Shoved = true
	}
	shifted := position != b.Position || velocity != b.Velocity
	b.Position = position
	b.Velocity = velocity
	b.Yaw = yaw
	b.Pitch = pitch
	s.Moved(b)
	if walks && shifted {
		b.Grounded = velocity.Z <= 0 && s.Supports(b)
		s.Wake(b)
	}
}
