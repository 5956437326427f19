package ability

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// Task is a body that can wait: a cast, or a task that a feature runs by itself.
type Task struct {
	def.Task
	system *System
	index  uint32 // in System.tasks
	owner  *Actor
	body   def.Body
	at     *def.Origin
	serial uint64
	began  int64
	loans  []uint64
	wait   wait
	timer  clock.Timer

	grant         *Grant // nil unless it is a cast, like rules
	rules         *Rules
	releaseCamera func()

	committed, released bool
	running, ended      bool
	// lingers keeps its tags and loans past its end, until Relieve: see [leftover].
	lingers bool
	// root is set for a lasting task: one that a reload of its feature ends, because its starter starts again.
	// It is the serial of that starter.
	root uint64
}

// lineage is what makes the tasks that a feature starts lasting.
type lineage struct {
	feature string
	root    uint64
	depth   int // a listener or an on_add that the code sets off runs deeper, and its tasks are its own
}

const handleBits = 24

func (s *System) newTask(owner *Actor, body def.Body, at *def.Origin) *Task {
	t := s.idleTasks.take()
	index := t.index
	if t.system == nil {
		index = uint32(len(s.tasks))
		s.tasks = append(s.tasks, t)
	}
	*t = Task{system: s, index: index, owner: owner, body: body, at: at, serial: s.Serial(), began: s.Clock.Now, loans: t.loans[:0]}
	t.Handle, t.Owner, t.Level = def.TaskHandle(t.serial<<handleBits|uint64(index)), owner.Entity, 1
	return t
}

// Task returns the task of a handle, or nil if it has ended.
func (s *System) Task(h def.TaskHandle) *Task {
	if i := int(h % (1 << handleBits)); i < len(s.tasks) && s.tasks[i].Handle == h && !s.tasks[i].ended {
		return s.tasks[i]
	}
	return nil
}

// Tasks returns the tasks that have not ended, oldest first.
func (s *System) Tasks() []*Task {
	live := slices.DeleteFunc(slices.Clone(s.tasks), func(t *Task) bool { return t.ended })
	slices.SortFunc(live, func(a, b *Task) int { return cmp.Compare(a.serial, b.serial) })
	return live
}

// Run starts a task that is no cast, up to its first wait. It is lasting if asked to be, or if a
// lasting body of the same feature starts it.
func (s *System) Run(owner *Actor, body def.Body, at *def.Origin, lasting, restarted bool) (def.TaskHandle, error) {
	if err := s.Enter(); err != nil {
		return 0, err
	}
	defer s.Leave()
	t := s.newTask(owner, body, at)
	if t.Restarted = restarted; lasting {
		t.root = t.serial
	} else if s.lasting.feature == featureOf(at) && s.lasting.depth == s.depth-1 {
		t.root = s.lasting.root
	}
	s.resume(t)
	return t.Handle, nil
}

// Lastingly calls work, and makes the tasks that it starts for a feature lasting. It returns their root.
func (s *System) Lastingly(feature string, work func()) (root uint64) {
	outer, root := s.lasting, s.Serial()
	s.lasting = lineage{feature, root, s.depth}
	work()
	s.lasting = outer
	return root
}

// maxWaitsAtOnce stops a body that loops over waits that are already over.
const maxWaitsAtOnce = 10_000

// resume runs a body until it waits for something that has yet to happen, or ends.
func (s *System) resume(t *Task) {
	field := ""
	if t.rules != nil {
		field = "activate"
	}
	for range maxWaitsAtOnce {
		if t.ended || t.body == nil {
			s.end(t, false)
			return
		}
		next, err := s.step(t)
		over := false
		if t.ended {
			s.retire(t)
		} else if err == nil && next.For != 0 {
			over, err = s.begin(t, &next)
		}
		if err != nil {
			s.Journal.Report(t.at, field, err)
		}
		if err != nil || next.For == 0 {
			s.end(t, err != nil)
		}
		if !over {
			return
		}
		t.Waits++
	}
	s.Journal.Report(t.at, field, &def.Fault{
		Message: fmt.Sprintf("%d waits in a row were over at once", maxWaitsAtOnce), Hint: "let time pass in the loop",
	})
	s.end(t, true)
}

func (s *System) step(t *Task) (def.Wait, error) {
	outer := s.lasting
	t.running, s.lasting = true, lineage{featureOf(t.at), t.root, s.depth}
	next, err := t.body(&t.Task)
	t.running, s.lasting = false, outer
	return next, err
}

// End ends a task as cancelled, whether or not its ability is cancellable.
func (s *System) End(t *Task) { s.end(t, true) }

// end ends a task once. A body that is running goes on to its next wait, and is dropped there.
func (s *System) end(t *Task, cancelled bool) {
	if t.ended {
		return
	}
	s.Descend()
	t.ended = true
	s.stopWaiting(t)
	if t.rules != nil {
		s.endCast(t, cancelled)
	} else {
		s.returnLoans(t)
	}
	if !t.running {
		s.retire(t)
	}
	s.Leave()
}

func (s *System) retire(t *Task) {
	if data, ok := t.Data.(interface{ Close() }); ok {
		data.Close()
	}
	t.Data, t.Payload, t.Woken, t.body = nil, nil, def.Woken{}, nil
	s.idleTasks.retire(t)
}

// Hold applies an effect to a task's owner until the task ends.
func (s *System) Hold(t *Task, slot *EffectSlot, app *Application) (uint64, string, error) {
	s.Descend()
	defer s.Leave()
	serial, refusal, err := s.Lend(t.owner, slot, app)
	switch {
	case serial == 0 || slot.Current.Duration == nil:
	case t.ended:
		s.Return(t.owner, serial)
	default:
		if len(t.loans) == cap(t.loans) {
			t.loans = slices.DeleteFunc(t.loans, func(loan uint64) bool { return t.owner.effect(loan) == nil })
		}
		t.loans = append(t.loans, serial)
	}
	return serial, refusal, err
}

func (s *System) returnLoans(t *Task) {
	if t.lingers {
		s.leftovers = append(s.leftovers, leftover{actor: t.owner, loans: slices.Clone(t.loans)})
		return
	}
	for _, serial := range slices.Backward(t.loans) {
		s.Return(t.owner, serial)
	}
}
