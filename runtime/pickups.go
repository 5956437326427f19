package runtime

import (
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// SpawnPickup makes a pickup, at rest.
func (w *World) SpawnPickup(pickup string, drop def.PickupSpawn) (def.Entity, error) {
	if err := w.changeable(); err != nil {
		return 0, err
	}
	w.kernel.HoldPanics()
	defer w.kernel.ReleasePanics()
	return w.entities.SpawnPickup(pickup, drop)
}

// pickupToMove returns a pickup whose motion is about to be set to some rates, and notes the change.
func (w *World) pickupToMove(h def.Entity, rates ...float64) (*item.Pickup, error) {
	e, err := w.mutable(h)
	if err != nil {
		return nil, err
	}
	for _, rate := range rates {
		if math.IsNaN(rate) || math.Abs(rate) > motion.Farthest {
			return nil, fmt.Errorf("a pickup cannot move by %v", rate)
		}
	}
	p := w.items.Pickup(h)
	if p == nil {
		return nil, &def.Fault{Message: fmt.Sprintf("%v is not a pickup", h), Hint: "only pickups spin and bob"}
	}
	w.entities.NoteChange(e)
	return p, nil
}

// Spin makes a pickup turn some degrees a second, from the yaw it has.
func (w *World) Spin(h def.Entity, rate float64) error {
	p, err := w.pickupToMove(h, rate)
	if err != nil {
		return err
	}
	p.Spin(rate)
	return nil
}

// Bob makes a pickup bob, from the height it has. The rate is in radians a second.
func (w *World) Bob(h def.Entity, amplitude, rate float64) error {
	p, err := w.pickupToMove(h, amplitude, rate)
	if err != nil {
		return err
	}
	p.Bob(amplitude, rate)
	return nil
}
