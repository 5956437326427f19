package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/building"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/item"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/screen"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// host is the world as its subsystems see it. Each of them declares, as its Host, the methods that it needs, which is
// how they reach entities and one another without importing what imports them.
type host struct{ w *World }

func (h host) Entity(id uint64) def.Entity { return h.w.entities.WithID(id) }

func (h host) Actor(handle def.Entity) *ability.Actor {
	if e := h.w.entities.Get(handle); e != nil {
		return &e.Actor
	}
	return nil
}

func (h host) Actors() []*ability.Actor {
	actors := make([]*ability.Actor, h.w.entities.Len())
	for i, e := range h.w.entities.OldestFirst() {
		actors[i] = &e.Actor
	}
	return actors
}

func (h host) Body(handle def.Entity) *motion.Body {
	if e := h.w.entities.Get(handle); e != nil {
		return &e.Body
	}
	return nil
}

func (h host) BodyInSpace(handle def.Entity) *motion.Body {
	if e := h.w.entities.Get(handle); e != nil {
		return &e.Viewer().Body
	}
	return nil
}

func (h host) Matches(b *motion.Body, q *tag.Query) bool {
	return q.Matches(&h.w.entities.Get(b.Entity).Tags)
}

func (h host) BoxChanged(box def.BoxHandle, solids []space.Box) {
	h.w.building.SetAddedBox(box, solids)
}

func (h host) Place(e def.Entity) geom.Vec3 {
	if pickup := h.w.items.Pickup(e); pickup != nil {
		position, _ := pickup.Pose()
		return position
	}
	return h.Body(e).Position
}

func (h host) CreatePickup(r *item.PickupRules, name string, ready func(*motion.Body)) error {
	return h.w.entities.CreatePickup(r, name, ready)
}

func (h host) CreatePiece(r *building.Rules, position geom.Vec3, yaw float64, ready func(*motion.Body)) error {
	return h.w.entities.CreatePiece(r, position, yaw, ready)
}

func (h host) Destroy(e def.Entity) { h.w.Report(h.w.Destroy(e)) }

func (h host) Falling(e def.Entity) bool { return h.w.Falling(e) }

func (h host) Notify(e def.Entity, name string, payload *plain.Table) {
	if h.w.Exists(e) {
		h.w.Report(h.w.Send(e, name, payload))
	}
}

func (h host) Hear(a *ability.Actor, id tag.ID, payload *plain.Table) {
	h.w.entities.Hear(entity.Of(a), id, payload)
}

func (h host) Cue(a *ability.Actor, of *ability.EffectRules, id tag.ID, phase cue.Phase, params *def.Cue) {
	h.w.Report(h.w.visibility.CueOfEffect(entity.Of(a), of, id, phase, params))
}

func (h host) HoldCamera(a *ability.Actor, task def.TaskHandle, mode *camera.ModeSlot) *camera.Camera {
	c := h.w.cameraOf(entity.Of(a))
	c.Push(mode, task, "", h.w.kernel.Clock.Now)
	return c
}

func (h host) LastTags(e def.Entity) *tag.Set { return h.w.entities.LastTags(e) }

func (h host) Target(e def.Entity, t def.Targeting) (*def.Target, error) { return h.w.Target(e, t) }

func (h host) Sight(handle def.Entity) (eye, aim geom.Vec3, ok bool) {
	e := h.w.entities.Get(handle)
	if e == nil {
		return eye, aim, false
	}
	viewer := e.Viewer()
	return viewer.Eye(), viewer.Aim(), true
}

func (h host) CrosshairLine(e def.Entity, reach float64) build.Builder {
	return h.w.sight.CrosshairLine(h.w.entities.Get(e).Viewer(), reach)
}

func (h host) Holds(handle def.Entity, name string) bool {
	id := h.builtInTag(name)
	e := h.w.entities.Get(handle)
	return e != nil && (e.Tags.Has(id) || e.Holds(id))
}

func (h host) Intent(b *motion.Body) geom.Vec3 {
	e := h.w.entities.Get(b.Entity)
	if !e.HoldsAny() {
		return geom.Vec3{}
	}
	held := func(name string) float64 {
		if e.Holds(h.builtInTag(name)) {
			return 1
		}
		return 0
	}
	intent := geom.Vec3{
		X: held(motion.MoveForward) - held(motion.MoveBack),
		Y: held(motion.MoveRight) - held(motion.MoveLeft),
	}
	if mode := h.w.cameras.Of(b.Entity).FixedMode(); mode != nil {
		return intent.Rotate(mode.Yaw-b.Yaw, 0) // forward is up the screen, wherever the pawn faces
	}
	return intent
}

func (h host) IsStopped(b *motion.Body) bool {
	return h.w.entities.Get(b.Entity).Tags.Has(h.builtInTag(motion.Stopped))
}

func (h host) Attribute(b *motion.Body, name string) (float64, bool) {
	_, current, ok := h.w.entities.Get(b.Entity).ValuesOf(h.w.tables.Attributes.Lookup(name))
	return current, ok
}

// builtInTag finds a tag that every world declares.
func (h host) builtInTag(name string) tag.ID {
	id, _ := h.w.kernel.Declared.Find(name)
	return id
}

func (h host) KeptScreens(player def.Entity) (own, ofPawn []*screen.Slot) {
	e := h.w.entities.Get(player)
	if e == nil {
		return nil, nil
	}
	if e.Partner != nil {
		ofPawn = e.Partner.Plan.Screens
	}
	return e.Plan.Screens, ofPawn
}

func (h host) Stacks(e def.Entity) []def.Stack {
	if !h.w.Exists(e) {
		return nil
	}
	stacks, _ := h.w.Inventory(e) // it exists
	return stacks
}
