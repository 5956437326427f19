package runtime

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/cue"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Cue sends a cue to its handlers at once. Cosmetic code may call it too.
func (w *World) Cue(h def.Entity, name string, params def.Cue) error {
	e, err := w.find(h)
	id, unknown := w.content.Tags.FindKnown(name)
	if err = cmp.Or(err, unknown); err != nil {
		return err
	}
	err = cmp.Or(link.CheckCue(w.content.Tags, id), finite("a cue's parameter", params.Magnitude, params.Level))
	for _, v := range [...]*geom.Vec3{params.Location, params.Normal} {
		if v != nil {
			err = cmp.Or(err, checkVector("a cue's parameter", *v))
		}
	}
	if err != nil {
		return err
	}
	return w.cue(e, id, cue.Execute, &params)
}

// ActiveCues returns the cues of the lasting effects on an entity, oldest first, for a client that joins late.
func (w *World) ActiveCues(h def.Entity) (cues []string, err error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	for _, id := range e.Cues() {
		cues = append(cues, w.tables.Tags.Name(id))
	}
	return cues, nil
}

// CueLook returns the look of the nearest handler of a cue that has one, or nil.
func (w *World) CueLook(name string) *plain.Table {
	id, _ := w.content.Tags.FindKnown(name) // an unknown tag has no handler
	return w.cues.Look(id)
}

// cue lets the handlers read an entity that the execution behind the cue has just destroyed.
func (w *World) cue(e *entity, id tag.ID, phase cue.Phase, params *def.Cue) error {
	if params.Location == nil {
		params.Location = new(e.body.Position)
	}
	outer := w.ghost
	if e.Gone {
		w.ghost = e
	}
	err := w.cues.Send(e.Entity, id, phase, params)
	w.ghost = outer
	return err
}

// viewer returns the entity whose camera an entity looks through.
func (e *entity) viewer() *entity {
	if e.plan.Pawn == nil && e.partner != nil {
		return e.partner
	}
	return e
}

// disturb starts a camera effect on the entity of a cue, or on every camera within its radius.
func (w *World) disturb(h def.Entity, effect *camera.Effect, params *def.Cue) {
	var direction geom.Vec3
	if source := w.entities.get(params.Source); effect.Def.Direction == def.AlongSource && source != nil {
		direction = geom.Direction(source.body.Yaw, source.body.Pitch)
	} else if effect.Def.Direction == def.AlongHitNormal && params.Normal != nil {
		direction = params.Normal.Normalized()
	}
	play := func(e *entity, strength float64) {
		if e != nil && e.viewer().camera.HasMode() {
			e.viewer().camera.Play(effect, strength, direction, w.config.Seed, w.clock.Now)
		}
	}
	if effect.Def.Radius == 0 {
		play(w.entities.get(h), 1)
		return
	}
	for _, near := range w.near(*params.Location, effect.Def.Radius, nil, math.MaxInt) {
		e := w.entities.get(near)
		play(e, 1-e.body.Position.Sub(*params.Location).Length()/effect.Def.Radius)
	}
}

// View returns what an entity's camera sees now, or for a player its pawn's. Without a camera mode it
// is the view from the eye.
func (w *World) View(h def.Entity) (def.View, error) {
	e, err := w.find(h)
	if err != nil {
		return def.View{}, err
	}
	e = e.viewer()
	view := e.camera.Blend(e.eye(), e.body.Yaw, e.body.Pitch, w.clock.Now)
	if e.camera == nil {
		return view, nil
	}
	return e.camera.Disturb(view, w.clock.Now, cmp.Or(e.partner, e).scales, w.customOffset), nil
}

func (w *World) customOffset(t *camera.Type, u, intensity, amount float64, direction geom.Vec3) (offset def.View) {
	var failure error
	err := w.cues.Cosmetically(func() { offset, failure = t.Def.Offset(u, intensity, amount, direction) })
	if err = cmp.Or(err, failure, checkVector("an offset", offset.Position), finite("an offset", offset.Yaw, offset.Pitch, offset.Roll, offset.FOV)); err != nil {
		w.journal.Report(&t.At, "offset", err)
		return def.View{}
	}
	return offset
}

// ScaleCamera scales one type of camera effect, from 0 to 1, for a player, or for a pawn that has none.
func (w *World) ScaleCamera(h def.Entity, effectType string, scale float64) error {
	e, err := w.find(h)
	if err != nil {
		return err
	}
	known := append(camera.BuiltIn(), w.tables.CameraEffects.IDs(func(s *camera.TypeSlot) bool { return s.Current != nil })...)
	if !slices.Contains(known, effectType) {
		return names.Unknown(w.tables.CameraEffects.Kind, effectType, known)
	}
	if scale < 0 || scale > 1 || math.IsNaN(scale) {
		return &def.Fault{Message: fmt.Sprintf("cannot scale a camera effect by %v", scale), Hint: "use 0 to 1"}
	}
	if e.plan.Pawn != nil && e.partner != nil {
		e = e.partner
	}
	if e.scales == nil {
		w.own(e).scales = map[string]float64{}
	}
	e.scales[effectType] = scale
	return nil
}

// PushCamera blends an entity's camera to a mode, until PopCamera or until the feature of by, if any,
// is turned off. Cosmetic code may call it too.
func (w *World) PushCamera(h def.Entity, mode string, by *def.Origin) error {
	e, err := w.find(h)
	slot, unknown := w.tables.CameraModes.Find(mode)
	if err = cmp.Or(err, unknown); err == nil {
		w.cameraOf(e).Push(slot, 0, cmp.Or(by, &def.Origin{}).Feature, w.clock.Now)
	}
	return err
}

// PopCamera withdraws a pushed mode, or the newest if mode is empty. It reports whether there was one.
func (w *World) PopCamera(h def.Entity, mode string) (bool, error) {
	e, err := w.find(h)
	var slot *camera.ModeSlot
	if err == nil && mode != "" {
		slot, err = w.tables.CameraModes.FindKnown(mode)
	}
	return err == nil && w.cameraOf(e).Pop(slot, 0, w.clock.Now), err
}

func (w *World) cameraOf(e *entity) *camera.Camera {
	if e = e.viewer(); e.camera == nil {
		e.camera = &camera.Camera{}
	}
	return e.camera
}
