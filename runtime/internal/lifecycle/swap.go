package lifecycle

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/kernel"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
	"github.com/lyrebird/lyrebird/runtime/internal/profile"
	"github.com/lyrebird/lyrebird/runtime/internal/state"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
)

// SwapFeatures changes the set of active features, as one transaction. If the faults are more than warnings, the world
// is untouched. In a reload, the values that entities lose lie dormant.
func (l *Lifecycle) SwapFeatures(features []*def.Feature, isReload bool) def.Faults {
	l.BeginBusy()
	defer l.EndBusy()

	// All that can refuse the swap comes before the first change.
	next, faults := l.Tables.Link(features, l.ExperienceID, l.content())
	var migrations state.Migrations
	var upgrades profile.Upgrades
	if !faults.Failed() {
		var more def.Faults
		migrations, more = l.States.TryMigrations(next.Features)
		faults = append(faults, more...)
		upgrades, more = l.Profiles.TryUpgrades(next.Features)
		faults = append(faults, more...)
		if l.Tables.Components.Changes() {
			faults = append(faults, l.componentMisfits(next.Features)...)
		}
	}
	if faults.Failed() {
		l.Tables.Revert()
		return faults
	}

	l.Swap = kernel.Swap{KeepsDormant: isReload, Drops: l.Tables.Drops(), Restores: isReload, LastSerial: l.LastSerial()}
	l.Journal.ForgetFaults()
	s := l.newSwap(l.content(), next)
	s.migrations = migrations
	s.upgrades = upgrades

	s.retire()
	l.commit(next)
	s.resetAccounts()
	l.States.Migrate(migrations)
	l.Profiles.Upgrade(upgrades)
	s.endTasks() // the old code may have started its tasks again as it was retired
	l.announceFeatures(s.old)
	s.refit()
	s.replenish()
	s.restart()
	return append(faults, l.checkTickRate()...)
}

// swap is one change from old content to the next. A load ends with one too. Its methods are its steps, in order.
type swap struct {
	*Lifecycle
	old, next  *link.Content
	moves      link.Moves
	migrations state.Migrations
	upgrades   profile.Upgrades
	// afterLoad is set if entities may not agree with the old content either. Nothing can then be passed over as unchanged.
	afterLoad bool
	// changed holds the old features that are reloaded or turned off.
	changed map[string]bool

	// transitions last until the end, and passives are the grants that are then to start again.
	transitions []*ability.Transition
	passives    []*ability.Grant
	// refitted holds the entities that refit has seen to.
	refitted []refitted
}

type refitted struct {
	entity def.Entity
	// mayLackGifts is set unless its old and its next plan have the same.
	mayLackGifts bool
}

func (l *Lifecycle) newSwap(old, next *link.Content) *swap {
	s := &swap{Lifecycle: l, old: old, next: next, moves: next.Moves(l.Tables), changed: map[string]bool{}}
	for _, f := range old.Features {
		if next.Epochs[f.ID] != old.Epochs[f.ID] {
			s.changed[f.ID] = true
		}
	}
	return s
}

// retire undoes, in reverse, what the next content does not have. The old definitions are still in force, for the
// callbacks that this runs.
func (s *swap) retire() {
	s.endTasks()
	s.endRuns(s.old, s.next)
	for e := range s.Entities.Each() {
		move := s.moves.Of(e.Plan)
		losesGifts := s.afterLoad || !move.SameGifts

		// An effect that was only renamed goes before its successor comes, and no maximum may dip between the two.
		keepsValues := s.afterLoad || s.Swap.KeepsDormant
		if keepsValues && (s.Swap.Drops || losesGifts) && e.HasEffects() {
			s.transitions = append(s.transitions, s.Abilities.BeginTransition(&e.Actor))
		}
		if losesGifts {
			s.Entities.TakeLostGifts(e, move)
		}
		for _, subsystem := range slices.Backward(s.Subsystems) {
			subsystem.Retire(e.Entity)
		}
	}
	s.disown()
}

// endTasks cancels all the tasks of the features that go or migrate. Of those that reload, it cancels the tasks that
// will start again.
func (s *swap) endTasks() {
	for _, f := range slices.Backward(s.old.Features) {
		switch {
		case !s.changed[f.ID]:
		case s.turnsOff(f):
			s.Tasks.EndFeature(f.ID, task.TurnedOff)
		case s.migrations[f.ID] != nil || s.upgrades.Migrates(f.ID):
			s.Tasks.EndFeature(f.ID, task.Migrated)
		default:
			s.Tasks.EndFeature(f.ID, task.Reloaded)
		}
	}
}

func (s *swap) turnsOff(f *def.Feature) bool { return s.next.Ranks[f.ID] == 0 }

// disown takes what the scripts of the features that are turned off have left behind.
func (s *swap) disown() {
	for _, f := range slices.Backward(s.old.Features) {
		if !s.turnsOff(f) {
			continue
		}
		s.Tasks.EndFeature(f.ID, task.TurnedOff)
		for e := range s.Entities.Each() {
			for _, subsystem := range s.Subsystems {
				subsystem.Disown(e.Entity, f.ID)
			}
		}
	}
}

// resetAccounts gives the features that have changed a fresh start, which switches on those that had done too much.
func (s *swap) resetAccounts() {
	for feature := range s.changed {
		s.Work.Account(feature).Reset()
	}
}

// refit moves all that entities have to the current definitions.
func (s *swap) refit() {
	for _, subsystem := range s.Subsystems {
		subsystem.Refresh()
	}
	s.refitted = make([]refitted, 0, s.Entities.Len())
	for e := range s.Entities.Each() {
		s.refitEntity(e)
	}
}

// refitEntity gives an entity its next plan. If that is like its last, and it holds nothing that has changed, it only
// gets new pointers.
func (s *swap) refitEntity(e *entity.Entity) {
	move := s.moves.Of(e.Plan)
	alike := move.Alike && !s.afterLoad
	outdated := s.afterLoad || e.Outdated()
	if outdated {
		s.passives = e.AppendPassives(s.passives, s.changed)
	}

	s.Entities.Replan(e, move, alike)
	if !alike {
		s.Report(s.Abilities.Refit(&e.Actor, true, move.To.Sets, move.From.Sets))
	} else if outdated {
		s.Report(s.Abilities.Refit(&e.Actor, false, nil, nil))
	}
	s.refitted = append(s.refitted, refitted{entity: e.Entity, mayLackGifts: s.afterLoad || !move.SameGifts})
}

// replenish gives entities what they lack under the current content.
func (s *swap) replenish() {
	for _, r := range s.refitted {
		if r.mayLackGifts {
			s.Entities.GiveMissingGifts(r.entity)
		}
		for _, subsystem := range s.Subsystems {
			subsystem.RefreshEntity(r.entity)
		}
	}
	s.disown() // the old code has run since retire disowned it, and may have left something behind again
	s.Entities.EndUndeclaredPhases()
}

// restart starts the passive abilities and run actions of the features that are new or reloaded, and ends the swap.
func (s *swap) restart() {
	s.Abilities.RestartPassives(s.passives, s.changed)
	s.startRuns()
	s.Abilities.EndHandovers()
	for _, t := range s.transitions {
		t.End()
	}
	s.Abilities.ForgetEnded()
	s.Tasks.ForgetEnded()
	s.Swap = kernel.Swap{}
}
