package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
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

// Pose returns an entity's pose.
func (w *World) Pose(h def.Entity) (Pose, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return Pose{}, err
	}
	if pickup := w.items.Pickup(h); pickup != nil {
		position, yaw := pickup.Pose()
		return Pose{Position: position, Yaw: yaw, Eye: position}, nil
	}
	b := &e.Body
	return Pose{Position: b.Position, Velocity: b.Velocity, Yaw: b.Yaw, Pitch: b.Pitch, Eye: e.Eye(), Grounded: b.Grounded}, nil
}

// SetPose puts an entity somewhere at once. A host with its own physics leaves the movement component
// out and calls this.
func (w *World) SetPose(h def.Entity, p Pose) error {
	e, gone := w.mutable(h)
	if err := cmp.Or(gone, valid.Pose(p.Position, p.Velocity, p.Yaw, p.Pitch)); err != nil {
		return err
	}
	if e.Body.Centered {
		return &def.Fault{Message: "a structure cannot be moved", Hint: "destroy it, and place another"}
	}
	if pickup := w.items.Pickup(h); pickup != nil {
		w.entities.NoteChange(e)
		pickup.Place(p.Position, p.Yaw)
		return nil
	}
	w.scene.SetPose(&e.Body, p.Position, p.Velocity, p.Yaw, p.Pitch)
	return nil
}
