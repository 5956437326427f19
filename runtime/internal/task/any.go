package task

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// A task that waits for any of several things has a stand-in for each, which waits for just that one. So the subsystems
// find and wake an alternative as they would a task, and know nothing of the others.

// prepareForAny checks every alternative, even if an earlier one is over at once, so that a mistake never goes unseen.
func (s *System) prepareForAny(t *Task, w *Wait) (over bool, err error) {
	if w.Any == nil || len(*w.Any) == 0 {
		return false, &def.Fault{Message: "there is nothing to wait for", Hint: "give one wait or more"}
	}

	var alternatives []*Task
	for i, wait := range *w.Any {
		if int(wait.For) >= len(s.kinds) || s.kinds[wait.For].Holds == nil || wait.HasTimeout {
			return false, fmt.Errorf("alternative %d must wait for an event, a tag, an attribute, input or an arrival, with no timeout", i+1)
		}
		one := &Task{At: t.At, IsCast: t.IsCast, Began: t.Began, Keeper: t.Keeper, parent: t}
		one.Owner = t.Owner
		isOver, err := s.prepare(one, &wait)
		if err != nil {
			return false, err
		}
		if isOver && !over {
			over = true
			t.Woken = one.Woken
			t.Woken.Which = i + 1
		}
		alternatives = append(alternatives, one)
	}
	w.alternatives = &alternatives
	return over, nil
}

func beginAlternatives(t *Task) {
	for _, one := range *t.Wait.alternatives {
		one.Wait.Serial = t.Wait.Serial
		*one.Wait.Among = append(*one.Wait.Among, one)
	}
}

func (s *System) stopAlternatives(t *Task) {
	for _, one := range slices.Backward(*t.Wait.alternatives) {
		s.stopWaiting(one)
	}
}

// IsAlternative reports whether it stands for one alternative of another task's wait.
func (t *Task) IsAlternative() bool { return t.parent != nil }

// Offer tells an alternative that it is about to be woken, so that it counts as over if a later one is woken first.
func (t *Task) Offer(how def.Woken) {
	if !t.IsOffered() {
		t.Woken = how
	}
}

// IsOffered is the Holds of a wait for an event, which leaves no state to look at.
func (t *Task) IsOffered() bool { return t.Woken.Tag != "" }

// HasHeardEarly reports whether the task, or the one that it is an alternative of, may know of a change before its waiters are told.
func (t *Task) HasHeardEarly() bool { return t.heardEarly || t.parent != nil && t.parent.heardEarly }

// Awaiting returns the task, or the first alternative of its wait, if that is of some kind. Otherwise it returns nil.
func (t *Task) Awaiting(kind def.WaitKind) *Task {
	if t.Wait.For == kind {
		return t
	}
	if t.Wait.alternatives == nil {
		return nil
	}
	for _, one := range *t.Wait.alternatives {
		if one.Wait.For == kind {
			return one
		}
	}
	return nil
}

// wakeParent ends a WaitAny for one of its alternatives, or for an earlier one that the same change has ended too.
func (s *System) wakeParent(woken *Task, how def.Woken) {
	for i, one := range *woken.parent.Wait.alternatives {
		if one != woken && !s.kinds[one.Wait.For].Holds(one) {
			continue
		}
		if one != woken {
			how = one.Woken
			woken.parent.heardEarly = true
		}
		how.Which = i + 1
		s.Wake(woken.parent, how)
		return
	}
}
