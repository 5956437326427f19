// Package playback plays a recording for tools that study the game, and so do not want the events of editing its files.
package playback

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Playback is a replay whose events leave out what reloads say of themselves: what changed, and why a save was refused.
type Playback struct {
	*bindings.Replay
	events []event.Event
	// reloads has the index among the inputs of each reload that is to be played. It never changes.
	reloads map[int]bool
	// reloading is set if a reload was given since the events were last collected.
	reloading bool
}

// Start is [bindings.Recording.Replay]. The config's Skip is asked just before each input, and may read the
// playback's events, once there is a playback: a recording without ticks gets its inputs while it starts.
func Start(recording *bindings.Recording, config bindings.ReplayConfig) (*Playback, error) {
	reloads := map[int]bool{}
	if config.Against == nil {
		for i, in := range recording.Inputs() {
			if in.Kind == bindings.ReloadInput {
				reloads[i] = true
			}
		}
	}
	return start(recording, config, reloads)
}

// Checkpoint is a playback between two ticks, from which others can start.
type Checkpoint struct {
	*bindings.Snapshot
	reloads map[int]bool
}

// Checkpoint copies the playback, whose events must have been read.
func (p *Playback) Checkpoint() (*Checkpoint, error) {
	snapshot, err := p.Snapshot()
	if err != nil {
		return nil, err
	}
	return &Checkpoint{Snapshot: snapshot, reloads: p.reloads}, nil
}

// Start is the function [Start], from the checkpoint. The recording and the config's Against must be those that it was played with.
func (c *Checkpoint) Start(recording *bindings.Recording, config bindings.ReplayConfig) (*Playback, error) {
	config.From = c.Snapshot
	return start(recording, config, c.reloads)
}

func start(recording *bindings.Recording, config bindings.ReplayConfig, reloads map[int]bool) (*Playback, error) {
	p := &Playback{reloads: reloads}
	skip := config.Skip
	config.Skip = func(i int) bool {
		if skip != nil && skip(i) {
			return true
		}
		if p.Replay != nil {
			p.collect()
			if reloads[i] {
				p.expectReload()
			}
		}
		return false
	}

	replay, faults := recording.Replay(config)
	if replay == nil {
		return nil, faults.WithoutWarnings()
	}
	p.Replay = replay
	return p, nil
}

// expectReload has the events of the reload that comes next collected by themselves, first thing in the next step. Their tick
// would not tell them from the faults of trials that the reloaded code asks for, which follow before the clock moves.
func (p *Playback) expectReload() {
	p.reloading = true
	p.Game().World().Submit(runtime.Command{Kind: runtime.Call, Do: func(*runtime.World) { p.collect() }})
}

// Events returns the events since the last call. The caller may keep them.
func (p *Playback) Events() []event.Event {
	p.collect()
	events := p.events
	p.events = nil
	return events
}

// collect takes the world's latest events, without those in which a reload reports on itself.
func (p *Playback) collect() {
	events := p.Game().World().Events()
	if p.reloading {
		p.reloading = false
		// Events before the first Reload come from scripts that ran during the swap. The rest is the report.
		report := max(slices.IndexFunc(events, func(e event.Event) bool { return e.Kind == event.Reload }), 0)
		events = events[:report]
	}
	p.events = append(p.events, events...)
}
