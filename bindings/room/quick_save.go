package room

import (
	"errors"
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// quickSave is a playground's one save in memory. Save is nil until there is one.
type quickSave struct {
	// save is what the host hears of a load, and what is loaded if exact is nil.
	save   *runtime.Save
	moment protocol.Saved
	// exact is nil if the game could not be copied, or its recording could not go on.
	exact *exactSave
}

// exactSave is a snapshot, with what the room kept about its game: see [recordedGame].
type exactSave struct {
	snapshot *bindings.Snapshot
	// recording ends at the snapshot, and tells which keyframes serve the game.
	recording    *recording.Copy
	firstTick    int64
	content      *content
	faults       scriptFaults
	pacer        pacer
	reloadFaults def.Faults
}

func (r *Room) saveQuickly(*Client, *protocol.Save) (protocol.Saved, error) {
	save, err := r.game.Save()
	if err != nil {
		return protocol.Saved{}, err
	}
	r.quickSave = quickSave{save: save, moment: r.moment(), exact: r.saveExactly()}
	r.quickSave.moment.Exact = r.quickSave.exact != nil
	r.sortKeyframes()
	return r.quickSave.moment, nil
}

// saveExactly copies the game on show, or returns nil.
func (r *Room) saveExactly() *exactSave {
	exact := &exactSave{firstTick: r.live.firstTick, faults: r.shownScriptFaults().copy(), pacer: r.live.pacer}
	reel := r.live.recording
	if r.showing() == protocol.ShowingLive {
		exact.content = r.live.content
		exact.reloadFaults = r.reloadFaults
	} else {
		reel = r.past.recording
	}

	k, err := newKeyframe(r.game.Snapshot, reel)
	if err != nil {
		return nil
	}
	exact.snapshot = k.snapshot
	exact.recording = reel.Copy(nil)
	return exact
}

func (r *Room) loadQuickly(*Client, *protocol.Load) (protocol.Loaded, error) {
	save, exact := r.quickSave.save, r.quickSave.exact
	if save == nil {
		return protocol.Loaded{}, errors.New("there is no quick save; save first")
	}
	if exact == nil {
		return r.load(save)
	}

	next := r.launchExactly(exact)
	if next.game == nil {
		return r.load(save)
	}
	if exact.content != r.content {
		if err := next.catchUp(); err != nil {
			next.finishRecording()
			return protocol.Loaded{}, err
		}
	}
	loaded := r.replaceWithLoaded(next, save, nil)
	loaded.Exact = true
	return loaded, nil
}

// launchExactly is launch for a quick save, whose recording goes on. The game is nil if it does not start.
func (r *Room) launchExactly(exact *exactSave) recordedGame {
	next := recordedGame{
		recording:    &recording.Reel{},
		firstTick:    exact.firstTick,
		content:      r.content,
		pacer:        exact.pacer,
		reloadFaults: exact.reloadFaults,
	}
	setup := bindings.GameConfig{Snapshot: exact.snapshot, Record: next.recording, Logger: r.config.Game.Logger}
	next.game, _ = r.content.Start(setup) // the save is there to fall back on
	if next.game != nil {
		next.faults = exact.faults.copyFor(next.game.World())
	}
	return next
}

// catchUp reloads a game from a quick save to its content. Like the load of any save, it fails if a feature that the game
// plays is broken.
func (g *recordedGame) catchUp() error {
	active := g.game.World().Features()
	g.reloadFaults = g.game.Reload(g.content.Catalog)
	faults := g.reloadFaults.WithoutWarnings()
	if slices.ContainsFunc(faults, func(f *def.Fault) bool { return slices.Contains(active, f.Feature) }) {
		return faults
	}
	return nil
}
