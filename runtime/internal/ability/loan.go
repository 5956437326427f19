package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// borrower keeps the effects that a task holds on its owner, and returns them when the task ends. It is the task's
// Keeper, or for a cast a part of that.
type borrower struct {
	*task.Task
	owner *Actor
	// loans holds the serials of the effects, oldest first. Some may have ended.
	loans []uint64
}

// borrowerOf returns that of a task, or nil if it is no cast and has never held an effect.
func borrowerOf(t *task.Task) *borrower {
	if c, isCast := t.Keeper.(*Cast); isCast {
		return &c.borrower
	}
	b, _ := t.Keeper.(*borrower)
	return b
}

// makeBorrower is borrowerOf, but gives the task one if it has none.
func (s *System) makeBorrower(t *task.Task) *borrower {
	if t.Keeper == nil {
		t.Keeper = &borrower{Task: t, owner: s.host.Actor(t.Owner)}
	}
	return borrowerOf(t)
}

// Hold applies an effect to a task's owner until the task ends.
func (s *System) Hold(t *task.Task, slot *EffectSlot, app *Application) (serial uint64, refusal string, err error) {
	s.Descend()
	defer s.Leave()
	b := s.makeBorrower(t)
	serial, refusal, err = s.apply(b.owner, slot, app, true)
	switch {
	case serial == 0 || slot.Current.Duration == nil: // there is nothing to return
	case t.Ended(): // the effect set off a script that ended it
		s.Return(b.owner, app.loanOr(serial))
	default:
		b.add(app.loanOr(serial))
	}
	return serial, refusal, err
}

// add notes a loan. A task that holds one short effect after another must not grow, so those that have ended go
// whenever the list is full.
func (b *borrower) add(serial uint64) {
	if len(b.loans) == cap(b.loans) {
		b.loans = slices.DeleteFunc(b.loans, func(loan uint64) bool {
			e, _ := b.owner.lent(loan)
			return e == nil
		})
	}
	b.loans = append(b.loans, serial)
}

// TaskEnded returns the loans, newest first, or hands them over.
func (b *borrower) TaskEnded(bool) {
	s := b.owner.system
	if b.HandsOver {
		s.handovers = append(s.handovers, handover{actor: b.owner, loans: slices.Clone(b.loans)})
		for _, loan := range b.loans {
			s.bequeathLoan(b.owner, loan)
		}
		return
	}
	s.returnLoans(b.owner, b.loans)
}

func (s *System) returnLoans(a *Actor, loans []uint64) {
	for _, serial := range slices.Backward(loans) {
		s.Return(a, serial)
	}
}
