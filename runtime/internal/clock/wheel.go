package clock

import (
	"cmp"
	"slices"
)

// Kind orders the timers that share a deadline.
type Kind uint8

// The kinds, in the order in which they fire.
const (
	Execution Kind = iota
	Expiry
	Wait
)

// Owner is told when its timer is due.
type Owner interface{ Fire(Kind) }

// Timer is embedded in its owner, and must not be copied while it is set. The zero value is not set.
type Timer struct {
	// Deadline stays readable after the timer has fired.
	Deadline int64
	order    uint64 // the kind, then the order made
	bucket   int16
	set      bool
	index    int32 // in the bucket; -1 once in the due list
}

// IsSet reports whether the timer has yet to fire.
func (t *Timer) IsSet() bool { return t.set }

// Rank returns the place in the order made of a timer that is set, or has just fired.
func (t *Timer) Rank() uint64 { return t.order % (1 << kindShift) }

const (
	buckets   = 512
	kindShift = 56
)

type entry struct {
	timer *Timer
	owner Owner
}

// dueEntry is an entry with what its timer was when it fell due. The timer may be stopped or set again before its turn.
type dueEntry struct {
	deadline int64
	order    uint64
	entry
}

func compare(a, b dueEntry) int {
	if a.deadline != b.deadline {
		return cmp.Compare(a.deadline, b.deadline)
	}
	return cmp.Compare(a.order, b.order)
}

// Wheel keeps timers in a ring of per-tick buckets, so that a tick costs what is due in it. A timer
// more than one turn away is passed over once a turn.
type Wheel struct {
	// Made is the last rank that was given.
	Made uint64
	// Warm, if set, is shown owners a little before they fire, to read the memory that they will use. The
	// processor then waits for many of those reads at once, and not for each in its turn.
	Warm func(Owner)

	clock   *Clock
	ring    [2 * buckets][]entry // the second half is for timers that were more than a turn away
	spare   [][]entry            // the storage of emptied buckets
	due     []dueEntry           // sorted; those from next on have yet to fire
	next    int
	firing  bool
	firedAt int64 // the last tick whose bucket was taken
	set     int
}

// NewWheel returns a wheel whose Fire must be called once on every later tick of the clock.
func NewWheel(c *Clock) *Wheel { return &Wheel{clock: c, firedAt: c.Tick} }

// Restart follows a jump of the clock, for a wheel on which no timer is set. Made is the last rank that was given.
func (w *Wheel) Restart(made uint64) {
	w.Made = made
	w.firedAt = w.clock.Tick
}

// Len returns the number of timers that are set.
func (w *Wheel) Len() int { return w.set }

// Set makes a timer fire on the first tick at or after the deadline. One that is already due fires in
// its turn if timers are firing, and otherwise at the next chance.
func (w *Wheel) Set(t *Timer, owner Owner, kind Kind, deadline int64) {
	w.Made++
	w.insert(t, owner, uint64(kind)<<kindShift|w.Made, deadline)
}

// Repeat is Set for the next beat of a rhythm. Timers that keep beating together fire in the order of
// their rank, which Rank gave when the rhythm began.
func (w *Wheel) Repeat(t *Timer, owner Owner, kind Kind, rank uint64, deadline int64) {
	w.insert(t, owner, uint64(kind)<<kindShift|rank, deadline)
}

// Rank returns the next place in the order made.
func (w *Wheel) Rank() uint64 {
	w.Made++
	return w.Made
}

func (w *Wheel) insert(t *Timer, owner Owner, order uint64, deadline int64) {
	w.Stop(t)
	w.set++
	t.Deadline, t.order, t.set = deadline, order, true
	if w.firing && deadline <= w.clock.Now {
		e := dueEntry{deadline, order, entry{t, owner}}
		at, _ := slices.BinarySearchFunc(w.due[w.next:], e, compare)
		w.due = slices.Insert(w.due, w.next+at, e)
		t.index = -1
		return
	}
	tick := max(w.clock.TickAt(deadline), w.firedAt+1)
	if t.bucket = int16(uint64(tick) % buckets); tick-w.firedAt > buckets {
		t.bucket += buckets
	}
	bucket := &w.ring[t.bucket]
	if last := len(w.spare) - 1; *bucket == nil && last >= 0 {
		*bucket, w.spare = w.spare[last], w.spare[:last]
	}
	t.index = int32(len(*bucket))
	*bucket = append(*bucket, entry{t, owner})
}

// Stop keeps a timer from firing. It may be called on one that is not set.
func (w *Wheel) Stop(t *Timer) {
	if t.set {
		w.stop(t)
	}
}

func (w *Wheel) stop(t *Timer) {
	t.set = false
	w.set--
	if t.index < 0 {
		return
	}
	bucket := w.ring[t.bucket]
	last := len(bucket) - 1
	bucket[t.index] = bucket[last]
	bucket[t.index].timer.index = t.index
	bucket[last] = entry{}
	w.store(t.bucket, bucket[:last])
}

func (w *Wheel) store(at int16, bucket []entry) {
	if len(bucket) == 0 && bucket != nil {
		w.spare = append(w.spare, bucket)
		bucket = nil
	}
	w.ring[at] = bucket
}

// collect moves the timers of a bucket that are due to the due list.
func (w *Wheel) collect(at int16) {
	bucket, kept := w.ring[at], 0
	for _, e := range bucket {
		if t := e.timer; t.Deadline <= w.clock.Now {
			t.index = -1
			w.due = append(w.due, dueEntry{t.Deadline, t.order, e})
		} else {
			t.index, bucket[kept] = int32(kept), e
			kept++
		}
	}
	clear(bucket[kept:])
	w.store(at, bucket[:kept])
}

// Fire fires what is due: by deadline, then kind, then the order made.
func (w *Wheel) Fire() {
	if w.firedAt = w.clock.Tick; w.set == 0 {
		return
	}
	at := int16(w.firedAt % buckets)
	w.collect(at + buckets)
	w.collect(at)
	if !slices.IsSortedFunc(w.due, compare) {
		slices.SortFunc(w.due, compare)
	}

	w.firing = true
	for w.next < len(w.due) {
		const ahead = 64
		if w.next%ahead == 0 && w.Warm != nil && len(w.due) > ahead {
			for _, e := range w.due[w.next:min(w.next+ahead, len(w.due))] {
				w.Warm(e.owner)
			}
		}
		e := w.due[w.next]
		w.next++
		if t := e.timer; t.set && t.order == e.order && t.Deadline == e.deadline && t.index < 0 {
			t.set = false
			w.set--
			e.owner.Fire(Kind(e.order >> kindShift))
		}
	}
	clear(w.due)
	w.due, w.next, w.firing = w.due[:0], 0, false
}
