package runtime

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Place builds a piece of a structure. It trusts nothing in the order. A refusal is a build.Reason or
// "cost", and costs nothing.
func (w *World) Place(structure string, order def.BuildOrder) (piece def.Entity, refusal string, err error) {
	slot, err := w.tables.Structures.Find(structure)
	if err = cmp.Or(w.changeable(), err); err != nil {
		return 0, "", err
	}
	return w.building.Place(slot, order)
}

// Preview returns what an entity that waits for a placement aims at now, or for a player its pawn.
func (w *World) Preview(h def.Entity) (preview def.Preview, ok bool, err error) {
	e, err := w.find(h)
	if err != nil {
		return preview, false, err
	}
	if preview, ok = w.building.Preview(h); !ok {
		preview, ok = w.building.Preview(e.viewer().Entity)
	}
	return preview, ok, nil
}

// Sockets describes the sockets of a piece. Any other entity has none.
func (w *World) Sockets(h def.Entity) ([]build.SocketState, error) {
	_, err := w.find(h)
	return w.building.Sockets(h), err
}

// Falling reports whether an entity is a piece that has lost its support, and is about to be destroyed.
func (w *World) Falling(h def.Entity) bool {
	p := w.building.Piece(h)
	return p != nil && p.Falling
}

// SetSolid lets characters, rays and projectiles through a piece, as through an open door, or stops them again.
func (w *World) SetSolid(h def.Entity, solid bool) error {
	if _, err := w.mutable(h); err != nil {
		return err
	}
	p := w.building.Piece(h)
	if p == nil {
		return &def.Fault{Message: fmt.Sprintf("%v is not a structure", h), Hint: "only a structure can stop being solid"}
	}
	w.noteChange(h)
	w.building.SetSolid(p, solid)
	return nil
}

// buildingHost is the world as building sees it.
type buildingHost struct{ itemHost }

func (w buildingHost) Sight(h def.Entity) (eye, aim geom.Vec3, ok bool) {
	e := w.entities.get(h)
	if e == nil {
		return eye, aim, false
	}
	e = e.viewer()
	return e.eye(), geom.Direction(e.body.Yaw, e.body.Pitch), true
}

func (w buildingHost) Crosshair(h def.Entity, reach float64) build.Builder {
	return w.crosshairLine(w.entities.get(h).viewer(), reach)
}

func (w buildingHost) Holds(h def.Entity, name string) bool {
	id, _ := w.content.Tags.Find(name) // it is built in
	e := w.entities.get(h)
	return e != nil && (e.Tags.Has(id) || e.Holds(id))
}

func (w buildingHost) Affords(h def.Entity, cost []def.ItemCost) bool {
	return !slices.ContainsFunc(cost, func(c def.ItemCost) bool { return w.Bag(h).Count(def.ItemHandle{Item: c.Item}) < c.Count })
}

func (w buildingHost) Pay(h def.Entity, cost []def.ItemCost) { w.items.Pay(w.Bag(h), cost) }

func (w buildingHost) Create(r *building.Rules, position geom.Vec3, yaw float64, ready func(*motion.Body)) error {
	_, bare, _ := strings.Cut(r.Def.ID, ":")
	return w.introduce(w.content.Plan(w.tables.Bodies.Slot(r.Def.ID).Current, link.StructureTag, nil), r.Def.ID, cmp.Or(r.Def.Name, bare), func(body *motion.Body) {
		body.Position, body.Yaw, body.Solid = position, yaw, true
		ready(body)
	})
}

func (w abilityHost) PreparePlacement(wait *def.Wait) error { return w.building.Prepare(wait) }

func (w abilityHost) BeginPlacement(t *ability.Task, wait *def.Wait) { w.building.Begin(t, wait) }

func (w abilityHost) ConfirmPlacement(t *ability.Task) *def.BuildOrder { return w.building.Confirm(t) }

// press gives an input tag to an entity's abilities, and to its preview.
func (w *World) press(e *entity, id tag.ID) {
	switch name := w.tables.Tags.Name(id); {
	case strings.EqualFold(name, building.NotchDown):
		w.building.Notch(e.Entity, 1)
	case strings.EqualFold(name, building.NotchUp):
		w.building.Notch(e.Entity, -1)
	}
	w.abilities.Press(&e.Actor, id)
}
