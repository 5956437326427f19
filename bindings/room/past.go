package room

import (
	"context"
	"errors"
	"sync"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/protocol"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
)

// past is a visit to the live game's recording. The live game stands still meanwhile, and takes no command.
type past struct {
	// source is the live game's recording.
	source   *sourceRecording
	lastTick int64
	// wasPaused and profileStart are how the live game was left.
	wasPaused    bool
	profileStart float64
	// progress is that of the latest seek.
	progress protocol.SeekProgress

	// rerun is the one on show. Its replay is nil until the first seek arrives.
	rerun
}

// sourceRecording is a recording to replay. Any goroutine may use it.
type sourceRecording struct {
	*recording.Copy
	// read reads it once.
	read func() (*bindings.Recording, error)
}

var (
	errSeeking = errors.New("the replay is on its way to another moment; wait for it")
	errInPast  = errors.New("a replay cannot be changed; play on from here, or go back to the live game")
)

// liveRecording returns the live game's recording as it is now.
func (r *Room) liveRecording() *sourceRecording {
	if r.past != nil {
		return r.past.source
	}
	copied := r.live.copyRecording()
	read := func() (*bindings.Recording, error) { return bindings.ReadRecording(copied) }
	return &sourceRecording{Copy: copied, read: sync.OnceValues(read)}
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

// seek replays the recording from a keyframe, on another goroutine. What is on show stays there, paused, until it arrives.
func (r *Room) seek(reply pendingReply[protocol.Arrival], q *protocol.Seek) error {
	if r.past == nil {
		r.past = &past{
			source:       r.liveRecording(),
			lastTick:     r.game.World().Tick(),
			wasPaused:    r.status.Paused,
			profileStart: r.profileStart,
		}
	}
	p := r.past
	target := min(max(q.Tick, r.live.firstTick), p.lastTick)
	p.progress = protocol.SeekProgress{Tick: target, Reached: r.live.firstTick}
	r.status.Paused = true

	next := rerun{recording: &recording.Reel{}, keyframes: r.keyframes, pacer: r.live.pacer}
	if q.Changed {
		next.changedTo = r.content
	}
	config := r.replayConfig(q.Changed)
	var lastTick int64
	work := func(ctx context.Context) error {
		read, err := p.source.read()
		if err != nil {
			return err
		}
		// A recording that is full ends before the live game does.
		lastTick = read.LastTick
		leadUpFrom := min(target, lastTick) - leadUpSeconds*int64(read.TickRate)
		if err := next.start(p.source, config, max(leadUpFrom, read.FirstTick)); err != nil {
			return err
		}
		next.playTo(ctx, target, leadUpFrom, func(tick int64) { r.reportProgress(ctx, tick) })
		return nil
	}
	finish := func(err error) (protocol.Arrival, error) {
		if err != nil {
			if p.replay == nil {
				r.resumeLive(p.wasPaused)
			}
			return protocol.Arrival{}, err
		}
		p.rerun = next
		p.lastTick = lastTick
		return r.showReplay(q.Play), nil
	}
	startJob(r, &r.seeking, reply, work, finish)
	r.publish(false)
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
		isDue := r.past.step(r.readEvents)
		if isDue {
			r.past.takeKeyframe()
		}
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
	r.endLiveGame(r.game, nil)
	faults := r.shownScriptFaults()
	faults.features = r.game.World().FeatureDefinitions() // the world is another, but the code at fault is the same
	next := recordedGame{game: r.game, recording: r.past.recording, firstTick: r.live.firstTick, faults: faults, pacer: r.past.pacer}
	next.readOnly = true
	r.goLive(next)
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
	source := r.liveRecording()
	config := r.replayConfig(true)
	var result comparison
	work := func(ctx context.Context) error {
		read, err := source.read()
		if err != nil {
			return err
		}
		result, err = r.config.Compare(ctx, read, config)
		return err
	}
	startJob(r, &r.comparing, reply, work, func(err error) (comparison, error) { return result, err })
	return nil
}
