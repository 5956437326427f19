package room

import (
	"context"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
)

// rerun is a replay that a seek has made.
type rerun struct {
	replay *bindings.Replay
	// played is the mark of the recording that it plays.
	played recording.Mark
	// recording is the replay's own, so that it can be played on from.
	recording *recording.Reel
	// changedTo is the content that it runs in place of the recorded one, or nil.
	changedTo *content
	// faults are the replay's own, and count only if it is changed.
	faults *scriptFaults
	// leadUp is what happened just before the moment that the seek reached.
	leadUp leadUp

	keyframes *keyframes
	pacer     pacer
}

// progressEvery is how often designers hear how far a seek has come.
const progressEvery = 100 * time.Millisecond

// start starts the replay at the last keyframe up to a tick, or else at the start of the recording.
func (run *rerun) start(source *sourceRecording, config bindings.ReplayConfig, tick int64) error {
	read, err := source.read()
	if err != nil {
		return err
	}
	tape, _ := source.Tape() // it has been read
	run.played = tape.Mark()
	config.Record = run.recording
	run.pacer.restart()

	if k := run.keyframes.latest(tick, source.Copy, run.changedTo); k != nil {
		fromKeyframe := config
		fromKeyframe.From = k.snapshot
		run.replay, _ = read.Replay(fromKeyframe) // a host's native feature may refuse to be copied, and can still start afresh
		if run.replay != nil {
			run.faults = k.faults.copyFor(run.replay.Game().World())
			return nil
		}
	}

	replay, faults := read.Replay(config)
	if replay == nil {
		return faults.WithoutWarnings()
	}
	run.replay = replay
	run.faults = &scriptFaults{}
	// Starting runs every feature's files, which a keyframe spares the next seek.
	if run.pacer.failures == 0 {
		run.takeKeyframe()
	}
	return nil
}

// playTo plays up to a tick, or until the context ends. It lists the scripts' faults on the way, and keeps the events that
// follow the tick leadUpFrom.
func (run *rerun) playTo(ctx context.Context, tick, leadUpFrom int64, progress func(int64)) {
	world := run.replay.Game().World()
	reportedAt := time.Now()
	readEvents := func() {
		events := world.Events()
		run.faults.read(world, events, nil)
		if world.Tick() > leadUpFrom {
			run.leadUp.add(world, events)
		}
	}
	for world.Tick() < tick && ctx.Err() == nil && !run.replay.Done() {
		isDue := run.step(readEvents)
		// A keyframe within the lead-up would not serve a seek to this moment, and a dragged strip would make hundreds.
		if isDue && world.Tick() <= leadUpFrom {
			run.takeKeyframe()
		}
		if time.Since(reportedAt) > progressEvery {
			progress(world.Tick())
			reportedAt = time.Now()
		}
	}
}

// step plays a tick, has its events read, and reports whether a keyframe is due.
func (run *rerun) step(readEvents func()) bool {
	began := run.keyframes.stopwatch()
	run.replay.Step()
	readEvents()
	run.pacer.addTick(run.keyframes.stopwatch().Sub(began))
	return run.pacer.isDue(run.replay.Game().World().TickRate())
}

// takeKeyframe takes none at the end, where the replay has had inputs that a longer recording would hold back for the next tick.
func (run *rerun) takeKeyframe() {
	if run.replay.Done() {
		return
	}
	run.keyframes.take(&run.pacer, func() (*keyframe, error) {
		k, err := newKeyframe(run.replay.Snapshot, run.recording)
		if err != nil {
			return nil, err
		}
		k.source = run.played
		k.changedTo = run.changedTo
		k.faults = run.faults.copy()
		return k, nil
	})
}
