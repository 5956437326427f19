// Package playback plays a recording for tools that study the game, and so do not want the events of editing its files.
package playback

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/event"
)

// Playback is a replay whose events leave out what reloads say of themselves: what changed, and why a save was refused.
type Playback struct {
	*bindings.Replay
	events []event.Event
	// reloading is set if a reload was given since the events were last collected, at the tick reloadedAt.
	reloading  bool
	reloadedAt int64
}

// Start is [bindings.Recording.Replay]. The config's Skip is asked just before each input, and may read the
// playback's events, once there is a playback: a recording without ticks gets its inputs while it starts.
func Start(recording *bindings.Recording, config bindings.ReplayConfig) (*Playback, error) {
	p := &Playback{}
	reloads := map[int]int64{} // the tick of each, by its index among the inputs
	for i, in := range recording.Inputs() {
		if in.Kind == bindings.ReloadInput && config.Against == nil {
			reloads[i] = in.Tick
		}
	}
	skip := config.Skip
	config.Skip = func(i int) bool {
		if skip != nil && skip(i) {
			return true
		}
		if p.Replay != nil {
			p.collect()
			p.reloadedAt, p.reloading = reloads[i]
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
		// Events before the first Reload come from scripts that ran during the swap. The rest of that tick is the report.
		report := max(slices.IndexFunc(events, func(e event.Event) bool { return e.Kind == event.Reload }), 0)
		p.events = append(p.events, events[:report]...)
		events = events[report:]
		for len(events) > 0 && events[0].Tick == p.reloadedAt {
			events = events[1:]
		}
	}
	p.events = append(p.events, events...)
}
