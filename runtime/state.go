package runtime

import (
	"errors"
	"fmt"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// state is the lasting data of one feature. It is kept while the feature is off.
type state struct {
	data, defaults *plain.Table
	version        int
}

// State returns the lasting data of a feature, or nil if it never declared any. The table is the same
// one across reloads.
func (w *World) State(feature string) *plain.Table {
	if s := w.states[feature]; s != nil {
		return s.data
	}
	return nil
}

// migration is the result of migrating a copy of a feature's data.
type migration struct{ from, to *plain.Table }

// tryMigrations runs, on copies, the migrations that the features need. It also warns of the values from play, in state
// and in components, that will not have the type of their new defaults.
func (w *World) tryMigrations(features []*def.Feature) (map[string]*migration, def.Faults) {
	migrations := map[string]*migration{}
	var faults def.Faults
	for _, f := range features {
		s := w.states[f.ID]
		if s == nil || f.State == nil {
			continue
		}
		if f.State.Version == s.version {
			faults = append(faults, stateMisfits(f, s, nil)...)
			continue
		}
		to, fault := migrate(f, s)
		if fault != nil {
			faults = append(faults, fault)
		} else {
			faults = append(faults, stateMisfits(f, s, to)...)
		}
		migrations[f.ID] = &migration{s.data.Copy(), to}
	}
	return migrations, append(faults, w.componentMisfits(features)...)
}

func migrate(f *def.Feature, s *state) (*plain.Table, *def.Fault) {
	at := def.Origin{Feature: f.ID, Kind: "state", ID: f.ID, Path: "version"}
	change := fmt.Sprintf("the version goes from %d to %d", s.version, f.State.Version)
	if f.State.Version < s.version {
		return nil, &def.Fault{Origin: at, Message: change + ", and data cannot be migrated back", Hint: "raise it, or restart"}
	}
	if f.State.Migrate == nil {
		return nil, &def.Fault{Origin: at, Message: change + " without a migrate function", Hint: "add migrate = function(old, old_version) … end"}
	}
	to, err := f.State.Migrate(s.data.Copy(), s.version)
	if err == nil {
		return f.State.Defaults.With(to), nil
	}
	fault, ok := errors.AsType[*def.Fault](err)
	if !ok {
		fault = &def.Fault{Message: err.Error()}
	}
	fault.Feature, fault.Kind, fault.ID, fault.Path = f.ID, at.Kind, f.ID, "migrate"
	return nil, fault
}

// adoptState gives a feature its data: the defaults, the old data under new defaults, or its migration.
func (w *World) adoptState(f *def.Feature, m *migration) {
	s := w.states[f.ID]
	switch {
	case f.State == nil:
		return
	case s == nil:
		s = &state{data: f.State.Defaults.With(nil)}
		w.states[f.ID] = s
	case m == nil:
		s.data.Rebase(s.defaults, f.State.Defaults)
	default:
		// Cancelling the feature's casts ran scripts, which may have changed the data since the trial.
		if !plain.Equal(s.data, m.from) {
			if to, fault := migrate(f, s); fault == nil {
				m.to = to
			} else {
				w.Report(fault)
			}
		}
		s.data.Replace(m.to)
	}
	s.defaults, s.version = f.State.Defaults, f.State.Version
}
