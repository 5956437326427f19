package runtime

import (
	"cmp"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/valid"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Attribute returns the current and base value of one of an entity's attributes.
func (w *World) Attribute(h def.Entity, name string) (current, base float64, err error) {
	e, err := w.entities.Find(h)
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
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	return e.AttributeNames(), nil
}

// SetBase sets the base of an attribute, within its bounds.
func (w *World) SetBase(h def.Entity, name string, value float64) error {
	e, err := w.mutable(h)
	if err != nil {
		return err
	}
	if !geom.IsFinite(value) { // asked first, so that the words are put together only for a fault
		return valid.Finite("the base of "+name, value)
	}
	return w.abilities.SetBase(&e.Actor, name, value)
}

// Explain lists an attribute's base and each lasting modifier of it.
func (w *World) Explain(h def.Entity, name string) (def.Explanation, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return def.Explanation{}, err
	}
	return w.abilities.Explain(&e.Actor, name)
}

// Apply applies an effect. A refusal is "immune", "requires", "chance", "overflow", "script" from an
// [def.OnEffect], "duration" for one of zero or less, or, while the target is being destroyed, "destroyed".
// The world keeps the application's tables.
func (w *World) Apply(h def.Entity, effect string, how def.Application) (handle def.EffectHandle, refusal string, err error) {
	// Hardly anything is called more often, so the usual case makes no call that is not needed.
	e := w.entities.Get(h)
	slot := w.tables.Effects.Lookup(effect)
	if e == nil || slot == nil || slot.Current == nil || w.Cosmetic() {
		e, slot, err = w.findForApply(h, effect)
	}
	if err == nil && how.Level != nil {
		err = valid.Finite("a level", *how.Level)
	}
	if err == nil && hasTerms(&how) {
		err = checkTerms(slot, &how)
	}
	if err != nil {
		return handle, "", err
	}
	var app ability.Application
	readApplication(&app, &how)
	serial, refusal, err := w.abilities.Apply(&e.Actor, slot, &app)
	return def.EffectHandle{Target: h, Serial: serial}, refusal, err
}

func (w *World) findForApply(h def.Entity, effect string) (*entity.Entity, *ability.EffectSlot, error) {
	e, gone := w.mutable(h)
	slot, unknown := w.tables.Effects.Find(effect)
	return e, slot, cmp.Or(gone, unknown)
}

// readApplication fills in the ability system's form of a caller's application.
func readApplication(app *ability.Application, how *def.Application) {
	app.From = how.Source
	app.Level = ability.Level(how.Level)
	app.Values = how.Values
	app.Payload = how.Payload
	app.By = how.By
	if how.Item.Item != "" {
		app.Item = new(how.Item)
	}
	if hasTerms(how) {
		app.Terms = &ability.Terms{Duration: how.Duration, Stacks: how.Stacks}
	}
}

func hasTerms(how *def.Application) bool { return how.Duration != nil || how.Stacks != 0 }

// checkTerms returns the fault in the duration or the stacks that a caller gives, or nil.
func checkTerms(slot *ability.EffectSlot, how *def.Application) error {
	switch {
	case how.Stacks < 0:
		return fmt.Errorf("cannot apply %d stacks", how.Stacks)
	case how.Duration == nil:
		return nil
	case slot.Current.Duration == nil:
		return &def.Fault{
			Message: slot.ID + " is instant, so it cannot be given a duration",
			Hint:    "give its definition a duration, which a caller's then replaces",
		}
	}
	return ability.CheckLength("a duration", *how.Duration)
}

// Effect describes an application while it lasts.
func (w *World) Effect(h def.EffectHandle) (def.ActiveEffect, bool) {
	if e := w.entities.Get(h.Target); e != nil {
		return e.Effect(h.Serial)
	}
	return def.ActiveEffect{}, false
}

// Effects describes an entity's lasting effects, oldest first.
func (w *World) Effects(h def.Entity) ([]def.ActiveEffect, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return nil, err
	}
	return e.Effects(), nil
}

// FindEffects returns the handles of those of an entity's lasting effects that pass a filter, oldest first.
func (w *World) FindEffects(h def.Entity, filter def.EffectFilter) ([]def.EffectHandle, error) {
	e, err := w.entities.Find(h)
	var slot *ability.EffectSlot
	if err == nil && filter.Effect != "" {
		slot, err = w.tables.Effects.FindKnown(filter.Effect)
	}
	if err != nil {
		return nil, err
	}
	return e.Matching(slot, filter.Tags, filter.Source), nil
}

// Stacks returns the stacks of an effect over all its instances on an entity.
func (w *World) Stacks(h def.Entity, effect string) (int, error) {
	e, err := w.entities.Find(h)
	if err != nil {
		return 0, err
	}
	slot, err := w.tables.Effects.FindKnown(effect)
	if err != nil {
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
	e := w.entities.Get(h.Target)
	if e == nil {
		return false, nil
	}
	return w.abilities.RemoveStacks(&e.Actor, h.Serial, stacks), nil
}

// RemoveEffects removes the effects whose tags and granted tags meet a query, and returns how many.
func (w *World) RemoveEffects(h def.Entity, q *tag.Query) (int, error) {
	e, err := w.mutable(h)
	if err != nil {
		return 0, err
	}
	return w.abilities.RemoveMatching(&e.Actor, q), nil
}
