package runtime

import (
	"cmp"
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Pose is where an entity is and how it moves.
type Pose struct {
	// Position is a pawn's feet.
	Position, Velocity geom.Vec3
	Yaw, Pitch         float64
	// Eye is where its aim starts, and Grounded whether the movement component has it on a floor.
	// SetPose ignores both.
	Eye      geom.Vec3
	Grounded bool
}

func (e *entity) eye() geom.Vec3 {
	height := 160.0
	if pawn := e.plan.Pawn; pawn != nil && pawn.Def.Eye != nil {
		height = *pawn.Def.Eye
	}
	return e.body.Position.Add(geom.Vec3{Z: height})
}

// Pose returns an entity's pose.
func (w *World) Pose(h def.Entity) (Pose, error) {
	e, err := w.find(h)
	if err != nil {
		return Pose{}, err
	}
	b := &e.body
	if p := w.items.Pickup(h); p != nil {
		position, yaw := p.Pose()
		return Pose{Position: position, Yaw: yaw, Eye: position}, nil
	}
	return Pose{Position: b.Position, Velocity: b.Velocity, Yaw: b.Yaw, Pitch: b.Pitch, Eye: e.eye(), Grounded: b.Grounded}, nil
}

// SetPose puts an entity somewhere at once. A host with its own physics leaves the movement component
// out and calls this.
func (w *World) SetPose(h def.Entity, p Pose) error {
	e, err := w.mutable(h)
	if err = cmp.Or(err, checkVector("a position", p.Position), checkVector("a velocity", p.Velocity), finite("an angle", p.Yaw, p.Pitch)); err != nil {
		return err
	}
	if e.body.Centered {
		return &def.Fault{Message: "a structure cannot be moved", Hint: "destroy it, and place another"}
	}
	if pickup := w.items.Pickup(h); pickup != nil {
		w.noteChange(h)
		pickup.Place(p.Position, p.Yaw)
		return nil
	}
	b := &e.body
	b.Shoved = b.Shoved || b.Walk != nil && (p.Velocity.X != b.Velocity.X || p.Velocity.Y != b.Velocity.Y)
	shifted := p.Position != b.Position || p.Velocity != b.Velocity
	b.Position, b.Velocity, b.Yaw, b.Pitch = p.Position, p.Velocity, p.Yaw, p.Pitch
	w.scene.Moved(b)
	if shifted && b.Walk != nil {
		b.Grounded = b.Velocity.Z <= 0 && w.scene.Supports(b)
		w.scene.Wake(b)
	}
	return nil
}

func checkVector(what string, v geom.Vec3) error {
	if max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) <= motion.Farthest {
		return nil
	}
	return &def.Fault{
		Message: fmt.Sprintf("%s cannot be (%v, %v, %v)", what, v.X, v.Y, v.Z),
		Hint:    fmt.Sprintf("each coordinate must be a finite number within ±%v", motion.Farthest),
	}
}

func checkReach(what string, reach float64) error {
	if reach >= 0 {
		return nil
	}
	return &def.Fault{Message: fmt.Sprintf("%s cannot be %v", what, reach), Hint: "give zero or more"}
}

// farthestReach spans the whole of space.
const farthestReach = 4 * motion.Farthest

// Near returns the spawned entities whose position is within a radius and whose tags meet a query, which
// may be nil. They come nearest first, then oldest.
func (w *World) Near(center geom.Vec3, radius float64, q *tag.Query) ([]def.Entity, error) {
	return w.Nearest(center, radius, q, math.MaxInt)
}

// Nearest returns the first entities that [World.Near] would, up to a limit. It looks no further than it must,
// so in a crowd a wide radius costs little.
func (w *World) Nearest(center geom.Vec3, radius float64, q *tag.Query, limit int) ([]def.Entity, error) {
	if err := cmp.Or(checkVector("a position", center), checkReach("a radius", radius), checkReach("a limit", float64(limit))); err != nil {
		return nil, err
	}
	return w.near(center, radius, q, limit), nil
}

func (w *World) near(center geom.Vec3, radius float64, q *tag.Query, limit int) []def.Entity {
	return w.scene.Nearest(center, min(radius, farthestReach), limit, func(b *motion.Body) float64 {
		if !w.accepts(b, 0, q) {
			return -1
		}
		return b.Position.Sub(center).Length()
	})
}

func (w *World) accepts(b *motion.Body, ignore def.Entity, q *tag.Query) bool {
	e := w.entities.get(b.Entity)
	return b.Entity != ignore && !e.Dying && q.Matches(&e.Tags)
}

// Ray is a line to trace.
type Ray struct {
	// Direction may have any length but zero.
	Origin, Direction geom.Vec3
	Range             float64
	// Ignore is an entity to pass through, and so are those that fail Only, unless that is nil.
	Ignore def.Entity
	Only   *tag.Query
}

// Trace returns the first thing that a ray meets: the ground, a box of the map, or a pawn. It does not
// meet a box that it starts in.
func (w *World) Trace(r Ray) (hit def.Hit, ok bool, err error) {
	err = cmp.Or(checkVector("an origin", r.Origin), checkVector("a direction", r.Direction), checkReach("a range", r.Range))
	direction := r.Direction.Normalized()
	if err == nil && direction == (geom.Vec3{}) {
		err = &def.Fault{Message: "a ray needs a direction", Hint: "give a vector that is not zero"}
	}
	if err != nil {
		return hit, false, err
	}
	hit, ok = w.scene.Trace(r.Origin, direction, min(r.Range, farthestReach), 0, func(b *motion.Body) bool { return w.accepts(b, r.Ignore, r.Only) })
	return hit, ok, nil
}

// Target returns what an entity aims at now.
func (w *World) Target(h def.Entity, t def.Targeting) (*def.Target, error) {
	e, err := w.find(h)
	q, unknown := w.content.Tags.Query(t.Requires)
	if err = cmp.Or(err, unknown, checkReach("a range", t.Range), checkReach("a radius", t.Radius)); err != nil {
		return nil, err
	}
	e = e.viewer()
	target := &def.Target{Position: e.body.Position, Normal: geom.Vec3{Z: 1}}
	if t.Shape == def.TargetSelf {
		target.Entities = []def.Entity{e.Entity}
		return target, nil
	}

	// Only a ray stops at pawns. The other shapes are placed on the map and on structures.
	accept := func(b *motion.Body) bool { return b.Centered || t.Shape == def.TargetRay && w.accepts(b, e.Entity, q) }
	const gap = 0.01
	clearance := geom.Vec3{Z: gap} // off the surface, so that the way down is free
	if t.Range > 0 {
		reach := min(t.Range, farthestReach)
		aim := geom.Direction(e.body.Yaw, e.body.Pitch)
		if t.FromCrosshair {
			aim = w.towardCrosshair(e, reach, accept)
		}
		target.Position, target.Normal = e.eye().Add(aim.Scale(reach)), aim.Scale(-1)
		if hit, ok := w.scene.Trace(e.eye(), aim, reach, 0, accept); ok {
			target.Position, target.Normal, clearance = hit.Position, hit.Normal, hit.Normal.Scale(gap)
			if hit.Entity != 0 && q.Matches(&w.entities.get(hit.Entity).Tags) {
				target.Entities = []def.Entity{hit.Entity}
			}
		}
	}
	if t.Shape == def.TargetGround {
		if hit, ok := w.scene.Trace(target.Position.Add(clearance), geom.Vec3{Z: -1}, farthestReach, 0, accept); ok {
			target.Position, target.Normal = hit.Position, hit.Normal
		}
	}
	if t.Shape != def.TargetRay {
		target.Entities = w.scene.Near(target.Position, min(t.Radius, farthestReach), func(b *motion.Body) float64 {
			if !b.Solid || !w.accepts(b, e.Entity, q) {
				return -1
			}
			return b.Box().Distance(target.Position)
		})
	}
	return target, nil
}
