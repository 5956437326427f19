package runtime

import (
	"cmp"
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// SpawnPickup makes a pickup, at rest.
func (w *World) SpawnPickup(pickup string, drop def.PickupSpawn) (def.Entity, error) {
	slot, err := w.tables.Pickups.Find(pickup)
	if err = cmp.Or(w.changeable(), err, checkVector("a position", drop.Position), finite("an angle", drop.Yaw)); err != nil {
		return 0, err
	}
	return w.items.Spawn(slot, drop)
}

func (w *World) pickup(h def.Entity, rates ...float64) (*item.Pickup, error) {
	if _, err := w.mutable(h); err != nil {
		return nil, err
	}
	for _, rate := range rates {
		if !(math.Abs(rate) <= motion.Farthest) {
			return nil, fmt.Errorf("a pickup cannot move by %v", rate)
		}
	}
	if p := w.items.Pickup(h); p != nil {
		w.noteChange(h)
		return p, nil
	}
	return nil, &def.Fault{Message: fmt.Sprintf("%v is not a pickup", h), Hint: "only pickups spin and bob"}
}

// Spin makes a pickup turn some degrees a second, from the yaw it has.
func (w *World) Spin(h def.Entity, rate float64) error {
	p, err := w.pickup(h, rate)
	if err == nil {
		p.Spin(rate)
	}
	return err
}

// Bob makes a pickup bob, from the height it has. The rate is in radians a second.
func (w *World) Bob(h def.Entity, amplitude, rate float64) error {
	p, err := w.pickup(h, amplitude, rate)
	if err == nil {
		p.Bob(amplitude, rate)
	}
	return err
}

// itemHost is the world as items see it.
type itemHost struct{ *World }

func (w itemHost) Bag(h def.Entity) *item.Bag {
	if e := w.entities.get(h); e != nil {
		return e.inventory()
	}
	return nil
}

func (w itemHost) Body(h def.Entity) *motion.Body {
	if e := w.entities.get(h); e != nil {
		return &e.body
	}
	return nil
}

func (w itemHost) Create(r *item.PickupRules, name string, ready func(*motion.Body)) error {
	return w.introduce(w.content.Plan(nil, link.PickupTag, r.Def.Tags), r.Def.ID, name, ready)
}

// introduce makes an entity of a definition that is no pawn. It calls ready before the entity gets its gifts.
func (w *World) introduce(plan *link.Plan, id, name string, ready func(*motion.Body)) error {
	if len(plan.Faults) > 0 {
		return plan.Faults[0]
	}
	w.abilities.Work.Add(work.Spawn)
	if err := w.checkRoom(); err != nil {
		return err
	}
	if err := w.abilities.Enter(); err != nil {
		return err
	}
	defer w.abilities.Leave()
	e := w.create(plan, name)
	w.scene.Add(&e.body)
	w.journal.Add(event.Spawn, e.Entity, id).Text = name
	ready(&e.body)
	w.scene.Moved(&e.body)
	w.equip(e, &def.Spawn{})
	return nil
}

func (w itemHost) Destroy(h def.Entity) { w.Report(w.World.Destroy(h)) }

func (w itemHost) Notify(h def.Entity, name string, payload *plain.Table) {
	if w.Exists(h) {
		w.Report(w.Send(h, name, payload))
	}
}
