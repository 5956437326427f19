package ability

import (
	"iter"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
)

// A lasting effect's own hooks are its OnApply, OnStack and OnRemove. OnApply comes after the watchers of its tags, which
// may remove it or add stacks. So it is owed from the start, and runs before either of the others in any case.

// runHook runs one of an effect's hooks, however deep the calls are, so that an OnApply always has its OnRemove. A loop of
// those ends all the same, since past the limit nothing more can be applied.
func (s *System) runHook(e *Active, field string, hook func(*def.Execution) error) {
	r := e.rules
	app := e.application()
	s.beginNaming(e.From)
	author := Author{Actor: app.target, Effect: r}
	s.runAs(author, &r.At, field, func() error { return hook(app.forScript(r.Def.ID, r.Def.Tags, int(e.stacks))) })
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
		s.bequeath(e, e.stacks)
		return
	}
	s.leaving = append(s.leaving, e)
	n := s.owe(notice{target: e.target, rules: e.rules, source: e.From, reason: reason})
	if onRemove := e.rules.Def.OnRemove; onRemove != nil {
		s.runHook(e, "on_remove", func(x *def.Execution) error { return onRemove(x, reason) })
	}
	s.tellHandlers(n)
	s.dropNotice()
	s.leaving = kernel.Without(s.leaving, e)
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
		for _, n := range s.notices {
			underWay = append(underWay, n.source)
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
