package bindings

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// Snapshot is a game between two ticks, whole: with its scripts in mid-wait, their locals, and its unread events. A game
// that starts from it, through [GameConfig.Snapshot], goes on exactly as the original does.
//
// It never changes, so any number of games may start from it, on any goroutine. It lives in one process: to store a game,
// use [Game.Save].
type Snapshot struct {
	session *loader.Snapshot
	setup   GameConfig
	tick    int64
	catalog *Catalog

	// tally is that of the game's recorder, if it had one, and place is nil unless that was writing.
	tally tally
	place *recording.Place
	// replayed is nil unless [Replay.Snapshot] took it.
	replayed *replayState
}

// Snapshot copies the game, and changes nothing. As in a save, commands that were submitted and have yet to act are no part
// of it. If the game is being recorded, what waits to be written is written, and [ReplayConfig.From] can start there.
//
// It is exact or it fails, and the error names the cause. It fails within a callback, and while the world holds something
// of the host's that cannot be copied: a closure that no [Native] has declared, or a task's Data that holds a pointer and
// has no method Copy.
func (g *Game) Snapshot() (*Snapshot, error) {
	session, err := g.session.Snapshot()
	if err != nil {
		return nil, fmt.Errorf("cannot take a snapshot: %w", err)
	}

	s := &Snapshot{session: session, setup: g.setup, tick: g.World().Tick(), catalog: g.catalog}
	if g.recorder != nil {
		s.tally = cloneTally(g.recorder.tally)
	}
	if g.recorder.active() {
		s.place = g.recorder.writer.Place()
	}
	return s, nil
}

// Tick returns the tick after which the snapshot was taken.
func (s *Snapshot) Tick() int64 { return s.tick }

// SnapshotBytes returns about how much memory some snapshots take together, and errs on the high side. Those of one game have
// much in common, so it is less than the sum. It leaves out the latest version of each feature's files, which a catalog holds
// anyway. A nil snapshot takes none.
func SnapshotBytes(snapshots ...*Snapshot) int64 {
	var sessions []*loader.Snapshot
	for _, s := range snapshots {
		if s != nil && s.session != nil {
			sessions = append(sessions, s.session)
		}
	}
	return loader.SnapshotBytes(sessions)
}

// startFromSnapshot is Start for a config that has a Snapshot.
func (c *Catalog) startFromSnapshot(config GameConfig) (*Game, def.Faults) {
	s := config.Snapshot
	if fault := s.checkConfig(config); fault != nil {
		return nil, def.Faults{fault}
	}
	session, err := s.session.Start()
	if err != nil {
		return nil, def.Faults{{Message: "cannot start from the snapshot: " + err.Error()}}
	}

	g := &Game{session: session, catalog: c, setup: s.setup}
	session.Listen(g.listeners(config.Logger))
	if config.Record != nil {
		g.resumeRecorder(s, config.Record)
	}
	return g, nil
}

// checkConfig returns the fault of a config that asks for another game than the snapshot's, or nil.
func (s *Snapshot) checkConfig(config GameConfig) *def.Fault {
	if s.session == nil {
		return &def.Fault{Message: "the snapshot is empty", Hint: "get one from Game.Snapshot"}
	}
	if fault := s.checkRecord(config.Record); fault != nil {
		return fault
	}

	was := s.setup
	var field string
	switch {
	case config.Experience != "" && config.Experience != was.Experience && !strings.HasSuffix(was.Experience, ":"+config.Experience):
		field = "Experience"
	case len(config.With) > 0 && !slices.Equal(config.With, was.With):
		field = "With"
	case config.Seed != 0 && config.Seed != was.Seed:
		field = "Seed"
	case len(config.Args) > 0 && !maps.Equal(config.Args, was.Args):
		field = "Args"
	case len(config.Vary) > 0 && !slices.Equal(config.Vary, was.Vary):
		field = "Vary"
	case config.Save != nil && config.Save != was.Save:
		field = "Save"
	default:
		return nil
	}
	return &def.Fault{
		Message: "a game goes on from a snapshot exactly, so it cannot have another " + field,
		Hint:    "leave " + field + " unset; Game.Toggle, Game.Reload and World.Reseed change the game once it has started",
	}
}

// checkRecord returns the fault of recording a game from the snapshot to an output, which may be nil, or else nil. Only a room's
// recording can go on, since that keeps its frames from the true start in memory.
func (s *Snapshot) checkRecord(output io.Writer) *def.Fault {
	_, isReel := output.(*recording.Reel)
	if output == nil || isReel && s.place.IsKept() {
		return nil
	}
	return &def.Fault{
		Message: "a game that starts from a snapshot cannot be recorded, since a file cannot hold its start",
		Hint:    "leave Record nil, or start from a save",
	}
}

// setupOf returns the part of a config that says which game it is, and that the host can no longer change.
func setupOf(config GameConfig) GameConfig {
	return GameConfig{
		Experience: config.Experience,
		With:       slices.Clone(config.With),
		Seed:       config.Seed,
		Args:       maps.Clone(config.Args),
		Vary:       slices.Clone(config.Vary),
		Save:       config.Save,
	}
}
