package motion

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// obstacles is what characters walk among: the map, the added boxes, and the bodies that were made obstacles.
type obstacles struct {
	// level holds the boxes of all three, by ID. Those of the map come first.
	level  *space.Level
	bodies slots.Map[obstacle]
	// stairs holds, for each box that is a step, the body of its stairs.
	stairs map[uint32]*Body
	// freeIDs are those of removed boxes, and nextID is the first that was never used.
	freeIDs []uint32
	nextID  uint32
}

// obstacle is the IDs of one body's boxes: the first, and for stairs the further steps.
type obstacle struct {
	body    *Body
	first   uint32
	further []uint32
}

// SetObstacle makes characters collide with a body while it is solid, as a box or as stairs of some steps
// that rise along its X. It must be called again when the body changes.
func (s *Scene) SetObstacle(b *Body, steps int) {
	s.clearObstacle(b)
	if !b.Solid {
		return
	}

	o := &s.obstacles
	added := obstacle{body: b}
	whole := b.Box()
	steps = max(1, steps)
	for i := range steps {
		id := o.takeID()
		o.level.Set(id, stepOf(whole, i, steps))
		if i == 0 {
			added.first = id
		} else {
			added.further = append(added.further, id)
		}
		if steps > 1 {
			o.stairs[id] = b
		}
	}
	o.bodies.Put(b.Entity, added)
}

// stepOf returns the box of step i, counted from 0, of the stairs that fill a box. Each step reaches down to the floor.
func stepOf(whole space.Box, i, steps int) space.Box {
	rise := float64(i+1) / float64(steps)
	half := geom.Vec3{X: whole.Half.X / float64(steps), Y: whole.Half.Y, Z: float64(whole.Half.Z * rise)}
	offset := geom.Vec3{X: float64(half.X*float64(2*i+1)) - whole.Half.X, Z: half.Z - whole.Half.Z}
	return space.Box{Center: whole.Center.Add(offset.Rotate(whole.Yaw, 0)), Half: half, Yaw: whole.Yaw}
}

// takeID returns an ID that no box has.
func (o *obstacles) takeID() uint32 {
	if last := len(o.freeIDs) - 1; last >= 0 {
		id := o.freeIDs[last]
		o.freeIDs = o.freeIDs[:last]
		return id
	}
	o.nextID++
	return o.nextID - 1
}

// removeBox takes a box out of the level, and frees its ID.
func (o *obstacles) removeBox(id uint32) {
	o.level.Remove(id)
	delete(o.stairs, id)
	o.freeIDs = append(o.freeIDs, id)
}

// traceStairs returns the first step that a ray meets, of the stairs that are accepted.
func (o *obstacles) traceStairs(origin, direction geom.Vec3, reach float64, tip space.Tip, accept func(*Body) bool) (def.Hit, bool) {
	if len(o.stairs) == 0 {
		return def.Hit{}, false
	}
	stopsRay := func(id uint32) bool { return o.stairs[id] != nil && accept(o.stairs[id]) }
	older := func(a, b uint32) bool { return o.stairs[a].Entity < o.stairs[b].Entity }
	first, met := o.level.RayToBoxes(origin, direction, reach, tip, stopsRay, older)
	if !met {
		return def.Hit{}, false
	}
	return def.Hit{Entity: o.stairs[first.ID].Entity, Distance: first.Distance, Normal: first.Normal}, true
}

// clearObstacle removes a body's boxes, if it has any. Either way it wakes the characters nearby, which may have stood
// on the body, or stand where it is about to be.
func (s *Scene) clearObstacle(b *Body) {
	o := &s.obstacles
	if old := o.bodies.Get(b.Entity); old.body != nil {
		o.removeBox(old.first)
		for _, id := range old.further {
			o.removeBox(id)
		}
		o.bodies.Delete(b.Entity)
	}

	s.found = s.movables.near(b.Box(), s.found[:0])
	for _, slot := range s.found {
		s.Wake(s.bodies[slot])
	}
}

// resetObstacles moves the obstacles to the level of a new map, which has some boxes of its own.
func (s *Scene) resetObstacles(level *space.Level, mapBoxes int) {
	old := s.obstacles.bodies.OldestFirst(nil)
	s.obstacles = obstacles{level: level, stairs: map[uint32]*Body{}, nextID: uint32(mapBoxes)}
	for _, o := range old {
		s.SetObstacle(o.body, 1+len(o.further))
	}

	s.added.ranks = nil
	for _, box := range s.added.list {
		s.enterBox(box)
	}
}
