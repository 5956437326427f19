// Package specgen turns a recording into a spec.
//
// [Make] plays the recording several times. A survey finds whether a script fails (survey.go). If one does, the inputs
// are shrunk to those that the fault needs (fault.go), and if not, those that change nothing are left out (repeats.go,
// aims.go). The next playing writes the inputs and the checks as they come (script.go). Last, the spec is run, to find the
// limits that it needs (limits.go) and to see that it repeats the game (verify.go).
package specgen

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Config says which spec to make.
type Config struct {
	// Name is what to call the recording, and Path is where the spec will be.
	Name, Path string
	// Open returns the features that runner test would have, given no flags of limits but these.
	Open func(limitFlags []string) (*bindings.Catalog, error)
	// Replay has the limits to play within.
	Replay bindings.ReplayConfig
	// Patience bounds the search for the fewest inputs, and Progress hears how that goes.
	Patience time.Duration
	Progress func(format string, args ...any)
}

// Spec is a spec that was seen to pass, or to fail with its Fault.
type Spec struct {
	Text []byte
	// Inputs is how many it has, of those Recorded.
	Inputs, Recorded int
	// Fault is the one that it causes, if any.
	Fault *def.Fault
	// LimitFlags are those that runner test needs for it, each with its value, as in "--trial-ticks 120".
	LimitFlags []string
	// Warnings say what to mind in using it.
	Warnings []error
}

// job is the making of one spec.
type job struct {
	Config
	recording *bindings.Recording
	inputs    []bindings.RecordedInput
	skipped   map[int]bool // the inputs that the spec leaves out, by index
	spec      Spec
	// recordedLimits are the flags of the limits that the recording plays under, where those are not the defaults.
	recordedLimits []string
	// here is the features that runner test would have, under those limits.
	here *bindings.Catalog
	// readsAccounts is set if a script that ran at some time in the game may read a player's account.
	readsAccounts bool
}

// Make returns the spec of a recording. If a script fails in that, the spec has the fewest inputs that make it fail so.
func Make(ctx context.Context, recording *bindings.Recording, config Config) (*Spec, error) {
	if recording.Save != nil {
		return nil, errors.New("the recording starts from a save, and a spec from a new world; record a game without --load")
	}
	j := &job{Config: config, recording: recording, skipped: map[int]bool{}}
	for _, in := range recording.Inputs() {
		j.inputs = append(j.inputs, in)
	}
	first, err := j.survey(ctx)
	if err != nil {
		return nil, err
	}
	lastTick := recording.LastTick
	if j.spec.Fault != nil {
		lastTick = j.shrink(ctx, first.faultTick)
	} else {
		j.skipRepeats(ctx, first)
		j.skipIdleAims(ctx, first)
	}
	text, features, err := j.write(ctx, lastTick, first.outcome.Deaths)
	if err != nil {
		return nil, err
	}
	j.spec.LimitFlags = j.neededLimits(text)
	j.spec.Text = withChecksumLine(withLimitsLine(text, j.spec.LimitFlags))
	j.spec.Recorded = len(j.inputs)
	return &j.spec, j.verify(features)
}

// observer follows a playing of the recording.
type observer struct {
	// onEvents gets each batch of the game's events, and says whether to go on.
	onEvents func(p *playback.Playback, events []event.Event) bool
	// beforeInput may be nil. It gets the index of each input that is not skipped, just before the game gets the input
	// and after onEvents has had the events so far.
	beforeInput func(i int)
	// from, if set, is where to begin. The observer hears nothing of what came before.
	from *playback.Checkpoint
}

// play plays the recording without the skipped inputs, up to a tick or until the observer has seen enough.
func (j *job) play(ctx context.Context, skipped map[int]bool, lastTick int64, o observer) (p *playback.Playback, err error) {
	going := true
	report := func() {
		if !o.onEvents(p, p.Events()) {
			going = false
		}
	}
	// The inputs that the game gets as it starts come before there is a playback to show the observer.
	var early []int
	config := j.Replay
	config.Skip = func(i int) bool {
		if skipped[i] || o.beforeInput == nil {
			return skipped[i]
		}
		if p == nil {
			early = append(early, i)
		} else {
			report()
			o.beforeInput(i)
		}
		return false
	}
	start := playback.Start
	if o.from != nil {
		start = o.from.Start
	}
	p, err = start(j.recording, config)
	if err != nil {
		return nil, err
	}
	report()
	for _, i := range early {
		o.beforeInput(i)
		o.onEvents(p, nil)
	}
	for going && ctx.Err() == nil && p.Game().World().Tick() < lastTick {
		if !p.Step() {
			break
		}
		report()
	}
	return p, ctx.Err()
}

func (j *job) warn(format string, args ...any) {
	j.spec.Warnings = append(j.spec.Warnings, fmt.Errorf(format, args...))
}
