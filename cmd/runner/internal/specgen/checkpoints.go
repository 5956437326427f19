package specgen

import (
	"slices"
	"time"

	"github.com/lyrebird/lyrebird/bindings"
	"github.com/lyrebird/lyrebird/cmd/runner/internal/playback"
)

const (
	// playPerCheckpoint is how many times longer than its last checkpoint took a try must play before the next. Most tries
	// fail, and their checkpoints are thrown away.
	playPerCheckpoint = 10
	// A trail that outgrows either of these loses every other checkpoint.
	mostCheckpoints     = 256
	mostCheckpointBytes = 128_000_000
)

// trail is checkpoints of one playing, oldest first. Another playing is the same up to the first input in which it differs,
// so it can start from the last checkpoint before that.
type trail struct {
	checkpoints []*playback.Checkpoint
	// cost is that of the last checkpoint, and due is when the next may be taken.
	cost time.Duration
	due  time.Time
	// stopped is set once a checkpoint has failed, or was too large to keep.
	stopped bool
}

// branch returns the trail of a playing that first differs in an input of some tick, and has yet to begin.
func (t *trail) branch(tick int64) *trail {
	shared := len(t.checkpoints)
	for shared > 0 && t.checkpoints[shared-1].Tick() > tick {
		shared--
	}
	b := &trail{checkpoints: slices.Clone(t.checkpoints[:shared]), cost: t.cost, stopped: t.stopped}
	if shared > 0 {
		b.due = time.Now().Add(playPerCheckpoint * t.cost)
	}
	return b
}

// last returns the last checkpoint, or nil.
func (t *trail) last() *playback.Checkpoint {
	if len(t.checkpoints) == 0 {
		return nil
	}
	return t.checkpoints[len(t.checkpoints)-1]
}

// follow adds a checkpoint of a playback, if one is due. One that is done has had the inputs of its tick, and so gives none.
func (t *trail) follow(p *playback.Playback) {
	began := time.Now()
	if t.stopped || began.Before(t.due) || p.Done() {
		return
	}
	checkpoint, err := p.Checkpoint()
	if err != nil || bindings.SnapshotBytes(checkpoint.Snapshot) > mostCheckpointBytes/2 {
		t.stopped = true
		return
	}

	t.checkpoints = append(t.checkpoints, checkpoint)
	for len(t.checkpoints) > mostCheckpoints || t.bytes() > mostCheckpointBytes {
		t.thin()
	}
	t.cost = time.Since(began)
	t.due = time.Now().Add(playPerCheckpoint * t.cost)
}

func (t *trail) bytes() int64 {
	snapshots := make([]*bindings.Snapshot, len(t.checkpoints))
	for i, c := range t.checkpoints {
		snapshots[i] = c.Snapshot
	}
	return bindings.SnapshotBytes(snapshots...)
}

// thin keeps every other checkpoint, beginning with the first.
func (t *trail) thin() {
	var kept []*playback.Checkpoint
	for pair := range slices.Chunk(t.checkpoints, 2) {
		kept = append(kept, pair[0])
	}
	t.checkpoints = kept
}
