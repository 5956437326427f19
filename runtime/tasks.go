package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// StartTask starts a task that is no cast, and runs it up to its first wait. It stops when the feature of by,
// if any, is turned off. It also stops on a reload if what started it starts again: a passive ability,
// a run action or a custom action.
func (w *World) StartTask(body def.Body, by *def.Origin) (def.TaskHandle, error) {
	if err := w.changeable(); err != nil {
		return 0, err
	}
	w.kernel.Work.Add(work.Task)
	return w.tasks.Start(w.entities.Game.Entity, body, by)
}

// Running reports whether a task has not ended.
func (w *World) Running(h def.TaskHandle) bool { return w.tasks.Find(h) != nil }

// StopTask ends a task as cancelled, and reports whether it was running. A body that is under way goes
// on to its next wait. Cosmetic code stops nothing.
func (w *World) StopTask(h def.TaskHandle) bool {
	t := w.tasks.Find(h)
	if t == nil || w.Cosmetic() {
		return false
	}
	w.tasks.Cancel(t)
	return true
}

// Commit pays a cast's cost and starts its cooldown, or does neither and returns the reasons. A second
// commit pays nothing. The reason is "ended" once the cast has.
func (w *World) Commit(h def.TaskHandle) ([]def.Refusal, error) {
	if err := w.changeable(); err != nil {
		return nil, err
	}
	t := w.tasks.Find(h)
	if t == nil {
		return ability.Ended(), nil
	}
	return w.abilities.Commit(t)
}

// Hold is Apply to a task's owner, until the task ends. The level is the task's unless one is given.
// The refusal is "ended" once the task has.
func (w *World) Hold(h def.TaskHandle, effect string, how def.Application) (handle def.EffectHandle, refusal string, err error) {
	var app ability.Application
	readApplication(&app, &how)
	slot, unknown := w.tables.Effects.Find(effect)
	if err := cmp.Or(w.changeable(), unknown, valid.Finite("a level", app.Level)); err != nil {
		return handle, "", err
	}
	if err := checkTerms(slot, &how); err != nil {
		return handle, "", err
	}
	t := w.tasks.Find(h)
	if t == nil {
		return handle, "ended", nil
	}
	if how.Level == nil {
		app.Level = t.Level
	}
	if app.Item == nil && t.Item.Item != "" {
		app.Item = new(t.Item)
	}
	handle.Target = t.Owner
	handle.Serial, refusal, err = w.abilities.Hold(t, slot, &app)
	return handle, refusal, err
}

// Poll checks a wait that a running body is about to return. If the wait would be over at once, the
// task's Woken says how, and the body can go straight on.
func (w *World) Poll(h def.TaskHandle, wait def.Wait) (over bool, err error) {
	if err := w.changeable(); err != nil {
		return false, err
	}
	t := w.tasks.Find(h)
	if t == nil {
		return false, nil
	}
	return w.tasks.Poll(t, &wait)
}
