package lifecycle

import (
	"maps"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/saved"
)

// Load takes the place of Start. It puts the state of a save back with no script running, with stand-ins for the
// definitions that have changed. Then come the steps of a swap, so that a load and a reload follow one set of rules.
// If the faults are more than warnings, the world is of no more use.
func (l *Lifecycle) Load(from *saved.World) def.Faults {
	l.started = true
	l.BeginBusy()
	defer l.EndBusy()
	l.Descend() // so that no task or effect is recycled meanwhile
	defer l.Leave()

	old := l.contentOf(from)
	r, err := l.restore(from, old)
	if err != nil {
		return def.Faults{{Message: err.Error()}}
	}
	migrations, faults := l.States.TryMigrations(l.Features)
	upgrades, profileFaults := l.Profiles.TryUpgrades(l.Features)
	faults = append(faults, profileFaults...)
	faults = append(faults, l.componentMisfits(l.Features)...)
	if faults.Failed() {
		return faults
	}
	l.States.Migrate(migrations)
	l.Profiles.Upgrade(upgrades)
	l.announceLoad(r)

	l.Swap = kernel.Swap{Drops: true, Restores: true, Loads: true, LastSerial: l.LastSerial()}
	s := l.newSwap(old, l.content())
	s.afterLoad = true
	s.retire()
	s.refit()
	l.Tasks.CancelInterrupted()
	for h, was := range r.EachEntity() {
		if e := l.Entities.Get(h); e != nil {
			l.Abilities.FinishLoading(&e.Actor, &was.Actor)
		}
	}
	s.replenish()
	l.Abilities.RestartInterrupted()
	s.restart()

	l.warnOfLostTasks(from, s.changed)
	return append(faults, l.checkTickRate()...)
}

// contentOf returns a stand-in for the features of a save. One whose code has changed since has another epoch.
func (l *Lifecycle) contentOf(from *saved.World) *link.Content {
	old := &link.Content{Ranks: map[string]int{}, Epochs: map[string]int{}}
	for i, f := range from.Features {
		old.Features = append(old.Features, &def.Feature{Manifest: def.Manifest{ID: f.ID}})
		old.Ranks[f.ID] = i + 1
		old.Epochs[f.ID] = otherEpoch
		if l.IsActive(f.ID) && l.Fingerprint(f.ID) == f.Fingerprint {
			old.Epochs[f.ID] = l.content().Epochs[f.ID]
		}
	}
	return old
}

// restore puts a new world in the state of a save, whose features old stands for. No script runs.
func (l *Lifecycle) restore(from *saved.World, old *link.Content) (*saved.Reader, error) {
	streamErr := l.LoadKernel(from)
	r, err := l.Entities.Load(from, old)
	if err != nil {
		return nil, err
	}
	r.Require(from.TickRate <= link.FastestRate, "its tick rate is out of range")
	r.Require(streamErr == nil, "a random stream is malformed")
	r.Unchanged = maps.Equal(old.Epochs, l.content().Epochs)

	for _, s := range l.Subsystems {
		s.Load(r)
	}
	l.loadRuns(r, old)
	l.content().LoadKnown(l.Tables, r)
	return r, r.Finish()
}
