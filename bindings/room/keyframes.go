package room

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/bindings/internal/recording"
)

// maxKeyframeBytes bounds the memory of all of a room's keyframes.
const maxKeyframeBytes = 256_000_000

// keyframe is a snapshot that seeks start from.
type keyframe struct {
	snapshot *bindings.Snapshot
	// own is its game's recording up to it. It is a moment of any recording that begins so.
	own recording.Mark
	// source is set if its game was a replay, and is the recording of that. It is then also a moment of the replay of any
	// recording that begins so: under the content changedTo, or if that is nil, under the recorded features.
	source    recording.Mark
	changedTo *content
	// faults are those of a replay's scripts so far.
	faults scriptFaults

	// These two belong to the pool.
	series series
	serial int
}

// series is keyframes that stand in for each other: a seek that lacks one starts from the one before.
type series int

const (
	recordedSeries series = iota
	changedSeries
	// spareSeries serves only the game of the quick save, or that of a replay which may yet be played on from.
	spareSeries
)

var errUnrecorded = errors.New("the recording in memory has stopped")

// newKeyframe takes a snapshot of a game that is being recorded on a reel.
func newKeyframe(take func() (*bindings.Snapshot, error), reel *recording.Reel) (*keyframe, error) {
	if reel.IsFull() {
		return nil, errUnrecorded
	}
	snapshot, err := take()
	if err != nil {
		return nil, err
	}
	own, ok := reel.MarkAt(snapshot.Tick())
	if !ok {
		return nil, errUnrecorded
	}
	return &keyframe{snapshot: snapshot, own: own}, nil
}

func (k *keyframe) tick() int64 { return k.snapshot.Tick() }

// serves reports whether a keyframe is a moment of the replay of a recording. ChangedTo is nil for the recorded features.
func (k *keyframe) serves(source *recording.Copy, changedTo *content) bool {
	return changedTo == nil && source.Has(k.own) || changedTo == k.changedTo && source.Has(k.source)
}

// keyframes is the pool of a room. Seeks use it from their own goroutines.
type keyframes struct {
	// These two are set before the first game starts. The stopwatch is real even where Config.Now is not.
	maxBytes  int64
	stopwatch func() time.Time

	mutex sync.Mutex
	// list is sorted by series, and then by tick.
	list []*keyframe
	// added counts all that there have been.
	added int
}

// take tries to add a keyframe, and tells a pacer how that went. Where there is none, a seek plays from further back.
func (ks *keyframes) take(p *pacer, makeOne func() (*keyframe, error)) {
	began := ks.stopwatch()
	k, err := makeOne()
	fits := err == nil && bindings.SnapshotBytes(k.snapshot) <= ks.maxBytes
	if fits {
		ks.add(k)
	}
	p.addTry(ks.stopwatch().Sub(began), fits)
}

func (ks *keyframes) add(k *keyframe) {
	ks.mutex.Lock()
	defer ks.mutex.Unlock()
	ks.added++
	k.serial = ks.added
	if k.changedTo != nil {
		k.series = changedSeries
	}
	// A game that is started again goes through the same moments.
	ks.list = slices.DeleteFunc(ks.list, func(old *keyframe) bool {
		return old.own == k.own && old.source == k.source && old.changedTo == k.changedTo
	})
	at, _ := slices.BinarySearchFunc(ks.list, k, compareKeyframes)
	ks.list = slices.Insert(ks.list, at, k)

	for ks.bytes() > ks.maxBytes {
		least := ks.leastUseful()
		ks.list = slices.Delete(ks.list, least, least+1)
	}
}

func compareKeyframes(a, b *keyframe) int {
	return cmp.Or(cmp.Compare(a.series, b.series), cmp.Compare(a.tick(), b.tick()))
}

// bytes returns the memory of the keyframes. The caller holds the mutex.
func (ks *keyframes) bytes() int64 {
	snapshots := make([]*bindings.Snapshot, len(ks.list))
	for i, k := range ks.list {
		snapshots[i] = k.snapshot
	}
	return bindings.SnapshotBytes(snapshots...)
}

// leastUseful returns the index of the keyframe to drop first. The caller holds the mutex.
func (ks *keyframes) leastUseful() (least int) {
	leastWorth := math.Inf(1)
	for i, k := range ks.list {
		worth := ks.worth(i)
		if worth < leastWorth || worth == leastWorth && k.serial < ks.list[least].serial {
			least, leastWorth = i, worth
		}
	}
	return least
}

// worth is the gap in ticks that dropping a keyframe would leave, of which age takes up to half. So old keyframes are thinned
// first, and yet no seek takes much over twice as long as another. The ends of a series go last.
func (ks *keyframes) worth(i int) float64 {
	k := ks.list[i]
	if k.series == spareSeries {
		return 0
	}
	if i == 0 || i == len(ks.list)-1 || ks.list[i-1].series != ks.list[i+1].series {
		return math.Inf(1)
	}
	gap := ks.list[i+1].tick() - ks.list[i-1].tick()
	age := float64(ks.added-k.serial) / float64(ks.added)
	return float64(gap) / (1 + age)
}

// latest returns the last keyframe up to a tick that serves a replay, or nil.
func (ks *keyframes) latest(tick int64, source *recording.Copy, changedTo *content) (found *keyframe) {
	ks.mutex.Lock()
	defer ks.mutex.Unlock()
	for _, k := range ks.list {
		isLater := found == nil || k.tick() > found.tick()
		if k.tick() <= tick && isLater && k.serves(source, changedTo) {
			found = k
		}
	}
	return found
}

// sort gives each keyframe the series that a function finds for it, and drops those that have none.
func (ks *keyframes) sort(seriesOf func(*keyframe) (series, bool)) {
	ks.mutex.Lock()
	defer ks.mutex.Unlock()
	var kept []*keyframe
	for _, k := range ks.list {
		s, isOfUse := seriesOf(k)
		if isOfUse {
			k.series = s
			kept = append(kept, k)
		}
	}
	slices.SortFunc(kept, compareKeyframes)
	ks.list = kept
}

// sortKeyframes follows a change of the live game, the content or the quick save, and drops what no seek can use any more.
func (r *Room) sortKeyframes() {
	if !r.isPlayground() || r.live.game == nil {
		return
	}
	live := r.live.recording.Copy(nil)
	var others []*recording.Copy
	if r.quickSave.exact != nil {
		others = append(others, r.quickSave.exact.recording)
	}
	if r.past != nil && r.past.replay != nil {
		others = append(others, r.past.recording.Copy(nil))
	}

	r.keyframes.sort(func(k *keyframe) (series, bool) {
		switch {
		case k.serves(live, nil):
			return recordedSeries, true
		case k.serves(live, r.content):
			return changedSeries, true
		}
		return spareSeries, slices.ContainsFunc(others, func(other *recording.Copy) bool { return k.serves(other, nil) })
	})
}

// takeKeyframe tries to take one of a game that is live, or about to be.
func (r *Room) takeKeyframe(g *recordedGame) {
	r.keyframes.take(&g.pacer, func() (*keyframe, error) { return newKeyframe(g.game.Snapshot, g.recording) })
}
