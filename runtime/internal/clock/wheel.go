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
	// Deadline is in microseconds. It stays readable after the timer has fired.
	Deadline int64
	// order has the kind in its top byte and the rank below, so one comparison sorts by both.
	order uint64
	// bucket is its place in the wheel's ring.
	bucket int16
	set    bool
	// index is its place in that bucket, or inDueList.
	index int32
}

// IsSet reports whether the timer has yet to fire.
func (t *Timer) IsSet() bool { return t.set }

// Rank returns the rank of a timer that is set, or has just fired. Ranks count up in the order in which timers are
// made, and decide between those with the same deadline and kind.
func (t *Timer) Rank() uint64 { return t.order % (1 << kindShift) }

const (
	// buckets is how many ticks one turn of the wheel takes.
	buckets = 512
	// kindShift is where the kind begins in a timer's order.
	kindShift = 56
	// inDueList is the index of a timer that has left its bucket to be fired.
	inDueList = -1
)

// entry is a timer in a bucket.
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

// compare sorts timers into the order in which they fire.
func compare(a, b dueEntry) int {
	if a.deadline != b.deadline {
		return cmp.Compare(a.deadline, b.deadline)
	}
	return cmp.Compare(a.order, b.order)
}

// isSorted is slices.IsSortedFunc in the order of compare, without a call for each pair. Every tick asks, and the answer is mostly yes.
func isSorted(due []dueEntry) bool {
	for i := 1; i < len(due); i++ {
		earlier, later := &due[i-1], &due[i]
		if later.deadline < earlier.deadline || later.deadline == earlier.deadline && later.order < earlier.order {
			return false
		}
	}
	return true
}

// Wheel keeps timers in a ring of per-tick buckets, so that a tick costs what is due in it. A timer
// more than one turn away is passed over once a turn.
type Wheel struct {
	// Made is the last rank that was given.
	Made uint64
	// Warm, if set, is shown owners a little before they fire, to read the memory that they will use. The
	// processor then waits for many of those reads at once, and not for each in its turn.
	Warm func(Owner)

	clock *Clock
	// ring holds each timer in the bucket of its tick, modulo buckets. The second half is for timers that were more
	// than a turn away, which keeps them out of the buckets that empty on every turn.
	// A bucket is the place of a list, or 0 while it is empty, which keeps a wheel small to copy.
	ring [2 * buckets]uint16
	// lists holds the entries of the buckets. The first stays empty, and so are those whose places are in spare.
	lists [][]entry
	spare []uint16

	// due holds this tick's timers in order, during Fire. Those from next on have yet to fire.
	due    []dueEntry
	next   int
	firing bool
	// firedAt is the last tick whose bucket was collected.
	firedAt int64
	// count is how many timers are set.
	count int
}

// NewWheel returns a wheel whose Fire must be called once on every later tick of the clock.
func NewWheel(c *Clock) *Wheel { return &Wheel{clock: c, firedAt: c.Tick, lists: make([][]entry, 1)} }

// Restart follows a jump of the clock, for a wheel on which no timer is set. New ranks go on from made.
func (w *Wheel) Restart(made uint64) {
	w.Made = made
	w.firedAt = w.clock.Tick
}

// Len returns the number of timers that are set.
func (w *Wheel) Len() int { return w.count }

// Set makes a timer fire on the first tick at or after the deadline. One that is already due fires in
// its turn if timers are firing, and otherwise at the next chance.
func (w *Wheel) Set(t *Timer, owner Owner, kind Kind, deadline int64) {
	w.Made++
	w.insert(t, owner, uint64(kind)<<kindShift|w.Made, deadline)
}

// Repeat is Set with a rank that was given earlier. A periodic timer passes the same rank for each period, so timers
// that keep falling due together keep their order.
func (w *Wheel) Repeat(t *Timer, owner Owner, kind Kind, rank uint64, deadline int64) {
	w.insert(t, owner, uint64(kind)<<kindShift|rank, deadline)
}

// Rank hands out the next rank, for Repeat.
func (w *Wheel) Rank() uint64 {
	w.Made++
	return w.Made
}

// insert sets a timer, which is stopped first if it is set.
func (w *Wheel) insert(t *Timer, owner Owner, order uint64, deadline int64) {
	w.Stop(t)
	w.count++
	t.Deadline = deadline
	t.order = order
	t.set = true

	// A timer that is already due takes its place among those that have yet to fire in this tick.
	if w.firing && deadline <= w.clock.Now {
		e := dueEntry{deadline: deadline, order: order, entry: entry{timer: t, owner: owner}}
		at, _ := slices.BinarySearchFunc(w.due[w.next:], e, compare)
		w.due = slices.Insert(w.due, w.next+at, e)
		t.index = inDueList
		return
	}

	tick := max(w.clock.TickAt(deadline), w.firedAt+1)
	t.bucket = int16(uint64(tick) % buckets)
	if tick-w.firedAt > buckets {
		t.bucket += buckets
	}

	if w.ring[t.bucket] == 0 {
		w.ring[t.bucket] = w.takeList()
	}
	bucket := &w.lists[w.ring[t.bucket]]
	t.index = int32(len(*bucket))
	*bucket = append(*bucket, entry{timer: t, owner: owner})
}

// takeList returns the place of an empty list, which has room if it has been used before.
func (w *Wheel) takeList() uint16 {
	last := len(w.spare) - 1
	if last < 0 {
		w.lists = append(w.lists, nil)
		return uint16(len(w.lists) - 1)
	}
	place := w.spare[last]
	w.spare = w.spare[:last]
	return place
}

// Stop keeps a timer from firing. It may be called on one that is not set.
func (w *Wheel) Stop(t *Timer) {
	if t.set {
		w.stop(t)
	}
}

// stop is apart from Stop so that the check for a timer that is not set is inlined.
func (w *Wheel) stop(t *Timer) {
	t.set = false
	w.count--
	if t.index < 0 {
		return // it is in the due list, where Fire will pass over it
	}

	// The bucket's last entry takes its place.
	bucket := w.lists[w.ring[t.bucket]]
	last := len(bucket) - 1
	bucket[t.index] = bucket[last]
	bucket[t.index].timer.index = t.index
	bucket[last] = entry{}
	w.store(t.bucket, bucket[:last])
}

// store puts a shortened bucket back. An empty one gives its list to the spares.
func (w *Wheel) store(at int16, bucket []entry) {
	place := w.ring[at]
	w.lists[place] = bucket
	if len(bucket) == 0 && place != 0 {
		w.spare = append(w.spare, place)
		w.ring[at] = 0
	}
}

// collect moves the timers of a bucket that are due to the due list.
func (w *Wheel) collect(at int16) {
	bucket := w.lists[w.ring[at]]
	kept := 0
	for _, e := range bucket {
		t := e.timer
		if t.Deadline <= w.clock.Now {
			t.index = inDueList
			w.due = append(w.due, dueEntry{deadline: t.Deadline, order: t.order, entry: e})
		} else {
			t.index = int32(kept)
			bucket[kept] = e
			kept++
		}
	}
	clear(bucket[kept:])
	w.store(at, bucket[:kept])
}

// Fire fires what is due: by deadline, then kind, then the order made.
func (w *Wheel) Fire() {
	w.firedAt = w.clock.Tick
	if w.count == 0 {
		return
	}

	at := int16(w.firedAt % buckets)
	w.collect(at + buckets)
	w.collect(at)
	if !isSorted(w.due) {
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
		// The entry is stale if an earlier owner has stopped its timer, or set it again.
		t := e.timer
		if t.set && t.order == e.order && t.Deadline == e.deadline && t.index < 0 {
			t.set = false
			w.count--
			e.owner.Fire(Kind(e.order >> kindShift))
		}
	}

	clear(w.due)
	w.due = w.due[:0]
	w.next = 0
	w.firing = false
}
