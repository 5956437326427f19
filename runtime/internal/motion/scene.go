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
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Host is the rest of the world, as motion needs it.
type Host interface {
	// Body returns an entity's body, whether or not it is in the scene, or nil if the entity is gone.
	Body(def.Entity) *Body
	// BodyInSpace is Body, but for a player it is that of its pawn, if it has one.
	BodyInSpace(def.Entity) *Body
	// Matches reports whether the tags of a body's entity meet a query.
	Matches(b *Body, q *tag.Query) bool
	// Intent returns the way a body's held input steers it, in its own frame.
	Intent(b *Body) geom.Vec3
	// IsStopped reports whether it holds the tag Stopped.
	IsStopped(b *Body) bool
	// Attribute returns the current value of one of its attributes.
	Attribute(b *Body, name string) (float64, bool)
	// Notify sends an event to an entity, unless it is gone.
	Notify(e def.Entity, tag string, payload *plain.Table)
	Destroy(def.Entity)
	// BoxChanged hears of the solids of a box that was added in play, or with none that it was removed.
	BoxChanged(h def.BoxHandle, solids []space.Box)
}

// Scene is the space of one world. Its index is brought up to date only by a query, and a body at rest
// sleeps, so that it costs nothing in a tick.
type Scene struct {
	*kernel.Kernel
	// TracksMoves makes the scene remember which solid bodies have moved, for TakeMoved.
	TracksMoves bool
	// Changed, if set, is told when a body has moved.
	Changed func(*Body)
	Guide   Guide

	host Host
	// terrain is the map that level and obstacles were made from.
	terrain *def.Map
	// level is the map alone, for rays.
	level     *space.Level
	obstacles obstacles
	added     addedBoxes
	// pierced holds, for a projectile, the entities that it has gone through, oldest first.
	pierced *kernel.EntityMap[[]def.Entity]
	// index holds the box of each body, as of the last updateIndex.
	index space.Index
	// bodies is indexed by slot, and has gaps.
	bodies []*Body

	crowd    crowd
	movables movables

	// awake lists the bodies that the next Step moves.
	awake []*Body
	// dirty lists the bodies whose boxes in the index are out of date.
	dirty []*Body
	// moved lists the bodies that the next TakeMoved returns.
	moved []*Body

	// These are buffers that every search reuses.
	found      []uint32
	neighbours []neighbour
}

// New returns a scene without bodies, which has only the ground.
func New(k *kernel.Kernel, host Host) *Scene {
	s := &Scene{Kernel: k, host: host, pierced: kernel.NewEntityMap[[]def.Entity](k)}
	s.setMap(nil)
	return s
}

// setMap sets the static geometry, and wakes every body. Without a map there is only the ground, at zero.
func (s *Scene) setMap(m *def.Map) {
	s.terrain = m
	m = cmp.Or(m, &def.Map{})
	boxes := Solids(m.Boxes...)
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
	s.bodies[b.Slot] = b
	b.inScene = true
	b.Born = s.Clock.Now
	s.Moved(b)
}

// SetPose puts a body somewhere at once. A walking one that is given another horizontal velocity slides, as if shoved.
func (s *Scene) SetPose(b *Body, position, velocity geom.Vec3, yaw, pitch float64) {
	walks := b.Walk != nil
	if walks && (velocity.X != b.Velocity.X || velocity.Y != b.Velocity.Y) {
		b.Shoved = true
	}
	shifted := position != b.Position || velocity != b.Velocity
	if shifted {
		s.wakeNeighbours(b)
	}
	b.Position = position
	b.Velocity = velocity
	b.Yaw = yaw
	b.Pitch = pitch
	s.Moved(b)
	if walks && shifted {
		b.Grounded = velocity.Z <= 0 && s.Supports(b)
		s.Wake(b)
		s.wakeNeighbours(b)
	}
}

// Moved notes that a body's box has changed.
func (s *Scene) Moved(b *Body) {
	if s.Changed != nil {
		s.Changed(b)
	}
	if b.pushes {
		s.crowd.file(b)
	}
	if s.TracksMoves && b.Solid && !b.Centered && b.inScene && !b.moved {
		b.moved = true
		s.moved = append(s.moved, b)
	}
	if b.inScene {
		s.movables.noteMove(b, len(s.bodies))
	}
	if b.inScene && !b.dirty {
		if len(s.dirty) > 2*len(s.bodies) {
			s.dirty = withoutRemoved(s.dirty)
		}
		b.dirty = true
		s.dirty = append(s.dirty, b)
	}
}

// TakeMoved returns the solid bodies, other than structures, that have appeared or moved since the last call while the
// scene tracked moves. The list is valid until a body moves again.
func (s *Scene) TakeMoved() []*Body {
	list := s.moved
	s.moved = list[:0]
	for _, b := range list {
		b.moved = false
	}
	return list
}

// Wake makes the next Step move a body, if it walks or flies. A structure never moves.
func (s *Scene) Wake(b *Body) {
	if b.inScene && !b.awake && !b.Centered && (b.Walk != nil || b.Fly != nil) {
		b.awake = true
		s.awake = append(s.awake, b)
	}
}

// Step moves the bodies that are awake by one tick, oldest first. Each then sleeps, unless it is woken again.
func (s *Scene) Step() {
	if len(s.awake) == 0 {
		return
	}
	slices.SortFunc(s.awake, func(a, b *Body) int { return cmp.Compare(a.Entity, b.Entity) })
	dt := 1 / float64(s.Clock.Rate)

	// Bodies that are woken meanwhile join the end of the list, for the next tick.
	moving := len(s.awake)
	for i := range moving {
		b := s.awake[i]
		b.awake = false
		switch {
		case !b.inScene:
		case b.Fly != nil:
			s.fly(b, dt)
		case b.Walk != nil:
			s.walk(b, dt)
		}
	}
	s.awake = slices.Delete(s.awake, 0, moving)
}
