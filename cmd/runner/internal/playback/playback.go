// Package playback plays a recording for tools that study the game, to which the saving of a file is no event.
package playback

import (
	"slices"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/runtime/def"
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
	p, skip, reloads := &Playback{}, config.Skip, map[int]int64{}
	for i, in := range recording.Inputs() {
		if in.Kind == bindings.ReloadInput && config.Against == nil {
			reloads[i] = in.Tick
		}
	}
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
	var faults def.Faults
	if p.Replay, faults = recording.Replay(config); p.Replay == nil {
		return nil, faults.WithoutWarnings()
	}
	return p, nil
}

// Events returns the events since the last call, and keeps no hold on them.
func (p *Playback) Events() (events []event.Event) {
	p.collect()
	events, p.events = p.events, nil
	return events
}

func (p *Playback) collect() {
	events := p.Game().World().Events()
	if p.reloading {
		// Scripts run during the swap, and all that follows in that tick is the reload's own account.
		swap := max(slices.IndexFunc(events, func(e event.Event) bool { return e.Kind == event.Reload }), 0)
		p.events, events, p.reloading = append(p.events, events[:swap]...), events[swap:], false
		for len(events) > 0 && events[0].Tick == p.reloadedAt {
			events = events[1:]
		}
	}
	p.events = append(p.events, events...)
}
