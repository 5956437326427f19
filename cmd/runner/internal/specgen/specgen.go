// Package specgen turns a recording into a spec.
package specgen

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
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
	// Here is the features that runner test would have.
	Here *bindings.Catalog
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
	// Warnings say what to mind in using it.
	Warnings []error
}

// job is the making of one spec.
type job struct {
	Config
	recording *bindings.Recording
	inputs    []bindings.RecordedInput
	left      map[int]bool // the inputs that are left out
	spec      Spec
	// readsAccounts is set if a script that ran at some time in the game may read a player's account.
	readsAccounts bool
}

// Make returns the spec of a recording. If a script fails in that, the spec has the fewest inputs that make it fail so.
func Make(ctx context.Context, recording *bindings.Recording, config Config) (*Spec, error) {
	if recording.Save != nil {
		return nil, errors.New("the recording starts from a save, and a spec from a new world; record a game without --load")
	}
	j := &job{Config: config, recording: recording, left: map[int]bool{}}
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
		j.thinAims(ctx, first)
	}
	text, features, err := j.write(ctx, lastTick, first.outcome.Deaths)
	if err != nil {
		return nil, err
	}
	j.spec.Text, j.spec.Recorded = sealed(text), len(j.inputs)
	return &j.spec, j.verify(features)
}

// listener hears each batch of a game's events, and says whether to go on.
type listener func(p *playback.Playback, events []event.Event) bool

// play plays the recording up to a tick, and returns the playback. Before, which may be nil, hears of each input
// that is not left out, just before the game does and after the events so far were heard.
func (j *job) play(ctx context.Context, left map[int]bool, lastTick int64, hear listener, before func(int)) (p *playback.Playback, err error) {
	config, going := j.Replay, true
	var early []int
	config.Skip = func(i int) bool {
		switch {
		case left[i]:
			return true
		case before == nil:
		case p == nil:
			early = append(early, i)
		default:
			going = hear(p, p.Events()) && going
			before(i)
		}
		return false
	}
	if p, err = playback.Start(j.recording, config); err != nil {
		return nil, err
	}
	going = hear(p, p.Events())
	for _, i := range early {
		before(i)
		hear(p, nil)
	}
	for going && ctx.Err() == nil && p.Game().World().Tick() < lastTick && p.Step() {
		going = hear(p, p.Events()) && going
	}
	return p, ctx.Err()
}

// verify runs the spec with the features here, or failing that with those that it was made from.
func (j *job) verify(own *bindings.Catalog) error {
	here := j.test(j.Here)
	if here == nil {
		return nil
	}
	if j.test(own) != nil {
		return fmt.Errorf("the spec would not repeat the game, and was not written: %w; a spec within a feature's folder has that feature active, as it is now, so try a path outside any", here)
	}
	var others []string
	mine, theirs := j.Here.Folders(), own.Folders()
	for _, id := range slices.Sorted(maps.Keys(changesBetween(mine, theirs))) {
		switch {
		case mine[id].Files == nil:
			others = append(others, id+" is missing")
		case theirs[id].Files == nil:
			others = append(others, id+" is new")
		default:
			others = append(others, id+" differs")
		}
	}
	j.spec.Warnings = append(j.spec.Warnings, fmt.Errorf(
		"the spec repeats the game with the recorded features, but not with those here (%s): %w; give runner test the --features that it was recorded with",
		strings.Join(others, ", "), here))
	return nil
}

func (j *job) test(features *bindings.Catalog) (failure error) {
	failure = errors.New("no test ran")
	err := features.Test(bindings.TestConfig{Paths: []string{j.Path}, Draft: j.spec.Text}, func(r bindings.TestResult) {
		caused := func(f *def.Fault) bool { return j.isFault(event.Event{Detail: f}) }
		switch failure = nil; {
		case j.spec.Fault != nil && slices.ContainsFunc(r.Faults, caused):
		case j.spec.Fault != nil && r.Status == bindings.TestPassed:
			failure = errors.New("the fault does not occur")
		case r.Status != bindings.TestPassed:
			failure = errors.New(strings.Join(strings.Fields(r.Faults[0].String()+": "+r.Faults[0].Message), " "))
		}
	})
	if err != nil {
		return err
	}
	return failure
}
