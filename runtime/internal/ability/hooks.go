package ability

import (
	"iter"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A lasting effect's own hooks are its OnApply, OnStack and OnRemove. OnApply comes after the watchers of its tags, which
// may remove it or add stacks. So it is owed from the start, and runs before either of the others in any case.
//
// A reload or a load runs no hook or handler for what it does itself. It may take an effect away and give it again, as when
// it restarts the passive ability that holds it. The successor then has the data of the one before, and is not heard of either.

// runHook runs one of an effect's hooks, however deep the calls are, so that an OnApply always has its OnRemove. A loop of
// those ends all the same, since past the limit nothing more can be applied.
func (s *System) runHook(e *Active, field string, hook func(*def.Execution) error) {
	r := e.rules
	app := e.application()
	s.beginNaming(e.From)
	s.Run(&r.At, field, func() error { return hook(app.forScript(r.Def.ID, r.Def.Tags, int(e.stacks))) })
	s.endNaming()
}

// runOwedOnApply runs an effect's OnApply, unless that has begun already.
func (s *System) runOwedOnApply(e *Active) {
	if e.owesOnApply {
		e.owesOnApply = false
		s.runHook(e, "on_apply", e.rules.Def.OnApply)
	}
}

// tellStacked follows a change of an effect's stacks.
func (s *System) tellStacked(e *Active) {
	if !e.rules.hasHooks || s.Restoring() {
		return
	}
	s.runOwedOnApply(e)
	if e.removed || e.rules.Def.OnStack == nil {
		return
	}

	// It may take a stack, and so set itself off again, millions of times.
	if err := s.Enter(); err != nil {
		s.Journal.Report(&e.rules.At, "on_stack", err)
		return
	}
	s.runHook(e, "on_stack", e.rules.Def.OnStack)
	s.Leave()
}

// tellRemoved runs the OnRemove of an effect that has gone, and then the handlers of features.
func (s *System) tellRemoved(e *Active, reason string) {
	if s.Restoring() {
		s.bequeath(e)
		return
	}

	s.leaving = append(s.leaving, e)
	if onRemove := e.rules.Def.OnRemove; onRemove != nil {
		s.runHook(e, "on_remove", func(x *def.Execution) error { return onRemove(x, reason) })
	}
	a := e.target
	for _, h := range s.Listeners.Effects {
		if h.Def.Removed != nil && !a.Gone && h.hears(a, &e.rules.Identity) {
			s.Run(&h.At, "handlers.removed", func() error { return h.Def.Removed(a.Entity, e.rules.Slot.ID, reason) })
		}
	}
	s.leaving = kernel.Without(s.leaving, e)
}

// succession is an effect on an entity, which a reload or a load may take and give again.
type succession struct {
	entity def.Entity
	effect *EffectSlot
}

// bequeath keeps the data of an effect that a reload or a load takes, which may be nil, for its successor.
func (s *System) bequeath(e *Active) {
	if e.data == nil && !e.rules.hasHooks && len(s.Listeners.Effects) == 0 {
		return
	}
	// A gift's successor comes before it goes.
	for _, other := range e.target.effects {
		if other.rules.Slot == e.rules.Slot && other.serial > s.Swap.LastSerial && other.data == nil && e.data != nil {
			other.own().data = e.data
			return
		}
	}

	if s.bequests == nil {
		s.bequests = map[succession][]*plain.Table{}
	}
	key := succession{entity: e.target.Entity, effect: e.rules.Slot}
	s.bequests[key] = append(s.bequests[key], e.data)
}

// inherit makes an application silent if a reload or a load makes it, or if it is a loan that takes the place of another.
func (s *System) inherit(slot *EffectSlot, app *Application, loan bool) {
	key := succession{entity: app.target.Entity, effect: slot}
	if waiting := s.bequests[key]; loan && len(waiting) > 0 {
		app.Terms.data = waiting[0]
		app.Terms.silent = true
		s.bequests[key] = waiting[1:]
	}
	if s.Restoring() {
		app.Terms.silent = true
	}
}

// beginNaming notes the source of an effect whose scripts are about to run, until endNaming.
func (s *System) beginNaming(source def.Entity) { s.naming = append(s.naming, source) }
func (s *System) endNaming()                    { s.naming = s.naming[:len(s.naming)-1] }

// Sources yields the source of each effect that is under way or lasts, with repeats. Those under way come first.
func (s *System) Sources() iter.Seq[def.Entity] {
	return func(yield func(def.Entity) bool) {
		underWay := slices.Clone(s.naming)
		for _, x := range s.executions {
			underWay = append(underWay, x.source)
		}
		for _, e := range s.leaving {
			underWay = append(underWay, e.From)
		}
		for _, source := range underWay {
			if !yield(source) {
				return
			}
		}

		for _, a := range s.host.Actors() {
			for _, e := range a.effects {
				if !yield(e.From) {
					return
				}
			}
		}
	}
}
