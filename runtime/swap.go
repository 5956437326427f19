package runtime

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/link"
)

// Swap changes the set of active features, as one transaction. Features that are new are activated,
// those left out are deactivated, and those that are other values than before are reloaded.
//
// If the faults are more than warnings, the world is untouched. Errors of callbacks during the change
// are ordinary faults, and undo nothing. Swap panics if a callback calls it: see [World.Defer].
func (w *World) Swap(features []*def.Feature) def.Faults { return w.swap(features, false) }

// Reload is Swap for features whose files have changed. What is missing from them may be so by mistake, so the
// values of attributes and components that an entity loses lie dormant until they return, as after [World.Load].
func (w *World) Reload(features []*def.Feature) def.Faults { return w.swap(features, true) }

func (w *World) swap(features []*def.Feature, reloading bool) def.Faults {
	if w.Busy() {
		panic("runtime: Swap called from a callback")
	}
	w.Start()
	w.busy, w.abilities.KeepsDormant = true, reloading
	defer func() { w.busy, w.abilities.KeepsDormant = false, false }()

	next, faults := w.tables.Link(features, w.config.Experience, w.content)
	var migrations map[string]*migration
	if !faults.Failed() {
		var more def.Faults
		migrations, more = w.tryMigrations(next.Features)
		faults = append(faults, more...)
	}
	if faults.Failed() {
		w.tables.Revert()
		return faults
	}

	old, moves := w.content, next.Moves(w.tables)
	w.journal.ForgetFaults()
	w.retire(old, next, moves, migrations, false)
	w.commit(next)
	w.switchOnChanged(old)
	w.args, _ = readArgs(next.Experience, w.config.Args)
	for _, f := range next.Features {
		w.adoptState(f, migrations[f.ID])
	}
	// The old code may have started its tasks again as it was retired.
	w.endTasks(old, next, migrations)
	w.announceSwap(old)
	r := w.refit(old, moves, false)
	w.replenish(old, r)
	w.restart(r)
	return append(faults, w.checkRate(next)...)
}

func (w *World) checkRate(c *link.Content) def.Faults {
	if cmp.Or(w.config.TickRate, c.Experience.TickRate, def.DefaultTickRate) == w.TickRate() {
		return nil
	}
	return def.Faults{{
		Origin:  def.Origin{Feature: link.OwnerOf(c.Features, c.Experience.ID), Kind: "experience", ID: c.Experience.ID, Path: "tick_rate"},
		Message: "a running world keeps its tick rate", Hint: "start a new game to use the new one", Warning: true,
	}}
}

// retire undoes, in reverse, what the next content does not have. The old definitions are still in
// force, for the callbacks that this runs. Thorough is as for refit.
func (w *World) retire(old, next *link.Content, moves link.Moves, migrations map[string]*migration, thorough bool) {
	w.endTasks(old, next, migrations)
	for _, run := range slices.Backward(old.Runs) {
		if !slices.ContainsFunc(next.Runs, func(r *link.Run) bool { return r.Key == run.Key }) {
			w.StopTask(w.runs[run.Key].task)
			delete(w.runs, run.Key)
		}
	}
	drops := thorough || w.tables.Drops()
	w.entities.each(func(e *entity) {
		move := moves.Of(e.plan)
		// An effect that was only renamed goes before its successor comes.
		if (thorough || w.abilities.KeepsDormant) && (drops || !move.Keeps) && e.HasEffects() {
			w.transitions = append(w.transitions, w.abilities.BeginTransition(&e.Actor))
		}
		if thorough || !move.Keeps {
			w.takeBack(e, func(gift *link.Gift) bool { return move.Successor(gift) == nil && !move.To.Gives(gift) })
		}
		if e.bag != nil {
			w.items.Retire(e.bag)
		}
		if drops {
			w.abilities.DropUndefined(&e.Actor)
		}
	})
	w.disown(old, next)
}

// endTasks cancels all the tasks of the features that go or migrate, and the lasting ones of those that reload.
func (w *World) endTasks(old, next *link.Content, migrations map[string]*migration) {
	for _, f := range slices.Backward(old.Features) {
		if epoch := next.Epochs[f.ID]; epoch != old.Epochs[f.ID] {
			w.abilities.EndTasks(f.ID, epoch == 0 || migrations[f.ID] != nil, epoch != 0)
		}
	}
}

// disown takes what the scripts of deactivated features left behind.
func (w *World) disown(old, next *link.Content) {
	for _, f := range slices.Backward(old.Features) {
		if next.Ranks[f.ID] != 0 {
			continue
		}
		w.abilities.EndTasks(f.ID, true, false)
		w.entities.each(func(e *entity) {
			w.abilities.Disown(&e.Actor, f.ID)
			e.holdTimers(f.ID)
			if e.camera != nil {
				e.camera.Disown(f.ID, w.clock.Now)
			}
		})
	}
}

// commit puts linked content in force. No script runs.
func (w *World) commit(next *link.Content) {
	old := cmp.Or(w.content, &link.Content{})
	w.tables.Commit()
	next.Tags.Commit(old.Tags)
	w.content = next
	w.abilities.Declared, w.abilities.Listeners, w.cues.Handlers = next.Tags, next.Listeners, next.Cues
	if old.Tags == nil || old.Map != next.Map {
		w.scene.SetMap(next.Map)
		w.building.SetMap(next.Map)
	}
	for _, e := range w.entities.oldestFirst() {
		if e.camera != nil {
			e.camera.DropUndefined(w.clock.Now)
		}
	}
}

func (w *World) announceSwap(old *link.Content) {
	for _, f := range slices.Backward(old.Features) {
		if w.content.Ranks[f.ID] == 0 {
			w.journal.Add(event.Feature, 0, f.ID).Text = "deactivated"
		}
	}
	for _, f := range w.content.Features {
		if old.Ranks[f.ID] == 0 {
			w.journal.Add(event.Feature, 0, f.ID).Text = "activated"
		}
	}
}

// refitted is what refit leaves for the later steps of a swap.
type refitted struct {
	// reloaded holds the features whose code has changed, and passives the grants of their passive abilities.
	reloaded map[string]bool
	passives []*ability.Grant
	// unfinished holds the entities that may lack something.
	unfinished []*entity
}

// refit moves all that entities have to the current definitions. Unless it is thorough, it trusts that they agreed
// with the old ones, and passes over what has not changed.
func (w *World) refit(old *link.Content, moves link.Moves, thorough bool) *refitted {
	r := &refitted{reloaded: map[string]bool{}}
	for _, f := range old.Features {
		if w.content.Epochs[f.ID] != old.Epochs[f.ID] {
			r.reloaded[f.ID] = true
		}
	}
	w.items.RefreshPickups()
	w.building.Refresh()
	const batch = 32
	actors, refreshed := make([]*ability.Actor, 0, batch), 0
	for entities := range slices.Chunk(slices.Clone(w.entities.oldestFirst()), batch) {
		for _, e := range entities {
			actors = append(actors, &e.Actor)
		}
		w.abilities.WarmActors(actors, refreshed > batch/2)
		actors, refreshed = actors[:0], 0
		for _, e := range entities {
			if !e.Dying && w.refitEntity(e, moves.Of(e.plan), thorough, r) {
				refreshed++
			}
		}
	}
	return r
}

// refitEntity reports whether the entity had anything that changed.
func (w *World) refitEntity(e *entity, move *link.Move, thorough bool, r *refitted) bool {
	outdated, alike := thorough || e.Outdated(), move.Alike && !thorough
	if outdated {
		r.passives = e.AppendPassives(r.passives, r.reloaded)
	}
	if w.replan(e, move, alike); !alike {
		w.Report(w.abilities.Refresh(&e.Actor, true, move.To.Sets, move.From.Sets))
	} else if outdated {
		w.Report(w.abilities.Refresh(&e.Actor, false, nil, nil))
	}
	if thorough || !move.Keeps || e.bag != nil || len(e.timers) > 0 {
		r.unfinished = append(r.unfinished, e)
	}
	return outdated || !alike
}

// replenish gives entities what they lack under the current content.
func (w *World) replenish(old *link.Content, r *refitted) {
	for _, e := range r.unfinished {
		if !e.Dying {
			w.complete(e)
		}
	}
	// The old code has run since retire disowned it, and may have left something behind again.
	w.disown(old, w.content)
	w.endUndeclaredPhases()
}

// restart starts the lasting tasks of the features that are new or reloaded.
func (w *World) restart(r *refitted) {
	w.abilities.Restart(r.passives, r.reloaded)
	w.startRuns()
	w.abilities.Relieve()
	for _, t := range w.transitions {
		t.End()
	}
	w.transitions = nil
}

// running is the task of a run action, and the version of the code that it runs.
type running struct {
	task    def.TaskHandle
	feature string
	epoch   int
}

// startRuns starts the run actions that are new, and those whose feature was reloaded.
func (w *World) startRuns() {
	for _, run := range w.content.Runs {
		epoch := w.content.Epochs[run.At.Feature]
		if old, restarted := w.runs[run.Key]; old.epoch != epoch {
			task, err := w.abilities.Run(&w.game.Actor, run.Body, &run.At, true, restarted)
			w.journal.Report(&run.At, "", err)
			w.runs[run.Key] = running{task, run.At.Feature, epoch}
		}
	}
}
