package bindings

import (
	"errors"
	"fmt"
	"io"
	"maps"

	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/def"
)

// StopRecording completes the game's recording, if it has one, and returns the error of any write that failed. It
// does not close the writer. The game can go on, unrecorded.
func (g *Game) StopRecording() error {
	r := g.recorder
	if r == nil {
		return nil
	}
	if r.active() {
		r.err = r.writer.Close(r.fullCheck())
		r.writer = nil
	}
	return r.err
}

// RecordingEnd writes all that is waiting, and returns the bytes that [Game.StopRecording] would add. What has been
// written, followed by them, is a whole recording of the game so far. The recording itself goes on.
func (g *Game) RecordingEnd() ([]byte, error) {
	r := g.recorder
	if r.active() {
		return r.writer.Ending(r.fullCheck())
	}
	if r != nil && r.err != nil {
		return nil, r.err
	}
	return nil, errors.New("the game is not being recorded")
}

// recorder is the runtime.Tap of a game's world, and writes what reaches the game from outside. A replay has one even if
// it writes nothing, to learn which player each join made. A nil recorder records nothing.
type recorder struct {
	session *loader.Session
	// writer is nil unless a recording is under way.
	writer *recording.Writer
	// err is why the recording stopped, if it failed.
	err error
	tally
}

// tally is what a recorder has counted, and what a snapshot keeps of it.
type tally struct {
	// nextHashTick is the tick after which the world's hash is next recorded.
	nextHashTick int64
	// hashes counts those that have followed a tick.
	hashes int

	// joins counts the Join commands so far, the refused ones too.
	joins int
	// lastJoined is the player of the latest Join, or zero if that was refused.
	lastJoined def.Entity
	// joinNumbers tells which Join made each player, counting from 1.
	joinNumbers map[def.Entity]int
}

func cloneTally(t tally) tally {
	t.joinNumbers = maps.Clone(t.joinNumbers)
	return t
}

// attachRecorder gives the game a recorder, unless it has one.
func (g *Game) attachRecorder() {
	if g.recorder == nil {
		g.recorder = &recorder{session: g.session, tally: tally{joinNumbers: map[def.Entity]int{}}}
		g.World().SetTap(g.recorder)
	}
}

// begin starts a recording with all that a replay needs to start the same game.
func (r *recorder) begin(config GameConfig, features *loader.Catalog) {
	w := r.session.World
	setup := setupOf(config) // a recording in memory keeps the header, which the host must not change through its config
	header := recording.Header{
		Release:    runtime.Version,
		Experience: config.Experience,
		With:       setup.With,
		Seed:       config.Seed,
		Args:       setup.Args,
		Vary:       setup.Vary,
		TickRate:   w.TickRate(),
		Limits:     limitsToStore(features),

		ChecksumVersion: recording.ChecksumVersion,
	}
	if config.Save != nil {
		header.Save, r.err = config.Save.MarshalBinary()
		if r.err != nil {
			return
		}
	}

	r.planNextHash()
	r.writer = recording.NewWriter(config.Record, header, features, r.fullCheck())
	r.stopIfFailed()
}

// resumeRecorder gives a game that has started from a snapshot the recorder of the original, which must have had one. It
// writes only if the output is not nil, which [Snapshot.checkRecord] must have allowed.
func (g *Game) resumeRecorder(s *Snapshot, output io.Writer) {
	g.attachRecorder()
	g.recorder.tally = cloneTally(s.tally)
	if output != nil {
		g.recorder.writer = s.place.Continue(output.(*recording.Reel))
	}
}

// planNextHash sets when the next hash is due: in a second, or later in a crowded world, since a hash reads every entity.
func (r *recorder) planNextHash() {
	const (
		entitiesPerSecond = 200
		mostSeconds       = 60
	)
	w := r.session.World
	seconds := min(1+len(w.Find(nil))/entitiesPerSecond, mostSeconds)
	r.nextHashTick = w.Tick() + int64(w.TickRate()*seconds)
}

// active reports whether a recording is under way.
func (r *recorder) active() bool { return r != nil && r.writer != nil }

// stopIfFailed ends the recording, with a warning among the world's events, if a write has failed.
func (r *recorder) stopIfFailed() {
	r.err = r.writer.Err()
	if r.err == nil {
		return
	}
	r.writer = nil
	emitWarning(r.session.World, fmt.Sprintf("the recording stops here, and the game goes on: %v", r.err), def.Origin{})
}

// Took implements runtime.Tap.
func (r *recorder) Took(c runtime.Command) {
	if c.Kind == runtime.Join {
		r.countJoin(c.Entity)
	}
	if r.active() {
		r.recordCommand(c)
	}
}

// countJoin takes note of a Join. The player is zero if it was refused.
func (r *recorder) countJoin(player def.Entity) {
	r.joins++
	r.lastJoined = player
	if player != 0 {
		r.joinNumbers[player] = r.joins
	}
}

// recordCommand adds a command to the recording, unless it is of a kind that cannot be recorded.
func (r *recorder) recordCommand(c runtime.Command) {
	in, err := recording.FromCommand(c)
	if in.Kind == 0 {
		return
	}

	if c.Kind == runtime.Join {
		in.Target = r.target(c.Entity)
		in.Target.Player = r.joins
	} else {
		in.Target = r.targetUnlessGone(c.Entity)
	}
	if in.Other.Entity != 0 {
		in.Other = r.targetUnlessGone(c.Other)
	}
	r.writer.Add(in, err)
}

// targetUnlessGone is target without the handle of an entity that is gone. Under other features, its serial may be that of another.
func (r *recorder) targetUnlessGone(e def.Entity) recording.Target {
	t := r.target(e)
	if t.Player == 0 && !r.session.World.Exists(e) {
		t.Entity = 0
	}
	return t
}

// Stepped implements runtime.Tap.
func (r *recorder) Stepped() {
	if !r.active() {
		return
	}

	r.writer.Stepped(r.dueCheck())
	r.stopIfFailed()
}

// hashesPerChecksum makes checksums rare, since one costs as much as a save, which in the arena is some 25 ticks.
const hashesPerChecksum = 60

// dueCheck returns the check of the tick that has just ended, with the sums that are due.
func (r *recorder) dueCheck() recording.Check {
	w := r.session.World
	check := recording.Check{Tick: w.Tick(), Unrepeatable: r.session.Unrepeatable()}
	if w.Tick() < r.nextHashTick {
		return check
	}

	r.planNextHash()
	r.hashes++
	if r.hashes%hashesPerChecksum == 0 {
		return r.fullCheck()
	}
	check.Hash = w.Hash()
	return check
}

// fullCheck returns both sums of the world as it is now.
func (r *recorder) fullCheck() recording.Check {
	w := r.session.World
	checksum, _ := w.Checksum() // a world that cannot be saved has none, and its hash must do
	return recording.Check{Tick: w.Tick(), Hash: w.Hash(), Checksum: checksum, Unrepeatable: r.session.Unrepeatable()}
}

// target describes an entity so that a replay can find it. A player and its pawn are also known by the number of their
// Join, which holds under other features too.
func (r *recorder) target(e def.Entity) recording.Target {
	w := r.session.World
	t := recording.Target{Entity: uint64(e), Player: r.joinNumbers[e]}
	if t.Player == 0 && w.Exists(e) {
		info, _ := w.Info(e) // it exists
		t.Player = r.joinNumbers[info.Player]
		t.Pawn = t.Player != 0
	}
	return t
}

func (r *recorder) recordReload(features *loader.Catalog) {
	if !r.active() {
		return
	}
	r.writer.AddReload(features)
	r.stopIfFailed()
}

func (r *recorder) recordToggle(feature string, on bool) {
	if !r.active() {
		return
	}
	r.writer.Add(recording.Input{Kind: recording.Toggle, Name: feature, On: on}, nil)
	r.stopIfFailed()
}

func (r *recorder) recordEval(feature, line string, entities map[string]def.Entity) {
	if !r.active() {
		return
	}
	globals := map[string]recording.Target{}
	for name, e := range entities {
		globals[name] = r.target(e)
	}
	r.writer.Add(recording.Input{Kind: recording.Console, Name: line, Globals: globals, Feature: feature}, nil)
	r.stopIfFailed()
}
