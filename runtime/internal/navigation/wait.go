package navigation

import (
	"cmp"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// unreachable is what waiters hear of a journey that has no way, though it stays under way.
const unreachable Outcome = "unreachable"

// listener is one wait of a task. The task may have gone on to another by the time that it is told.
type listener struct {
	task   *task.Task
	serial uint64
}

func (j *journey) listeners() (all []listener) {
	for _, t := range j.waiters {
		all = append(all, listener{task: t, serial: t.Wait.Serial})
	}
	return all
}

// tell ends some waits for arrival, in the order in which they began.
func (s *System) tell(listeners []listener, how Outcome) {
	for _, l := range listeners {
		if l.task.Wait.Serial == l.serial {
			s.tasks.Wake(l.task, how.woken())
		}
	}
}

func (o Outcome) woken() def.Woken {
	if o == arrived {
		return def.Woken{}
	}
	return def.Woken{Missed: string(o)}
}

// verdict returns what a wait for a journey ends with now, or underWay if it must wait.
func (j *journey) verdict() Outcome {
	switch {
	case j == nil:
		return cancelled
	case j.cause != navmesh.Found && j.queued == notQueued:
		return unreachable
	}
	return j.outcome
}

func (s *System) prepareWait(t *task.Task, w *task.Wait) (over bool, err error) {
	if w.On == 0 && !t.IsCast {
		return false, &def.Fault{
			Message: "this task is no ability's, so it has no owner to wait for",
			Hint:    "name the entity that walks, as in wait.arrival({ entity = pawn })",
		}
	}
	w.On = s.host.BodyInSpace(cmp.Or(w.On, t.Owner)).Entity
	j := s.journeys.Get(w.On)
	if verdict := j.verdict(); verdict != underWay {
		t.Woken = verdict.woken()
		return true, nil
	}
	w.Among = &j.waiters
	return false, nil
}

func (s *System) holds(t *task.Task) bool {
	verdict := destroyed
	if s.Exists(t.Wait.On) {
		verdict = s.journeys.Get(t.Wait.On).verdict()
	}
	if verdict != underWay {
		t.Woken = verdict.woken()
	}
	return verdict != underWay
}
