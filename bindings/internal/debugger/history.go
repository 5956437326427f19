package debugger

import (
	"math"
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/api"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
	"github.com/lyrebird/lyrebird/runtime"
)

// These bound the memory of a game that is debugged for hours. Past the last, its oldest part is forgotten.
const (
	mostKeyframes     = 64
	mostKeyframeBytes = 256_000_000
	mostEntries       = 1_000_000
)

// history is all that it takes to play a game again, up to the middle of the tick that it is in. A recording cannot do that:
// it ends at a tick, and has a join only once the join's scripts have run. A nil history keeps nothing.
type history struct {
	// keyframes are in order. Only the first may be the game's start.
	keyframes []keyframe
	entries   []entry

	// ticksSince and dueAt pace the keyframes. The time is that of the track.
	ticksSince int
	dueAt      time.Time
}

// keyframe is a moment to play on from.
type keyframe struct {
	clock int64
	// entry is the index of the first that comes after it.
	entry int
	// Either there is a snapshot, or start makes the game anew. That gives nil if the game cannot start.
	snapshot *loader.Snapshot
	start    func(api.Debugger) *loader.Session
}

// entry is something that reached the game from outside, or if do is nil, some ticks.
type entry struct {
	do    func(*loader.Session)
	ticks int
	// clock is the count at the end of those, by which a replay can tell that it has gone the same way.
	clock int64
}

// NewGame returns the track for a game that is about to start. The function must start the same game again for another track.
func (d *Debugger) NewGame(start func(api.Debugger) *loader.Session) *Track {
	t := d.NewTrack()
	t.history = &history{keyframes: []keyframe{{start: start}}}
	return t
}

// Join follows a game that is under way, and between two ticks. It can go back as far as this moment.
func (d *Debugger) Join(session *loader.Session) *Track {
	t := d.NewTrack()
	session.Debug(t)
	if snapshot, err := session.Snapshot(); err == nil {
		t.history = &history{keyframes: []keyframe{{snapshot: snapshot}}}
	}
	return t
}

// Record hears of what the host is about to do to the game, other than submit a command. The track may be nil.
func (t *Track) Record(again func(*loader.Session)) {
	if t != nil && t.history != nil {
		t.history.entries = append(t.history.entries, entry{do: again})
	}
}

// Taking implements runtime.Probe. A replay is an exact copy, so the command's entities are the same there.
func (t *Track) Taking(c runtime.Command) {
	if t.history == nil {
		return
	}
	// Stored as in a recording, the payload is safe from the host and from scripts. One that cannot be has failed the real game too.
	stored, _ := recording.FromCommand(c)
	stored.Target.Entity = uint64(c.Entity)
	t.Record(func(s *loader.Session) {
		again, _ := stored.Command()
		s.World.Submit(again)
		if !again.Kind.IsInput() {
			s.World.Flush()
		}
	})
}

func (h *history) addTick(clock int64) {
	if h == nil {
		return
	}
	h.ticksSince++
	last := len(h.entries) - 1
	if last < h.keyframes[len(h.keyframes)-1].entry || h.entries[last].do != nil {
		h.entries = append(h.entries, entry{})
		last++
	}
	h.entries[last].ticks++
	h.entries[last].clock = clock
}

// keepKeyframeIfDue follows a tick. Keyframes are at least a second of the game apart, and take at most a tenth of its time.
func (t *Track) keepKeyframeIfDue() {
	h := t.history
	if h == nil || h.ticksSince < t.host.World.TickRate() || t.Now().Before(h.dueAt) || t.debugger.isDetached.Load() {
		return
	}
	began := time.Now()
	snapshot, err := t.session().Snapshot()
	if err == nil {
		h.keyframes = append(h.keyframes, keyframe{clock: t.clock, entry: len(h.entries), snapshot: snapshot})
		h.thin(t.clock)
	}
	h.ticksSince = 0
	h.dueAt = t.Now().Add(10 * time.Since(began))
}

// session returns nil while a file loads apart from any game.
func (t *Track) session() *loader.Session {
	session, _ := t.host.Features.(*loader.Session)
	return session
}

// thin keeps the history within its bounds. Most steps back are short, so keyframes are left the further apart the older they are.
func (h *history) thin(now int64) {
	for len(h.keyframes) > mostKeyframes || len(h.keyframes) > 2 && h.bytes() > mostKeyframeBytes {
		least, leastWorth := 1, math.Inf(1)
		for i := 1; i < len(h.keyframes)-1; i++ {
			gap := h.keyframes[i+1].clock - h.keyframes[i-1].clock
			if worth := float64(gap) / float64(now-h.keyframes[i-1].clock); worth < leastWorth {
				least, leastWorth = i, worth
			}
		}
		h.keyframes = slices.Delete(h.keyframes, least, least+1)
	}

	for len(h.entries) > mostEntries && len(h.keyframes) > 1 {
		h.keyframes = slices.Delete(h.keyframes, 0, 1)
		forgotten := h.keyframes[0].entry
		h.entries = slices.Delete(h.entries, 0, forgotten)
		for i := range h.keyframes {
			h.keyframes[i].entry -= forgotten
		}
	}
}

func (h *history) bytes() int64 {
	var snapshots []*loader.Snapshot
	for _, k := range h.keyframes {
		if k.snapshot != nil {
			snapshots = append(snapshots, k.snapshot)
		}
	}
	return loader.SnapshotBytes(snapshots)
}
