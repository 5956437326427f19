package runtime

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
)

// Walker says whom a path is for. The zero value is a pawn of the usual size.
type Walker struct {
	// Size is its box. It walks as the cylinder of the wider side, as the movement component does.
	Size geom.Vec3
	// StepHeight, if not nil, takes the place of the movement component's default.
	StepHeight *float64
}

// onMesh checks a walker, and fills in its defaults.
func (who Walker) onMesh() (navmesh.Walker, error) {
	size := cmp.Or(who.Size, motion.DefaultSize())
	step := *cmp.Or(who.StepHeight, new(float64(motion.DefaultStepHeight)))
	err := cmp.Or(
		valid.Vector("a size", size),
		valid.NotNegative("a size", min(size.X, size.Y, size.Z)),
		valid.NotNegative("a step height", step),
	)
	return navmesh.Walker{Radius: float64(max(size.X, size.Y) / 2), Height: size.Z, StepHeight: step}, err
}

// WalkerOf returns the size and step height of an entity that walks, or for a player of its pawn.
func (w *World) WalkerOf(h def.Entity) (Walker, error) {
	b, err := w.walkingBody(h)
	if err != nil {
		return Walker{}, err
	}
	return Walker{Size: b.Size, StepHeight: new(b.Gait().StepHeight)}, nil
}

func (w *World) walkingBody(h def.Entity) (*motion.Body, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	b := &e.Viewer().Body
	switch {
	case b.Walks():
		return b, nil
	case e.IsPlayer() && e.Partner == nil:
		return nil, &def.Fault{Message: fmt.Sprintf("%v is a player without a pawn, and cannot walk", h), Hint: "wait until it has one"}
	}
	return nil, &def.Fault{
		Message: fmt.Sprintf("%v cannot walk", h),
		Hint:    fmt.Sprintf(`give its pawn components = { [%q] = {} }`, motion.Movement),
	}
}

// Path is the result of [World.Path].
type Path struct {
	// Corners run from the start to the goal, or are nil if no walk does. Blocked then says why.
	Corners []geom.Vec3
	Blocked string
	// Steps is the work that the search took. It depends on the level alone, and not on what was cached.
	Steps int
}

// Path finds a short walk among the map's boxes and the structures. It ignores pawns. It climbs steps and walks off
// ledges, and never jumps. A goal that is nearer to a wall than the walker can stand is moved away from that.
func (w *World) Path(from, to geom.Vec3, who Walker) (Path, error) {
	walker, err := who.onMesh()
	if err := cmp.Or(valid.Vector("a start", from), valid.Vector("a goal", to), err); err != nil {
		return Path{}, err
	}
	found := w.navigation.Finder().Path(walker, from, navmesh.Goal{Box: space.Box{Center: to}})
	return Path{Corners: found.Corners, Blocked: found.Cause.String(), Steps: found.Cost}, nil
}

// MoveTo sends an entity, or a player's pawn, to a destination. It finds another way if the level changes, and if there
// is none it waits for one. A Move, a movement key or another MoveTo ends that. [def.WaitArrival] waits for the outcome.
//
// It is no command, so a recording holds it only if a feature's code or a recorded command led to it.
func (w *World) MoveTo(h def.Entity, to def.Destination) error {
	unchangeable := w.changeable()
	b, err := w.walkingBody(h)
	err = cmp.Or(
		unchangeable, err,
		valid.Vector("a goal", to.Position),
		valid.NotNegative("within", to.Within),
	)
	if err != nil {
		return err
	}
	to.Within = min(to.Within, motion.Farthest)
	if target := w.entities.Get(to.Target); target != nil {
		to.Target = target.Viewer().Entity
	}
	w.kernel.HoldPanics()
	defer w.kernel.ReleasePanics()
	w.navigation.Go(b, to)
	return nil
}

// Route returns what is left of the way of an entity, or of a player's pawn, if it has a destination.
func (w *World) Route(h def.Entity) (route def.Route, ok bool) {
	e := w.entities.Get(h)
	if e == nil {
		return route, false
	}
	return w.navigation.Route(&e.Viewer().Body)
}

// Walkable returns convex polygons, on all storeys, that cover where a walker's centre can be in the square within a
// reach of a point. It is for drawing: later releases may cut the same ground differently.
func (w *World) Walkable(center geom.Vec3, reach float64, who Walker) ([][]geom.Vec3, error) {
	walker, err := who.onMesh()
	if err := cmp.Or(valid.Vector("a position", center), valid.NotNegative("a reach", reach), err); err != nil {
		return nil, err
	}
	return w.navigation.Finder().Ground(walker, center, min(reach, navmesh.Reach)), nil
}

// LevelChanges returns a number that differs whenever the result of [World.Walkable] may. That of another world, such as
// a copy of this one, cannot be compared with it.
func (w *World) LevelChanges() uint64 { return w.navigation.LevelChanges() }
