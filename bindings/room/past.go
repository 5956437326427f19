package room

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
)

// past is a visit to the live game's recording. The live game stands still meanwhile, and takes no command.
type past struct {
	// read decodes the recording once, for any goroutine.
	read     func() (*bindings.Recording, error)
	lastTick int64
	// wasPaused and profileStart are how the live game was left.
	wasPaused    bool
	profileStart float64
	// progress is that of the latest seek.
	progress protocol.SeekProgress

	// rerun is the one on show. Its replay is nil until the first seek arrives.
	rerun
}

// rerun is a replay that a seek has made.
type rerun struct {
	replay *bindings.Replay
	// recording is the replay's own, so that it can be played on from.
	recording *recordingBuffer
	// changed is set if it runs the latest content, and not the recorded one.
	changed bool
	// faults are the replay's own, and count only if it is changed.
	faults *scriptFaults
}

// progressEvery is how often designers hear how far a seek has come.
const progressEvery = 100 * time.Millisecond

var (
	errSeeking = errors.New("the replay is on its way to another moment; wait for it")
	errInPast  = errors.New("a replay cannot be changed; play on from here, or go back to the live game")
)

// recordingReader returns a function, for any goroutine, that decodes the live game's recording as it is now.
func (r *Room) recordingReader() func() (*bindings.Recording, error) {
	if r.past != nil {
		return r.past.read
	}
	data := r.Recording()
	return sync.OnceValues(func() (*bindings.Recording, error) { return bindings.ReadRecording(data) })
}

// replayConfig says how to replay with the recorded features, or if changed is set, with the latest content.
func (r *Room) replayConfig(changed bool) bindings.ReplayConfig {
	config := bindings.ReplayConfig{
		Home:        r.content.Catalog,
		Native:      r.config.Replay.Native,
		Limits:      r.config.Replay.Limits,
		MaxEntities: r.config.Replay.MaxEntities,
	}
	if changed {
		config.Against = r.content.Catalog
	}
	return config
}

// seek replays the recording from its start, on another goroutine. What is on show stays there, paused, until it arrives.
func (r *Room) seek(reply pendingReply[protocol.Arrival], q *protocol.Seek) error {
	if r.past == nil {
		r.past = &past{
			read:         r.recordingReader(),
			lastTick:     r.game.World().Tick(),
			wasPaused:    r.status.Paused,
			profileStart: r.profileStart,
		}
	}
	p := r.past
	target := min(max(q.Tick, r.firstTick), p.lastTick)
	p.progress = protocol.SeekProgress{Tick: target, Reached: r.firstTick}
	r.status.Paused = true

	next := rerun{recording: &recordingBuffer{}, changed: q.Changed, faults: &scriptFaults{}}
	config := r.replayConfig(q.Changed)
	config.Record = next.recording
	var recording *bindings.Recording
	work := func(ctx context.Context) (err error) {
		recording, err = p.read()
		if err != nil {
			return err
		}
		return next.playTo(ctx, recording, config, target, func(tick int64) { r.reportProgress(ctx, tick) })
	}
	finish := func(err error) (protocol.Arrival, error) {
		if err != nil {
			if p.replay == nil {
				r.resumeLive(p.wasPaused)
			}
			return protocol.Arrival{}, err
		}
		p.rerun = next
		p.lastTick = recording.LastTick
		return r.showReplay(q.Play), nil
	}
	startJob(r, &r.seeking, reply, work, finish)
	r.publish(false)
	return nil
}

// playTo starts the replay and plays it up to a tick, or until the context ends. It lists the scripts' faults on the way.
func (run *rerun) playTo(
	ctx context.Context, recording *bindings.Recording, config bindings.ReplayConfig, tick int64, progress func(int64),
) error {
	replay, faults := recording.Replay(config)
	if replay == nil {
		return faults.WithoutWarnings()
	}
	run.replay = replay
	world := replay.Game().World()
	reportedAt := time.Now()
	for world.Tick() < tick && ctx.Err() == nil && replay.Step() {
		run.faults.read(world, world.Events(), nil)
		if time.Since(reportedAt) > progressEvery {
			progress(world.Tick())
			reportedAt = time.Now()
		}
	}
	return nil
}

// reportProgress runs on a seek's goroutine. Leaving the past ends the seek's context, so there is a past to report to.
func (r *Room) reportProgress(ctx context.Context, tick int64) {
	r.dispatchUnlessEnded(ctx, func() {
		r.past.progress.Reached = tick
		r.sendHistory()
	})
}

// showReplay shows the replay that a seek has brought.
func (r *Room) showReplay(play bool) protocol.Arrival {
	replay := r.past.replay
	r.status.Paused = !play || replay.Done()
	r.show(replay.Game())
	r.startProfile()
	r.matchSeatsToReplay(true)
	r.publish(false)
	arrival := protocol.Arrival{Tick: replay.Game().World().Tick()}
	if mismatch := replay.Mismatch(); mismatch != nil {
		arrival.Mismatch = mismatch.Error()
	}
	return arrival
}

// playPast plays some ticks of the replay, and pauses at its end. The players' input is thrown away.
func (r *Room) playPast(ticks int) {
	for range ticks {
		r.past.replay.Step()
		r.readEvents()
	}
	for _, s := range r.seats {
		s.controls = controls{}
	}
	if r.past.replay.Done() {
		r.status.Paused = true
	}
}

// playOn makes the replay on show the live game, and drops what came after this moment.
func (r *Room) playOn(*Client, *protocol.PlayOn) error {
	if r.past == nil {
		return errors.New("the game is live already; seek first")
	}
	if r.seeking.running() {
		return errSeeking
	}
	r.reportReplacement(r.game, nil)
	faults := r.shownScriptFaults()
	faults.features = r.game.World().FeatureDefinitions() // the world is another, but the code at fault is the same
	r.goLive(recordedGame{game: r.game, recording: r.past.recording, faults: faults})
	r.note("playing on from tick %d", r.game.World().Tick())
	r.resumeLive(false)
	return nil
}

func (r *Room) backToLive(*Client, *protocol.Live) error {
	if r.past != nil {
		r.resumeLive(r.past.wasPaused)
	}
	return nil
}

// resumeLive ends a visit to the past, and brings the live game up to date with the seats and the content.
func (r *Room) resumeLive(paused bool) {
	r.profileStart = r.past.profileStart
	r.leavePast()
	r.status.Paused = paused
	seats := r.vacateSeats()
	if r.game != r.live.game {
		r.show(r.live.game)
	}
	// The status comes first, so that clients do not take the reload for one of the replay's.
	r.sendStatus()
	if r.live.content != r.content {
		r.reloadGame()
	}
	r.reseat(seats, r.config.Now())
	r.sendFaults()
}

func (r *Room) leavePast() {
	r.seeking.stop()
	r.past = nil
}

// comparison is the JSON that the host makes, and the room passes on.
type comparison = protocol.Encoded[protocol.Comparison]

// compare has the host play the recording under the latest content, on another goroutine.
func (r *Room) compare(reply pendingReply[comparison], _ *protocol.Compare) error {
	if r.config.Compare == nil {
		return errors.New("this host cannot compare; seek with changed to see the difference")
	}
	read := r.recordingReader()
	config := r.replayConfig(true)
	var result comparison
	work := func(ctx context.Context) error {
		recording, err := read()
		if err != nil {
			return err
		}
		result, err = r.config.Compare(ctx, recording, config)
		return err
	}
	startJob(r, &r.comparing, reply, work, func(err error) (comparison, error) { return result, err })
	return nil
}
