package ability

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A reload or a load runs no hook or handler for what it does itself. It may take an effect away and give it again, as when
// it restarts the passive ability that holds it. The successor is then not heard of either, so it carries on with what
// handlers and handles had made of the one before. All else follows the new content.

// sway says which of an effect's numbers a handler or a handle has changed since its newest application began.
type sway uint8

const (
	swayedLevel sway = 1 << iota
	swayedStacks
	swayedValues
	swayedEnd
)

// succession is an effect on an entity, which a reload or a load may take and give again.
type succession struct {
	entity def.Entity
	effect *EffectSlot
}

// bequest is what an effect leaves to its successor.
type bequest struct {
	serial uint64
	sway   sway
	level  float64
	// stacks are those of the instance, and lent those that the successor takes the place of.
	stacks, lent int32
	values, data *plain.Table
	// countsEvents gives the unit of the times, which are in microseconds.
	countsEvents                      bool
	elapsed, duration, newestDuration int64
	adjustments                       adjustments
}

func (e *Active) bequest(lent int32) *bequest {
	return &bequest{
		serial:         e.serial,
		sway:           e.sway,
		level:          e.Level,
		stacks:         e.stacks,
		lent:           lent,
		values:         e.Values,
		data:           e.data,
		countsEvents:   e.rules.Clock != 0,
		elapsed:        e.now() - e.start,
		duration:       e.duration(),
		newestDuration: e.newestDuration,
		adjustments:    slices.Clone(e.adjustments),
	}
}

// bequeathLoan is bequeath for a loan that is handed over, if its effect is still there.
func (s *System) bequeathLoan(a *Actor, loan uint64) {
	e, large := a.lent(loan)
	switch {
	case e == nil:
	case e.rules.Def.Stacking == nil:
		s.bequeath(e, e.stacks)
	case large >= 0:
		s.bequeath(e, e.largeLoans[large].stacks)
	default:
		s.bequeath(e, 1)
	}
}

// bequeath keeps what a successor needs of an effect of which a reload or a load takes so many stacks.
func (s *System) bequeath(e *Active, stacks int32) {
	if e.data == nil && e.sway == 0 && !e.rules.hasHooks && len(s.Listeners.Effects) == 0 {
		return
	}
	b := e.bequest(stacks)

	// A gift's successor comes before it goes, and only if its giver has changed what it gives.
	for _, other := range e.target.effects {
		isSuccessor := other.rules.Slot == e.rules.Slot && other.serial > s.Swap.LastSerial && other.data == nil && other.sway == 0
		if isSuccessor && (b.data != nil || b.sway&swayedEnd != 0) {
			other.own().data = b.data
			s.inheritEnd(other, b)
			return
		}
	}
	if s.bequests == nil {
		s.bequests = map[succession][]*bequest{}
	}
	key := succession{entity: e.target.Entity, effect: e.rules.Slot}
	s.bequests[key] = append(s.bequests[key], b)
}

// inherit makes an application silent if a reload or a load makes it, or if it is a loan that takes the place of another.
func (s *System) inherit(slot *EffectSlot, app *Application, loan bool) {
	t := app.Terms
	t.silent = t.silent || s.Restoring()
	key := succession{entity: app.target.Entity, effect: slot}
	waiting := s.bequests[key]
	if !loan || len(waiting) == 0 {
		return
	}
	b := waiting[0]
	s.bequests[key] = waiting[1:]

	t.silent = true
	t.bequest = b
	t.data = b.data
	t.sway = b.sway &^ swayedEnd
	t.adjustments = b.adjustments
	if b.sway&swayedLevel != 0 {
		app.Level = b.level
	}
	if b.sway&swayedStacks != 0 {
		t.Stacks = int(b.lent)
	}
	if b.sway&swayedValues != 0 {
		app.Values = app.Values.With(b.values)
	}
}

// bequest returns what an application inherits, or nil.
func (app *Application) bequest() *bequest {
	if app.Terms == nil {
		return nil
	}
	return app.Terms.bequest
}

// succeed finishes the application of a successor. No script runs, and the caller settles.
func (s *System) succeed(e *Active, b *bequest) {
	s.inheritEnd(e, b)
	if b.serial == e.serial && b.sway&swayedStacks != 0 {
		// It has joined the same instance. The old loan has yet to go, so for now that may be over its limit.
		e.stacks = min(b.stacks+b.lent, mostCounted)
		s.updateModified(e.rules, e.target)
	}
}

// inheritEnd gives an effect the end of the one before, if that was changed and has the same unit.
func (s *System) inheritEnd(e *Active, b *bequest) {
	if b.sway&swayedEnd == 0 || b.countsEvents != (e.rules.Clock != 0) {
		return
	}
	d := e.own()
	d.sway |= swayedEnd
	d.keepsDuration = true
	d.newestDuration = b.newestDuration
	s.restartDuration(e, e.now()-b.elapsed, b.duration)
}
