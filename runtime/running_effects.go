package runtime

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// These read and change one application while it lasts. Each change reports whether the effect was still there, and takes
// who makes it, which may be nil, for [def.EffectDetails.Adjustments].

// EffectDetails tells more of an application than Effect does, and for longer: until its OnRemove is over. It also tells
// of an instant one, in the Applied handlers.
func (w *World) EffectDetails(h def.EffectHandle) (def.EffectDetails, bool) {
	return w.abilities.Details(h)
}

// EffectData returns the live table that belongs to an application, or nil once its OnRemove is over. It is empty at first,
// outlasts reloads, and is saved.
func (w *World) EffectData(h def.EffectHandle) *plain.Table { return w.abilities.Data(h) }

// changeableActor returns the actor behind a handle, which is nil if that is gone or there is an error. The error is that
// of changing the world now, or else the one given.
func (w *World) changeableActor(h def.Entity, invalid error) (*ability.Actor, error) {
	if err := cmp.Or(w.changeable(), invalid); err != nil {
		return nil, err
	}
	return host{w}.Actor(h), nil
}

// SetEffectRemaining moves the end of an application, and leaves the rhythm of its period alone. Zero or less expires it at
// once, and infinity makes it last until it is removed. The end outlasts reloads and loads.
func (w *World) SetEffectRemaining(h def.EffectHandle, seconds float64, by *def.Origin) (bool, error) {
	a, err := w.changeableActor(h.Target, ability.CheckLength("the time", seconds))
	if a == nil {
		return false, err
	}
	return w.abilities.SetRemaining(a, h.Serial, seconds, by), nil
}

// SetEffectStacks sets the stacks of an application, up to its limit. Zero removes it. Its magnitudes are worked out again,
// but nothing executes and no clock restarts.
func (w *World) SetEffectStacks(h def.EffectHandle, stacks int, by *def.Origin) (bool, error) {
	a, err := w.changeableActor(h.Target, valid.NotNegative("the stacks", float64(stacks)))
	if a == nil {
		return false, err
	}
	return w.abilities.SetStacks(a, h.Serial, stacks, by)
}

// SetEffectLevel is like SetEffectStacks, for the level.
func (w *World) SetEffectLevel(h def.EffectHandle, level float64, by *def.Origin) (bool, error) {
	a, err := w.changeableActor(h.Target, valid.Finite("a level", level))
	if a == nil {
		return false, err
	}
	return w.abilities.SetLevel(a, h.Serial, level, by)
}

// SetEffectValue is like SetEffectStacks, for one of the caller's values.
func (w *World) SetEffectValue(h def.EffectHandle, name string, value float64, by *def.Origin) (bool, error) {
	a, err := w.changeableActor(h.Target, valid.Finite("a value", value))
	if a == nil {
		return false, err
	}
	return w.abilities.SetValue(a, h.Serial, name, value, by)
}
