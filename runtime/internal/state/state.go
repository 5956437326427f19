// Package state keeps the data that each feature declares with define.state, and migrates it when its version rises.
// The data outlasts reloads and saves, and is kept while its feature is off.
package state

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/plain"
)

// System holds the state of the features of one world.
type System struct {
	*kernel.Kernel
	byFeature map[string]*state
}

type state struct {
	// data is the same table for the life of the world, since scripts hold it.
	data *plain.Table
	// defaults and version are those that the data was last based on.
	defaults *plain.Table
	version  int
}

// New returns a system in which no feature has state.
func New(k *kernel.Kernel) *System { return &System{Kernel: k, byFeature: map[string]*state{}} }

// Of returns the data of a feature, or nil if it never declared any.
func (s *System) Of(feature string) *plain.Table {
	if held := s.byFeature[feature]; held != nil {
		return held.data
	}
	return nil
}

// Migrations holds, by feature, the results of migrating copies of the data.
type Migrations map[string]*migration

type migration struct{ from, to *plain.Table }

// TryMigrations runs, on copies, the migrations that some features need, so that one that fails can refuse a swap.
// It also warns of the values from play that will not have the type of their new defaults.
func (s *System) TryMigrations(features []*def.Feature) (Migrations, def.Faults) {
	migrations := Migrations{}
	var faults def.Faults
	for _, f := range features {
		held := s.byFeature[f.ID]
		if held == nil || f.State == nil {
			continue
		}
		if f.State.Version == held.version {
			faults = append(faults, held.misfits(f, nil)...)
			continue
		}
		to, fault := s.migrate(f, held)
		if fault != nil {
			faults = append(faults, fault)
		} else {
			faults = append(faults, held.misfits(f, to)...)
		}
		migrations[f.ID] = &migration{from: held.data.Copy(), to: to}
	}
	return migrations, faults
}

// migrate returns a copy of the data in the form of a feature's version, over its defaults.
func (s *System) migrate(f *def.Feature, held *state) (*plain.Table, *def.Fault) {
	at := def.Origin{Feature: f.ID, Kind: "state", ID: f.ID, Path: "version"}
	change := fmt.Sprintf("the version goes from %d to %d", held.version, f.State.Version)
	if f.State.Version < held.version {
		return nil, &def.Fault{Origin: at, Message: change + ", and data cannot be migrated back", Hint: "raise it, or restart"}
	}
	if f.State.Migrate == nil {
		const cure = "add migrate = function(old, old_version) … end"
		return nil, &def.Fault{Origin: at, Message: change + " without a migrate function", Hint: cure}
	}

	var to *plain.Table
	err := s.Call(func() (err error) {
		to, err = f.State.Migrate(held.data.Copy(), held.version)
		return err
	})
	if err == nil {
		return f.State.Defaults.With(to), nil
	}
	fault, ok := errors.AsType[*def.Fault](err)
	if !ok {
		fault = &def.Fault{Message: err.Error()}
	}
	// A script's fault keeps its own line.
	at.Path = "migrate"
	at.File = fault.File
	at.Line = fault.Line
	fault.Origin = at
	return nil, fault
}

// Migrate gives each active feature its data: the defaults, the old data under new defaults, or its migration.
func (s *System) Migrate(migrations Migrations) {
	for _, f := range s.Features {
		if f.State == nil {
			continue
		}
		held := s.byFeature[f.ID]
		switch {
		case held == nil:
			held = &state{data: f.State.Defaults.With(nil)}
			s.byFeature[f.ID] = held
		case migrations[f.ID] == nil:
			held.data.Rebase(held.defaults, f.State.Defaults)
		default:
			held.data.Replace(s.finish(migrations[f.ID], f, held))
		}
		held.defaults = f.State.Defaults
		held.version = f.State.Version
	}
}

// finish returns the result of a migration. Cancelling the feature's casts ran scripts, which may have changed the data
// since the trial. It then runs again, and if it fails this time, the trial's result stands.
func (s *System) finish(trial *migration, f *def.Feature, held *state) *plain.Table {
	if plain.Equal(held.data, trial.from) {
		return trial.to
	}
	to, fault := s.migrate(f, held)
	if fault != nil {
		s.Report(fault)
		return trial.to
	}
	return to
}

// features returns, sorted, those that have state.
func (s *System) features() []string { return slices.Sorted(maps.Keys(s.byFeature)) }

// Hash adds the data of every feature that has some.
func (s *System) Hash(d *digest.Digest) {
	for _, feature := range s.features() {
		if data := s.Of(feature); data.Size() > 0 {
			d.String(feature)
			d.Value(data)
		}
	}
}
