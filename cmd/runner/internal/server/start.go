package server

import (
	"fmt"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/mirror"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// open starts the first game. A playground starts none unless one is named, and waits if it is broken.
func (r *room) open() error {
	defer r.showVitals()
	if err := r.openFiles(); err != nil {
		return err
	}
	if r.isPlayground() && r.setup.Experience == "" && r.setup.Save == nil {
		return nil
	}
	if faults := r.start(r.setup); faults.Failed() && r.awaited == nil {
		return faults
	}
	return nil
}

// start replaces the game, and carries its players over. Whatever goes wrong, the old game goes on.
func (r *room) start(setup bindings.GameConfig) def.Faults {
	k, faults := r.launchWithSwitches(setup)
	if faults.Failed() {
		r.awaitFix(setup, faults)
		return faults
	}
	r.begin(k, setup, faults)
	return faults
}

// awaitFix has a playground try a start again after each save, if a file is at fault. It does so only while there is
// no game, since a save must never wipe one that somebody went on playing.
func (r *room) awaitFix(setup bindings.GameConfig, faults def.Faults) {
	if !r.isPlayground() || r.game != nil {
		return
	}
	inFile := slices.ContainsFunc(faults, func(f *def.Fault) bool { return !f.Warning && f.File != "" })
	if inFile || r.awaited != nil && r.awaited.Experience == setup.Experience {
		r.awaited, r.startFaults = &setup, faults
		r.logIfNew(faults)
		r.showFaults()
	}
}

func (r *room) launch(setup bindings.GameConfig) (k take, faults def.Faults) {
	k = take{tape: &tape{}, faults: &scriptFaults{}, content: r.content}
	setup.Record = k.tape
	k.game, faults = r.content.Start(setup)
	return k, faults
}

// begin replaces the game with one that has just been launched.
func (r *room) begin(k take, setup bindings.GameConfig, warnings def.Faults) {
	r.config.Log.Faults(warnings...)
	world := k.game.World()
	r.endSavedGame()
	if setup.Save != nil && world.Finished() && !r.isPlayground() {
		r.config.Log.Warn(fmt.Errorf("the game of %s has finished, so a new one follows in %v; runner play --load goes on with it",
			r.config.Load, interval))
	} else if setup.Save != nil && setup.Save == r.resumed {
		r.saveFile.holds = r.saveFile.game
	}
	setup.Experience = world.Experience().ID
	if setup.Experience != r.setup.Experience {
		r.switched, r.lootHistory = nil, lootHistory{}
	}
	loaded := setup.Save != nil
	r.attendance = attendance{seen: loaded || len(r.clients) > 0, played: loaded || len(r.seats) > 0}
	if save := setup.Save; save != nil {
		setup = afresh(setup, world)
		if r.isPlayground() {
			// The save's choice of features counts as switches, since With cannot leave one out.
			r.switched = slices.Concat(save.With, save.Without)
			setup.With = r.config.Game.With
		}
		r.config.Log.Info("playing %s from a save, at tick %d", setup.Experience, world.Tick())
	} else {
		r.config.Log.Info("playing %s, seed %d", setup.Experience, setup.Seed)
	}
	if r.past != nil {
		r.status.paused = r.past.wasPaused
	}
	r.status.paused = r.status.paused && setup.Experience == r.setup.Experience // whoever picks another game wants to play it
	r.leavePast()
	r.comparing.stop()
	r.goLive(k)
	r.games++
	r.setup, r.firstTick, r.endedAt = setup, world.Tick(), time.Time{}
	r.awaited, r.startFaults, r.reloadFaults = nil, nil, nil
	r.showFaults()

	seats := r.vacateSeats()
	r.show(k.game)
	r.startProfile()
	r.reseat(seats, time.Time{})
	r.showHistory()
}

// show sends the clients another world, in place of the one that they know.
func (r *room) show(game *bindings.Game) {
	r.game, r.mirror, r.due = game, mirror.New(game.World()), time.Now()
	r.status.finished, r.status.replay = game.World().Finished(), r.past != nil
	r.told = r.status
	// Seats follow once the clients have the snapshot.
	for _, s := range r.seats {
		s.player = 0
	}
	r.readEvents()
	r.sendFrame("start", false)
	r.showScriptFaults()
}

// moveOn follows a dedicated server's finished game with the next.
func (r *room) moveOn() error {
	switch {
	case r.isPlayground() || !r.status.finished:
	case r.endedAt.IsZero():
		r.endedAt = time.Now()
	case time.Since(r.endedAt) > interval:
		next := r.setup
		next.Seed++
		if faults := r.start(next); faults.Failed() {
			return faults
		}
	}
	return nil
}
