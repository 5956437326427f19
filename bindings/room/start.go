package room

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/mirror"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// restart starts the game that a designer asks for.
func (r *Room) restart(_ *Client, q *protocol.Start) error {
	faults := r.start(r.setupFor(q))
	if !faults.Failed() {
		return nil
	}
	if r.game == nil {
		return faults.WithoutWarnings()
	}
	return fmt.Errorf("%w\nThe running game goes on. Start again once this is put right", faults.WithoutWarnings())
}

// setupFor returns the last setup that was asked for, with a request's changes.
func (r *Room) setupFor(q *protocol.Start) bindings.GameConfig {
	setup := r.setup
	if r.pendingStart != nil {
		setup = *r.pendingStart
	}
	setup.Save = nil
	if q.Experience != "" && q.Experience != setup.Experience {
		// Arguments that were given without an experience are for the first that is picked.
		if setup.Experience != "" {
			setup.Args, setup.Vary = nil, nil
		}
		setup.Experience = q.Experience
	}
	setup = r.withFreshSeed(setup)
	if q.Seed != nil {
		setup.Seed = *q.Seed
	}
	if q.Args != nil {
		setup.Vary = slices.DeleteFunc(slices.Clone(setup.Vary), variesArgument)
		setup.Args = map[string]string{}
		for name, value := range q.Args {
			setup.Args[name] = fmt.Sprint(value)
		}
	}
	return setup
}

// withFreshSeed returns a setup as it is, unless the host draws a seed for each game.
func (r *Room) withFreshSeed(setup bindings.GameConfig) bindings.GameConfig {
	if r.config.DrawSeed != nil {
		setup.Seed = r.config.DrawSeed()
	}
	return setup
}

func variesArgument(variation string) bool {
	return strings.HasPrefix(variation, "arg.") || strings.HasPrefix(variation, "args.")
}

// start replaces the game, and carries its players over. Whatever goes wrong, the old game goes on.
func (r *Room) start(setup bindings.GameConfig) def.Faults {
	next, faults := r.launchWithToggles(setup)
	if faults.Failed() {
		r.awaitFix(setup, faults)
	} else {
		r.replaceGame(next, setup, faults)
	}
	return faults
}

// awaitFix has a playground try a start again after each edit, if a file is at fault. It does so only while there is
// no game, since an edit must never wipe one that somebody went on playing.
func (r *Room) awaitFix(setup bindings.GameConfig, faults def.Faults) {
	if !r.isPlayground() || r.game != nil {
		return
	}
	inFile := slices.ContainsFunc(faults, func(f *def.Fault) bool { return !f.Warning && f.File != "" })
	alreadyPending := r.pendingStart != nil && r.pendingStart.Experience == setup.Experience
	if inFile || alreadyPending {
		r.pendingStart = &setup
		r.startFaults = faults
		r.logIfNew(faults)
		r.sendFaults()
	}
}

// launch starts a game beside the live one, and changes nothing that clients can tell.
func (r *Room) launch(setup bindings.GameConfig) (next recordedGame, faults def.Faults) {
	next = recordedGame{recording: &recording.Reel{}, faults: &scriptFaults{}, content: r.content}
	setup.Record = next.recording
	setup.Logger = r.config.Game.Logger
	setup.Debugger = r.config.Game.Debugger
	next.game, faults = r.content.Start(setup)
	if faults.Failed() {
		return next, faults
	}

	next.firstTick = next.game.World().Tick()
	if r.isPlayground() {
		r.takeKeyframe(&next)
	}
	return next, faults
}

// replaceGame puts a game that has just been launched in the place of the live one.
func (r *Room) replaceGame(next recordedGame, setup bindings.GameConfig, warnings def.Faults) {
	r.reportFaults(warnings)
	world := next.game.World()
	save := setup.Save
	r.endLiveGame(next.game, save)

	setup.Experience = world.Experience().ID
	sameExperience := setup.Experience == r.setup.Experience
	if !sameExperience {
		r.toggled = nil
		r.lootHistory = lootHistory{}
	}
	r.attendance = attendance{seen: save != nil || len(r.clients) > 0, played: save != nil || len(r.seats) > 0}
	if save == nil {
		r.note("playing %s, seed %d", setup.Experience, setup.Seed)
	} else {
		setup = setupFromBeginning(setup, world)
		if r.isPlayground() {
			// The save's choice of features counts as toggles, since With cannot leave one out.
			r.toggled = slices.Concat(save.With, save.Without)
			setup.With = r.config.Game.With
		}
		r.note("playing %s from a save, at tick %d", setup.Experience, world.Tick())
	}
	if !sameExperience {
		r.status.Paused = false // whoever picks another game wants to play it
	} else if r.past != nil {
		r.status.Paused = r.past.wasPaused
	}

	r.leavePast()
	r.comparing.stop()
	r.goLive(next)
	r.games++
	r.setup = setup
	r.finishedAt = time.Time{}
	r.pendingStart = nil
	r.startFaults = nil
	r.reloadFaults = next.reloadFaults
	r.sendFaults()

	seats := r.vacateSeats()
	r.show(next.game)
	r.startProfile()
	r.reseat(seats, time.Time{})
	r.sendHistory()
}

// endLiveGame must come before the room changes anything for the next game. Save may be nil.
func (r *Room) endLiveGame(next *bindings.Game, save *runtime.Save) {
	r.signOff("replaced")
	if r.config.OnReplace != nil {
		r.config.OnReplace(Replacement{Old: r.live.game, New: next, Visited: r.visited, Save: save})
	}
	r.visited = false
	r.fetchProfiles(next.World())
}

// show sends the clients another world, in place of the one that they know.
func (r *Room) show(game *bindings.Game) {
	if r.mirror != nil {
		r.mirror.WatchShapes(false)
	}
	r.game = game
	r.config.Game.Debugger.Follow(game)
	r.mirror = mirror.New(game.World())
	r.frameDue = r.config.Now()
	r.refreshStatus()
	r.sent.status = r.status // it follows the snapshot
	// Seats get their players once the clients have the snapshot.
	for _, s := range r.seats {
		s.player = 0
	}
	r.readEvents()
	r.sendFrame(protocol.ReasonStart, false)
	r.sendScriptFaults()
}

// betweenGames is the pause between two games of a dedicated room.
const betweenGames = 5 * time.Second

// followFinishedGame has a dedicated room start its next game, a while after the last has finished.
func (r *Room) followFinishedGame() error {
	if r.isPlayground() || !r.status.Finished {
		return nil
	}
	now := r.config.Now()
	if r.finishedAt.IsZero() {
		r.finishedAt = now
	}
	if now.Sub(r.finishedAt) <= betweenGames {
		return nil
	}
	next := r.setup
	next.Seed++
	if faults := r.start(r.withFreshSeed(next)); faults.Failed() {
		return faults
	}
	return nil
}
