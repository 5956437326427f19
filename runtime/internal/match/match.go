// Package match holds what belongs to one playing of an experience as a whole: its arguments, its metrics, and whether
// it is finished.
package match

import (
	"maps"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// System is the match of one world.
type System struct {
	*kernel.Kernel

	// experience is the ID that the host asked for, and given the arguments as it gave them.
	experience string
	given      map[string]string
	args       *plain.Table
	finished   bool
	// isFinishNew is set from the finish until TakeFinish.
	isFinishNew bool
	// metrics holds the names that scripts have recorded.
	metrics map[string]bool
}

// New returns a match that has just begun.
func New(k *kernel.Kernel, experience string, args map[string]string) *System {
	return &System{Kernel: k, experience: experience, given: args, metrics: map[string]bool{}}
}

// Args returns the experience's arguments.
func (s *System) Args() *plain.Table { return s.args }

// Record adds a sample to a metric.
func (s *System) Record(metric string, value float64) {
	s.Journal.Add(event.Record, 0, metric).Value = value
	// Whoever sums up the run keeps a row for each name.
	if !s.metrics[metric] && s.Work.Current() != nil {
		s.metrics[metric] = true
		s.KeepForGood(work.MetricBytes + int64(len(metric)))
	}
}

// Finish tells, once, that the match is over.
func (s *System) Finish() {
	if !s.finished {
		s.finished = true
		s.isFinishNew = true
		s.Journal.Add(event.Finish, 0, "")
	}
}

// TakeFinish reports whether the match has finished since the last call.
func (s *System) TakeFinish() bool {
	isNew := s.isFinishNew
	s.isFinishNew = false
	return isNew
}

// Finished reports whether Finish was called.
func (s *System) Finished() bool { return s.finished }

// Save writes the arguments as they were given, so that the others follow their defaults.
func (s *System) Save(w *saved.Writer) {
	w.Experience = s.experience
	w.Args = maps.Clone(s.given)
	w.Finished = s.finished
}

// Load is the inverse of Save, but the arguments that this world was given come first.
func (s *System) Load(r *saved.Reader) {
	given := map[string]string{}
	maps.Copy(given, r.Args)
	maps.Copy(given, s.given)
	s.given = given
	s.finished = r.Finished
	s.Adopt()
}

// Adopt reads the arguments again. One that no longer fits takes its default.
func (s *System) Adopt() { s.args, _ = ReadArgs(s.Experience, s.given) }

// Nothing here belongs to an entity, a definition or a feature. Record charges for its memory as it goes.

func (s *System) Retire(def.Entity)                                    {}
func (s *System) Disown(def.Entity, string)                            {}
func (s *System) Refresh()                                             {}
func (s *System) RefreshEntity(def.Entity)                             {}
func (s *System) Forget(def.Entity)                                    {}
func (s *System) Destroyed(def.Entity)                                 {}
func (s *System) Kept(*work.Account, func(*plain.Table)) (bytes int64) { return 0 }
func (s *System) ClearRunaways(string)                                 {}
