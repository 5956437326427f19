package runtime

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Attribute returns the current and base value of one of an entity's attributes.
func (w *World) Attribute(h def.Entity, name string) (current, base float64, err error) {
	e, err := w.find(h)
	if err != nil {
		return 0, 0, err
	}
	base, current, ok := e.ValuesOf(w.tables.Attributes.Lookup(name))
	if !ok {
		return 0, 0, e.Lacks(name)
	}
	return current, base, nil
}

// Attributes returns the names of an entity's attributes, sorted.
func (w *World) Attributes(h def.Entity) ([]string, error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	return e.AttributeNames(), nil
}

// SetBase sets the base of an attribute, within its bounds.
func (w *World) SetBase(h def.Entity, name string, value float64) error {
	e, err := w.mutable(h)
	if err == nil && !geom.IsFinite(value) {
		err = finite("the base of "+name, value)
	}
	if err != nil {
		return err
	}
	return w.abilities.SetBase(&e.Actor, name, value)
}

// Explain lists an attribute's base and each lasting modifier of it.
func (w *World) Explain(h def.Entity, name string) (def.Explanation, error) {
	e, err := w.find(h)
	if err != nil {
		return def.Explanation{}, err
	}
	return w.abilities.Explain(&e.Actor, name)
}

// Apply applies an effect. A refusal is "immune", "requires", "chance", "overflow" or, while the target
// is being destroyed, "destroyed". The world keeps the application's tables.
func (w *World) Apply(h def.Entity, effect string, how def.Application) (handle def.EffectHandle, refusal string, err error) {
	e, slot := w.entities.get(h), w.tables.Effects.Lookup(effect)
	if e == nil || slot == nil || slot.Current == nil || w.cues.Cosmetic() {
		if e, err = w.mutable(h); err == nil {
			slot, err = w.tables.Effects.Find(effect)
		}
		if err != nil {
			return handle, "", err
		}
	}
	if how.Level != nil && !geom.IsFinite(*how.Level) {
		return handle, "", finite("a level", *how.Level)
	}
	if serial := w.abilities.ApplyPlain(&e.Actor, slot.Current, how.Source); serial != 0 {
		return def.EffectHandle{Target: h, Serial: serial}, "", nil
	}
	var app ability.Application
	fill(&app, &how)
	serial, refusal, err := w.abilities.Apply(&e.Actor, slot, &app)
	return def.EffectHandle{Target: h, Serial: serial}, refusal, err
}

func fill(app *ability.Application, how *def.Application) {
	app.From, app.Level, app.Values, app.Payload, app.By = how.Source, ability.Level(how.Level), how.Values, how.Payload, how.By
	if how.Item.Item != "" {
		app.Item = new(how.Item)
	}
}

// Effect describes an application while it lasts.
func (w *World) Effect(h def.EffectHandle) (def.ActiveEffect, bool) {
	if e := w.entities.get(h.Target); e != nil {
		return e.Effect(h.Serial)
	}
	return def.ActiveEffect{}, false
}

// Effects describes an entity's lasting effects, oldest first.
func (w *World) Effects(h def.Entity) ([]def.ActiveEffect, error) {
	e, err := w.find(h)
	if err != nil {
		return nil, err
	}
	return e.Effects(), nil
}

// Stacks returns the stacks of an effect over all its instances on an entity.
func (w *World) Stacks(h def.Entity, effect string) (int, error) {
	e, err := w.find(h)
	slot, unknown := w.tables.Effects.FindKnown(effect)
	if err = cmp.Or(err, unknown); err != nil {
		return 0, err
	}
	return e.Stacks(slot), nil
}

// RemoveEffect takes stacks from an application, or all of them if stacks is zero. It reports whether
// the effect was still there.
func (w *World) RemoveEffect(h def.EffectHandle, stacks int) (bool, error) {
	if err := w.changeable(); err != nil {
		return false, err
	}
	if stacks < 0 {
		return false, fmt.Errorf("cannot remove %d stacks", stacks)
	}
	e := w.entities.get(h.Target)
	return e != nil && w.abilities.RemoveStacks(&e.Actor, h.Serial, stacks), nil
}

// RemoveEffects removes the effects whose tags and granted tags meet a query, and returns how many.
func (w *World) RemoveEffects(h def.Entity, q *tag.Query) (int, error) {
	e, err := w.mutable(h)
	if err != nil {
		return 0, err
	}
	return w.abilities.RemoveMatching(&e.Actor, q), nil
}
