package lifecycle

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// run is a run action that has begun: its task, and the version of the code that it runs.
type run struct {
	task    def.TaskHandle
	feature string
	epoch   int
}

// otherEpoch is the epoch of code that is not that of any active feature.
const otherEpoch = -1

// startRuns starts the run actions that are new, and those whose feature was reloaded.
func (l *Lifecycle) startRuns() {
	content := l.content()
	for _, action := range content.Runs {
		feature := action.At.Feature
		epoch := content.Epochs[feature]
		old, restarted := l.runs[action.Key]
		if old.epoch == epoch {
			continue
		}
		handle, err := l.Tasks.StartRun(l.Entities.Game.Entity, action.Body, &action.At, restarted)
		l.Journal.Report(&action.At, "", err)
		l.runs[action.Key] = run{task: handle, feature: feature, epoch: epoch}
	}
}

// endRuns cancels and forgets, newest first, the run actions that the next content does not have.
func (l *Lifecycle) endRuns(old, next *link.Content) {
	for _, action := range slices.Backward(old.Runs) {
		if hasRun(next, action.Key) {
			continue
		}
		if t := l.Tasks.Find(l.runs[action.Key].task); t != nil {
			l.Tasks.Cancel(t)
		}
		delete(l.runs, action.Key)
	}
}

func hasRun(content *link.Content, key link.RunKey) bool {
	return slices.ContainsFunc(content.Runs, func(action *link.Run) bool { return action.Key == key })
}

// saveRuns writes the run actions that have begun, sorted.
func (l *Lifecycle) saveRuns(w *saved.Writer) {
	busy := l.Tasks.BusyStarters()
	for key, r := range l.runs {
		_, starter := r.task.Identity() // a run action's task is its own starter
		w.Runs = append(w.Runs, saved.Run{Feature: r.feature, Kind: key.Kind, ID: key.ID, Nth: uint32(key.Nth), Busy: busy[starter]})
	}
	slices.SortFunc(w.Runs, func(a, b saved.Run) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Nth, b.Nth))
	})
}

// loadRuns notes the run actions of a save so that startRuns starts again those that were busy or have changed.
func (l *Lifecycle) loadRuns(r *saved.Reader, old *link.Content) {
	for _, was := range r.Runs {
		key := link.RunKey{Kind: was.Kind, ID: was.ID, Nth: int(was.Nth)}
		// That of a missing feature is kept, so that it knows itself restarted when the feature returns.
		if l.IsActive(was.Feature) && !hasRun(l.content(), key) {
			continue
		}
		epoch := old.Epochs[was.Feature]
		if was.Busy || epoch == 0 {
			epoch = otherEpoch
		}
		l.runs[key] = run{feature: was.Feature, epoch: epoch}
	}
}
