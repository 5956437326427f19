package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/compare"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/jsonl"
)

// past is a visit to the live game's recording. The live game stands still meanwhile, and takes no command.
type past struct {
	recording func() (*bindings.Recording, error)
	last      int64
	// wasPaused and profiled are how the live game was left.
	wasPaused bool
	profiled  float64

	// replay is the one on show, and nil until the first seek arrives. It is recorded in its turn, to be played on from.
	replay  *bindings.Replay
	tape    *tape
	changed bool // it runs the files of today, and not the recorded ones
	// faults are the replay's own, and count only if it is changed.
	faults *scriptFaults
	// target and reached are the ticks of a seek that is under way.
	target, reached int64
}

const progressEvery = 100 * time.Millisecond

var (
	errSeeking = errors.New("the replay is on its way to another moment; wait for it")
	errInPast  = errors.New("a replay cannot be changed; play on from here, or go back to the live game")
)

// recorded returns a function, for any goroutine, that reads the live game's recording as it is now.
func (r *room) recorded() func() (*bindings.Recording, error) {
	if r.past != nil {
		return r.past.recording
	}
	parts := r.live.recording()
	return sync.OnceValues(func() (*bindings.Recording, error) {
		return bindings.ReadRecording(io.MultiReader(bytes.NewReader(parts[0]), bytes.NewReader(parts[1])))
	})
}

func (r *room) replayConfig() bindings.ReplayConfig {
	return bindings.ReplayConfig{Home: r.content.Catalog, Limits: r.config.Limits, MaxEntities: r.config.MaxEntities}
}

func (r *room) seek(c *client, q *request) (any, error) {
	if r.past == nil {
		r.past = &past{recording: r.recorded(), last: r.game.World().Tick(), wasPaused: r.status.paused, profiled: r.profiled}
	}
	p, config, t := r.past, r.replayConfig(), &tape{}
	if config.Record = t; q.Changed {
		config.Against = r.content.Catalog
	}
	target := min(max(q.Tick, r.firstTick), p.last)
	p.target, p.reached, r.status.paused = target, r.firstTick, true
	defer r.publish(false)
	return nil, r.send(&r.seeking, c, q, func(ctx context.Context) func() (any, error) {
		var replay *bindings.Replay
		faults := &scriptFaults{}
		recording, err := p.recording()
		if err == nil {
			replay, err = windTo(ctx, recording, config, target, faults, func(tick int64) {
				r.hand(ctx, func() {
					if ctx.Err() == nil {
						p.reached = tick
						r.showHistory()
					}
				})
			})
		}
		return func() (any, error) {
			if err != nil {
				if p.replay == nil {
					r.resume(p.wasPaused)
				}
				return nil, err
			}
			p.replay, p.tape = replay, t
			p.changed, p.faults = q.Changed, faults
			p.last = recording.LastTick
			return r.arrive(q.Play), nil
		}
	})
}

// windTo replays a recording up to a tick, or until the context ends, and lists its scripts' faults on the way.
func windTo(
	ctx context.Context, recording *bindings.Recording, config bindings.ReplayConfig, tick int64, seen *scriptFaults, progress func(int64),
) (*bindings.Replay, error) {
	replay, faults := recording.Replay(config)
	if replay == nil {
		return nil, faults.WithoutWarnings()
	}
	world := replay.Game().World()
	for told := time.Now(); world.Tick() < tick && ctx.Err() == nil && replay.Step(); {
		seen.read(world, world.Events(), nil)
		if time.Since(told) > progressEvery {
			progress(world.Tick())
			told = time.Now()
		}
	}
	return replay, nil
}

// arrive shows the replay that a seek has brought.
func (r *room) arrive(play bool) jsonl.Object {
	replay := r.past.replay
	r.status.paused = !play || replay.Done()
	r.show(replay.Game())
	r.startProfile()
	r.followSeats(true)
	r.publish(false)
	result := jsonl.Object{"tick", replay.Game().World().Tick()}
	if m := replay.Mismatch(); m != nil {
		result = append(result, "mismatch", m.Error())
	}
	return result
}

// stepPast plays some ticks of the replay, and pauses at its end.
func (r *room) stepPast(ticks int) {
	for range ticks {
		r.past.replay.Step()
		r.readEvents()
	}
	for _, s := range r.seats {
		s.controls = controls{}
	}
	r.status.paused = r.status.paused || r.past.replay.Done()
}

func (r *room) playOn(*client, *request) (any, error) {
	switch {
	case r.past == nil:
		return nil, errors.New("the game is live already; seek first")
	case r.seeking.abandon != nil:
		return nil, errSeeking
	}
	r.endSavedGame() // what came after this moment is in no other place
	faults := r.shownScriptFaults()
	faults.features = r.game.World().FeatureDefinitions() // another world is not other code
	r.goLive(take{game: r.game, tape: r.past.tape, faults: faults})
	r.config.Log.Info("playing on from tick %d", r.game.World().Tick())
	r.resume(false)
	return nil, nil
}

func (r *room) backToLive(*client, *request) (any, error) {
	if r.past != nil {
		r.resume(r.past.wasPaused)
	}
	return nil, nil
}

// resume ends a visit to the past, and brings the live game up to date with the players and the files of today.
func (r *room) resume(paused bool) {
	r.profiled = r.past.profiled
	r.leavePast()
	r.status.paused = paused
	seats := r.vacateSeats()
	if r.game != r.live.game {
		r.show(r.live.game)
	}
	// The status comes first, so that clients do not take the reload for one of the replay's.
	r.showStatus()
	if r.live.content != r.content {
		r.reload()
	}
	r.reseat(seats, time.Now())
	r.showFaults()
}

func (r *room) leavePast() {
	r.seeking.stop()
	r.past = nil
}

func (r *room) compare(c *client, q *request) (any, error) {
	read, config := r.recorded(), r.replayConfig()
	config.Against = r.content.Catalog
	return nil, r.send(&r.comparing, c, q, func(ctx context.Context) func() (any, error) {
		var result *compare.Result
		var text []byte
		recording, err := read()
		if err == nil {
			result, err = compare.Run(ctx, recording, config)
		}
		if err == nil {
			text, err = json.Marshal(result)
		}
		return func() (any, error) { return jsonl.Raw(text), err }
	})
}
