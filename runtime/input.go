package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

func (w *World) checkInput(c *Command) (err error) {
	switch c.Kind {
	case Press:
		_, err = w.content.Tags.Find(c.Name)
	case Release:
		_, err = w.content.Tags.FindKnown(c.Name)
	case Aim:
		err = finite("an aim", c.Yaw, c.Pitch)
	case Move:
		err = checkVector("a direction", c.Direction)
	case Send:
		_, err = w.content.Tags.FindKnown(c.Name)
	case KeyDown, KeyUp, ConfirmTarget, CancelTarget:
	default:
		err = fmt.Errorf("a command of kind %d is no input", c.Kind)
	}
	return err
}

// readInput gives the entities the input of this tick.
func (w *World) readInput(input []Command) {
	for i := range input {
		c := &input[i]
		e := w.entities.get(c.Entity)
		if err := w.checkInput(c); err != nil || e == nil {
			w.Report(err)
			continue
		}
		giver := w.commands.giver(i)
		if giver.IsOff() && c.Kind != Release && c.Kind != KeyUp {
			continue
		}
		w.abilities.Work.Begin(giver)
		w.obey(e, c)
		if e.plan.Kind == link.PlayerTag && e.partner != nil && c.Kind != Send {
			w.obey(e.partner, c)
		}
		w.abilities.Work.End(work.Input)
	}
	clear(input)
	w.commands.spare = input
	w.abilities.RepeatHeld()
}

func (w *World) obey(e *entity, c *Command) {
	if e.Dying {
		return
	}
	switch c.Kind {
	case KeyDown:
		w.keyDown(e, strings.ToLower(c.Name))
	case KeyUp:
		w.keyUp(e, strings.ToLower(c.Name))
	case Press:
		id, _ := w.content.Tags.Find(c.Name)
		w.press(e, id)
	case Release:
		id, _ := w.content.Tags.FindKnown(c.Name)
		w.abilities.Release(&e.Actor, id)
	case ConfirmTarget, CancelTarget:
		w.abilities.Confirm(&e.Actor, c.Kind == ConfirmTarget)
	case Send:
		w.Report(w.Send(e.Entity, c.Name, c.Payload.Copy()))
	case Aim:
		if !e.body.Centered { // a structure keeps the pose that it was built in
			e.body.Yaw, e.body.Pitch = c.Yaw, c.Pitch
			w.scene.Moved(&e.body)
		}
	case Move:
		e.body.Steer = geom.Vec3{X: c.Direction.X, Y: c.Direction.Y}
		if e.body.Steer.Length() > 1 {
			e.body.Steer = e.body.Steer.Normalized()
		}
	}
	w.scene.Wake(&e.body)
}

// heldKey is a key that is down, with the tags it pressed, which a reload may since have rebound.
type heldKey struct {
	key  string
	tags []tag.ID
}

func (w *World) keyDown(e *entity, key string) {
	tags := e.plan.Keys[key]
	if len(tags) > 0 && !slices.ContainsFunc(e.keys, func(k heldKey) bool { return k.key == key }) {
		w.own(e).keys = append(e.keys, heldKey{key, tags})
	}
	for _, id := range tags {
		if !e.Dying {
			w.press(e, id)
		}
	}
}

// keyUp releases the tags of a key, except those that another key still holds down.
func (w *World) keyUp(e *entity, key string) {
	tags := e.plan.Keys[key]
	if i := slices.IndexFunc(e.keys, func(k heldKey) bool { return k.key == key }); i >= 0 {
		tags = e.keys[i].tags
		e.keys = slices.Delete(e.keys, i, i+1)
	}
	for _, id := range tags {
		if !slices.ContainsFunc(e.keys, func(k heldKey) bool { return slices.Contains(k.tags, id) }) {
			w.abilities.Release(&e.Actor, id)
		}
	}
}

// dropInput lets go of all that an entity holds down.
func (w *World) dropInput(e *entity) {
	e.keys, e.body.Steer = nil, geom.Vec3{}
	w.abilities.ReleaseAll(&e.Actor)
}
