package runtime

import (
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// abilityHost is the world as the ability system sees it.
type abilityHost struct{ *World }

func (w abilityHost) Actor(h def.Entity) *ability.Actor {
	if e := w.entities.get(h); e != nil {
		return &e.Actor
	}
	return nil
}

func (w abilityHost) Actors() []*ability.Actor {
	actors := make([]*ability.Actor, len(w.entities.oldestFirst()))
	for i, e := range w.entities.oldestFirst() {
		actors[i] = &e.Actor
	}
	return actors
}

func (w abilityHost) Rank(feature string) int { return w.content.Ranks[feature] }

func (w abilityHost) Fingerprint(feature string) string {
	if rank := w.content.Ranks[feature]; rank > 0 {
		return w.content.Features[rank-1].Fingerprint
	}
	return ""
}

func (w abilityHost) Hear(a *ability.Actor, id tag.ID, payload *plain.Table) {
	if !a.Gone {
		w.spill(whole(a), id, payload)
	}
}

func (w abilityHost) Cue(a *ability.Actor, id tag.ID, phase cue.Phase, params *def.Cue) {
	w.Report(w.cue(whole(a), id, phase, params))
}

func (w abilityHost) HoldCamera(a *ability.Actor, task def.TaskHandle, mode *camera.ModeSlot) (release func()) {
	c := w.cameraOf(whole(a))
	c.Push(mode, task, "", w.clock.Now)
	return func() { c.Pop(nil, task, w.clock.Now) }
}

func (w abilityHost) Target(a *ability.Actor, t *def.Targeting) (*def.Target, error) {
	return w.World.Target(a.Entity, *t)
}

// motionHost is the world as the built-in components see it.
type motionHost struct{ *World }

func (w motionHost) Intent(b *motion.Body) geom.Vec3 {
	e := w.entities.get(b.Entity)
	if !e.HoldsAny() {
		return geom.Vec3{}
	}
	held := func(name string) float64 {
		if id, _ := w.content.Tags.Find(name); e.Holds(id) {
			return 1
		}
		return 0
	}
	return geom.Vec3{X: held(motion.MoveForward) - held(motion.MoveBack), Y: held(motion.MoveRight) - held(motion.MoveLeft)}
}

func (w motionHost) IsStopped(b *motion.Body) bool {
	id, _ := w.content.Tags.Find(motion.Stopped) // it is built in
	return w.entities.get(b.Entity).Tags.Has(id)
}

func (w motionHost) Attribute(b *motion.Body, name string) (float64, bool) {
	_, current, ok := w.entities.get(b.Entity).ValuesOf(w.tables.Attributes.Lookup(name))
	return current, ok
}

func (w motionHost) Notify(b *motion.Body, name string, payload *plain.Table) {
	w.Report(w.Send(b.Entity, name, payload))
}

func (w motionHost) Destroy(b *motion.Body) { w.Report(w.World.Destroy(b.Entity)) }
