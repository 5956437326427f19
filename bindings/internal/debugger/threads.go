package debugger

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/sandbox"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// MainThread is the ID of whatever is running. Each task that waits is a thread of its own.
const MainThread = 1

// Thread is the running code, or a task that waits.
type Thread struct {
	ID   int
	Name string
	task *sandbox.Task
}

// threadIDs keeps the ID of a task from one stop to the next, so that the editor keeps it open.
type threadIDs struct {
	game   int
	byTask map[def.TaskHandle]int
	last   int
}

// Threads returns the main thread, and then the tasks that wait, oldest first.
func (s *Stop) Threads() []Thread {
	main := Thread{ID: MainThread, Name: "running"}
	for _, c := range s.track.calls {
		if c.task != nil {
			main.Name = "running " + describeTask(c.state, c.task)
		}
	}
	if _, _, task := sandbox.Whereabouts(s.point.failed); task != nil {
		main.Name = "running " + describeTask(s.point.failed[0].State(), task)
	}
	if w := s.track.host.World; w != nil {
		main.Name += fmt.Sprintf(", at tick %d", w.Tick())
	}
	if s.track.isPast() {
		main.Name += ", in the past"
	}
	return append([]Thread{main}, s.waiting()...)
}

func (s *Stop) waiting() []Thread {
	if s.tasks != nil {
		return s.tasks
	}
	states := maps.Clone(s.track.states)
	for _, script := range s.track.scripts() {
		states[script.State] = true
	}
	for state := range states {
		for _, task := range state.Waiting() {
			s.tasks = append(s.tasks, Thread{Name: describeTask(state, task) + placeOfWait(task), task: task})
		}
	}
	handleOf := func(t Thread) def.TaskHandle { return api.TaskOf(t.task).Handle }
	slices.SortFunc(s.tasks, func(a, b Thread) int { return cmp.Compare(handleOf(a), handleOf(b)) })

	ids := &s.track.debugger.threads
	known := ids.byTask
	if ids.game != s.track.game {
		known = nil
	}
	ids.game = s.track.game
	ids.byTask = map[def.TaskHandle]int{}
	for i, t := range s.tasks {
		id := known[handleOf(t)]
		if id == 0 {
			ids.last++
			id = MainThread + ids.last
		}
		s.tasks[i].ID = id
		ids.byTask[handleOf(t)] = id
	}
	return s.tasks
}

// scripts returns those of the active features.
func (t *Track) scripts() []*api.Script {
	if session := t.session(); session != nil {
		return session.Scripts()
	}
	return nil
}

// describeTask is as in "hero:dash of entity 3 (Ada)", or for one that is no cast "a task of arena on entity 1 (Game)".
func describeTask(state *sandbox.State, task *sandbox.Task) string {
	script := state.Host.(*api.Script)
	t := api.TaskOf(task)
	owner := script.Preview(script.Host.Bridge.Entity(t.Owner), previewWidth)
	if t.Ability != "" {
		return t.Ability + " of " + owner
	}
	return "a task of " + script.Feature + " on " + owner
}

// placeOfWait tells apart the tasks that are no casts, which have the same owner.
func placeOfWait(task *sandbox.Task) string {
	calls := task.Activations()
	if api.TaskOf(task).Ability != "" || len(calls) == 0 {
		return ""
	}
	return fmt.Sprintf(", at %s:%d", filepath.Base(calls[0].Function().SourceName), calls[0].Line())
}

// taskOf returns nil for the main thread.
func (s *Stop) taskOf(thread int) (*sandbox.Task, error) {
	if thread == MainThread {
		return nil, nil
	}
	for _, t := range s.waiting() {
		if t.ID == thread {
			return t.task, nil
		}
	}
	return nil, fmt.Errorf("there is no thread %d at this stop; ask for the threads again", thread)
}
