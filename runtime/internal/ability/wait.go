package ability

import (
	"errors"
	"fmt"
	"math"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// wait is what a task is waiting for. Its serial is zero while it is not waiting.
type wait struct {
	def.Wait
	serial uint64
	tag    tag.ID
	on     *Actor // nil for time, and for an event on any entity
}

// Poll checks a wait without beginning it. If it would be over at once, the task's Woken says how.
func (s *System) Poll(t *Task, w *def.Wait) (over bool, err error) {
	_, over, err = s.prepare(t, w)
	return over, err
}

func (s *System) prepare(t *Task, w *def.Wait) (ready wait, over bool, err error) {
	if math.IsNaN(w.Seconds) || w.Seconds < 0 {
		return ready, false, &def.Fault{Message: fmt.Sprintf("cannot wait for %v seconds", w.Seconds), Hint: "give zero or more"}
	}
	ready, t.Woken = wait{Wait: *w, on: t.owner}, def.Woken{}
	if w.On != 0 {
		if ready.on = s.Host.Actor(w.On); ready.on == nil {
			t.Woken.Missed = "destroyed"
			return ready, true, nil
		}
	}
	switch w.For {
	case def.WaitEvent:
		ready.tag, err = s.Declared.Find(w.Name)
		if w.On == 0 && t.rules == nil {
			ready.on = nil
		}
	case def.WaitTag, def.WaitTagRemoved:
		ready.tag, err = s.Declared.Find(w.Name)
		over = err == nil && ready.on.Tags.Has(ready.tag) == (w.For == def.WaitTag)
	case def.WaitAttribute:
		if ready.on.named(w.Name) == nil {
			err = ready.on.Lacks(w.Name)
		}
	case def.WaitRelease, def.WaitPress, def.WaitTarget, def.WaitPlacement:
		ready.on = t.owner
		over, err = s.prepareForInput(t, w)
	case def.WaitTime, def.WaitForever:
		ready.on = nil
	default:
		err = fmt.Errorf("unknown kind of wait %d", w.For)
	}
	return ready, over, err
}

func (s *System) prepareForInput(t *Task, w *def.Wait) (over bool, err error) {
	switch {
	case t.rules == nil:
		return false, &def.Fault{Message: "only an ability can wait for input, a target or a placement", Hint: "wait in an ability's activate"}
	case w.For == def.WaitRelease && t.released:
		t.Woken.Value = clock.Seconds(s.Clock.Now - t.began)
		return true, nil
	case w.For == def.WaitPlacement:
		return false, s.Host.PreparePlacement(new(*w))
	case w.For != def.WaitTarget:
		return false, nil
	case w.Targeting == nil:
		return false, errors.New("a wait for a target needs its Targeting")
	}
	t.Woken.Target, err = s.Host.Target(t.owner, w.Targeting)
	return err == nil && !w.Targeting.Confirm, err
}

func (s *System) begin(t *Task, w *def.Wait) (over bool, err error) {
	ready, over, err := s.prepare(t, w)
	if over || err != nil {
		return over, err
	}
	t.wait = ready
	t.wait.serial = s.Serial()
	if ready.on != nil {
		ready.on.own().waiters = append(ready.on.waiters, t)
	} else if w.For == def.WaitEvent {
		s.roaming = append(s.roaming, t)
	}
	if (w.For == def.WaitTime || w.HasTimeout) && !math.IsInf(w.Seconds, 1) {
		s.Timers.Set(&t.timer, t, clock.Wait, s.Clock.Now+max(1, clock.Micros(w.Seconds)))
	}
	if w.For == def.WaitPlacement {
		s.Host.BeginPlacement(t, &t.wait.Wait)
	}
	return false, nil
}

// WaitSerial tells a task's waits apart. It is zero while the task is not waiting.
func (t *Task) WaitSerial() uint64 { return t.wait.serial }

// Abandon ends a task's wait as cancelled.
func (s *System) Abandon(t *Task) { s.wake(t, def.Woken{Missed: "cancelled"}) }

func (s *System) stopWaiting(t *Task) {
	if t.wait.serial == 0 {
		return
	}
	s.Timers.Stop(&t.timer)
	if on := t.wait.on; on != nil {
		on.waiters = without(on.waiters, t)
	} else if t.wait.For == def.WaitEvent {
		s.roaming = without(s.roaming, t)
	}
	t.wait = wait{}
}

// Fire ends a wait for time, or times another wait out.
func (t *Task) Fire(clock.Kind) {
	var how def.Woken
	if t.wait.For != def.WaitTime {
		how.Missed = "timeout"
	}
	t.system.wake(t, how)
}

func (s *System) wake(t *Task, how def.Woken) {
	s.stopWaiting(t)
	if err := s.Enter(); err != nil {
		s.Journal.Report(t.at, "", err)
		s.end(t, true)
		return
	}
	t.Woken = how
	t.Waits++
	s.resume(t)
	s.Leave()
}

// wakeAll wakes the tasks that wait on an actor and pass a test, unless their wait began after the
// serial latest.
func (s *System) wakeAll(a *Actor, latest uint64, how def.Woken, wanted func(*Task) bool) {
	if len(a.waiters) > work.Crowd {
		s.Work.Begin(nil) // as for an event
		defer s.Work.End(0)
	}
	each(a.waiters, func(t *Task) {
		if t.wait.serial != 0 && t.wait.serial <= latest && wanted(t) {
			s.wake(t, how)
		}
	})
}
