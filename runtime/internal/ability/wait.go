package ability

import (
	"cmp"
	"errors"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// defineWaits adds the kinds of wait that the ability system ends. They are woken in message.go, reaction.go and input.go.
func (s *System) defineWaits() {
	s.tasks.Define(def.WaitEvent, task.Kind{Prepare: s.prepareForEvent, Holds: isOffered})
	s.tasks.Define(def.WaitTag, task.Kind{Prepare: s.prepareForTag, Holds: s.tagHolds})
	s.tasks.Define(def.WaitTagRemoved, task.Kind{Prepare: s.prepareForTag, Holds: s.tagHolds})
	s.tasks.Define(def.WaitAttribute, task.Kind{Prepare: s.prepareForAttribute, Holds: s.attributeHasChanged})
	s.tasks.Define(def.WaitPress, task.Kind{Prepare: s.prepareForPress, Holds: neverHolds})
	s.tasks.Define(def.WaitRelease, task.Kind{Prepare: s.prepareForRelease, Holds: s.isReleased})
	s.tasks.Define(def.WaitTarget, task.Kind{Prepare: s.prepareForTarget, Confirm: s.confirmTarget})
}

// watch makes a wait one of the waiters of the entity that it names, or else of its task's owner, and returns that actor.
func (s *System) watch(t *task.Task, w *task.Wait) *Actor {
	a := s.host.Actor(cmp.Or(w.On, t.Owner))
	w.Among = &a.own().waiters
	return a
}

func (s *System) prepareForEvent(t *task.Task, w *task.Wait) (over bool, err error) {
	if w.On == 0 && !t.IsCast {
		w.Among = &s.waitingForAnyone
	} else {
		s.watch(t, w)
	}
	w.Tag, err = s.Declared.Find(w.Name)
	return false, err
}

func (s *System) prepareForTag(t *task.Task, w *task.Wait) (over bool, err error) {
	a := s.watch(t, w)
	w.Tag, err = s.Declared.Find(w.Name)
	if err != nil {
		return false, err
	}
	wanted := w.For == def.WaitTag
	return a.Tags.Has(w.Tag) == wanted, nil
}

func (s *System) prepareForAttribute(t *task.Task, w *task.Wait) (over bool, err error) {
	a := s.watch(t, w)
	at := a.attributeNamed(w.Name)
	if at == nil {
		return false, a.Lacks(w.Name)
	}
	w.Value = at.current
	return false, nil
}

// watched returns the actor that a task's wait watches, or nil if that is gone.
func (s *System) watched(t *task.Task) *Actor { return s.host.Actor(cmp.Or(t.Wait.On, t.Owner)) }

// isOffered is no method expression, since a snapshot would take that for a closure.
func isOffered(t *task.Task) bool { return t.IsOffered() }

// neverHolds is for a press, which always wakes the first alternative that waits for it.
func neverHolds(*task.Task) bool { return false }

func (s *System) tagHolds(t *task.Task) bool {
	a := s.watched(t)
	return a != nil && !a.Dying && a.Tags.Has(t.Wait.Tag) == (t.Wait.For == def.WaitTag)
}

func (s *System) attributeHasChanged(t *task.Task) bool {
	a := s.watched(t)
	if a == nil || a.Dying {
		return false
	}
	at := a.attributeNamed(t.Wait.Name)
	if at == nil || at.current == t.Wait.Value {
		return false
	}
	t.Woken = def.Woken{Value: at.current, Old: t.Wait.Value}
	return true
}

func (s *System) isReleased(t *task.Task) bool {
	if !asCast(t).released {
		return false
	}
	t.Woken = s.wokenByInput(t)
	return true
}

// PrepareForInput is the first step in preparing any wait that the owner's input ends. Only a cast has such input.
func PrepareForInput(t *task.Task, w *task.Wait) error {
	c := asCast(t)
	if c == nil {
		return &def.Fault{Message: "only an ability can wait for input, a target or a placement", Hint: "wait in an ability's activate"}
	}
	w.Among = &c.owner.own().waiters
	return nil
}

func (s *System) prepareForPress(t *task.Task, w *task.Wait) (over bool, err error) {
	return false, PrepareForInput(t, w)
}

func (s *System) prepareForRelease(t *task.Task, w *task.Wait) (over bool, err error) {
	if err := PrepareForInput(t, w); err != nil {
		return false, err
	}
	return s.isReleased(t), nil
}

func (s *System) prepareForTarget(t *task.Task, w *task.Wait) (over bool, err error) {
	if err := PrepareForInput(t, w); err != nil {
		return false, err
	}
	if w.Targeting == nil {
		return false, errors.New("a wait for a target needs its Targeting")
	}
	t.Woken.Target, err = s.host.Target(t.Owner, *w.Targeting)
	return err == nil && !w.Targeting.Confirm, err
}

// confirmTarget ends a wait with what its owner aims at now. A reload may since have made that an error.
func (s *System) confirmTarget(t *task.Task) {
	target, err := s.host.Target(t.Owner, *t.Wait.Targeting)
	if err != nil {
		s.Journal.Report(t.At, "", err)
		s.tasks.Cancel(t)
		return
	}
	s.tasks.Wake(t, def.Woken{Target: target})
}

// wakeAll wakes the tasks that wait on an actor and pass a test, unless their wait began after the serial latest.
func (s *System) wakeAll(a *Actor, latest uint64, how def.Woken, wanted func(*task.Task) bool) {
	if len(a.waiters) > work.Crowd {
		s.Work.Begin(nil) // whoever made the change is not to blame for a crowd, so each of those pays its own way
		defer s.Work.End(0)
	}
	kernel.Each(a.waiters, func(t *task.Task) {
		if t.Wait.Serial != 0 && t.Wait.Serial <= latest && wanted(t) {
			s.tasks.Wake(t, how)
		}
	})
}
