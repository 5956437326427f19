package task

import (
	"cmp"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// Save lists the tasks, oldest first. Their code cannot be stored. Their keepers add what they hold.
func (s *System) Save(w *saved.Writer) {
	for _, t := range s.All() {
		is := saved.Task{Owner: w.Entity(t.Owner), Level: t.Level, HasStarter: t.Starter != 0}
		if t.IsCast {
			w.Subject = func() string { return "the payload of " + t.Ability }
			is.Payload = w.Table(t.Payload)
			is.Event = t.Event
			is.Data = w.Table(t.savedData())
		} else {
			is.Feature = t.Feature()
			is.Where = t.Where()
		}
		w.Tasks = append(w.Tasks, is)
	}
}

// savedData returns what a body wants kept for its OnEnd, or nil.
func (t *Task) savedData() *plain.Table {
	if data, ok := t.Data.(interface{ Save() *plain.Table }); ok {
		return data.Save()
	}
	return nil
}

// Where names the line that started a task, alike on every machine. It is empty for a cast or a run action.
func (t *Task) Where() string {
	if t.IsCast || t.Starter == t.serial {
		return ""
	}
	at := t.system.Journal.Place(t.At)
	at.File = at.File[strings.LastIndexAny(at.File, `/\`)+1:]
	return cmp.Or(at.String(), "the host")
}

// Load puts the tasks back without their code, so that they can end as any other does: see [System.CancelInterrupted].
func (s *System) Load(r *saved.Reader) {
	for _, was := range r.Tasks {
		t := s.Create(r.Entity(was.Owner), nil, nil)
		r.Require(s.Exists(t.Owner), "a task has no owner")
		t.HandsOver = was.HasStarter
		t.Level = was.Level
		t.Payload = r.Table(was.Payload)
		t.Event = was.Event
		if was.Data != 0 {
			t.Data = r.Table(was.Data)
		}
		s.interrupted = append(s.interrupted, t)
	}
}

// Interrupted returns the tasks that Load put back, in the order of the save.
func (s *System) Interrupted() []*Task { return s.interrupted }

// CancelInterrupted ends the tasks that Load put back, newest first.
func (s *System) CancelInterrupted() {
	for _, t := range slices.Backward(s.interrupted) {
		s.Cancel(t)
	}
	s.interrupted = nil
}

// Kept shows the payloads of a feature's tasks. Their stacks are the script's to count.
func (s *System) Kept(account *work.Account, visit func(*plain.Table)) (bytes int64) {
	for _, t := range s.tasks {
		if !t.ended && t.Feature() == account.Feature {
			visit(t.Payload)
		}
	}
	return 0
}

// A swap ends tasks by feature, and not by entity, through EndFeature.

func (s *System) Retire(def.Entity)         {}
func (s *System) Disown(def.Entity, string) {}
func (s *System) Adopt()                    {}
func (s *System) Refresh()                  {}
func (s *System) RefreshEntity(def.Entity)  {}

// Only casts belong to an entity that can be destroyed, and the ability system ends those.

func (s *System) Forget(def.Entity)    {}
func (s *System) Destroyed(def.Entity) {}

// ClearRunaways leaves the tasks, since the scripts of a feature that is switched off end by themselves.
func (s *System) ClearRunaways(string) {}
