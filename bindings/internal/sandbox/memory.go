package sandbox

import (
	"runtime/metrics"
	"time"
)

// memory decides when to check a State against its memory limit. Go cannot say which State owns what on the heap.
// So the heap only says when a State could be over its limit, and a census of its values decides.
type memory struct {
	work       int64  // instructions charged over the State's life
	nextCheck  int64  // work at which the clock is next read while tracking
	lastLook   int64  // work when the heap was last read
	lastCensus int64  // work at the last census
	allocated  uint64 // the process's total allocation at the last census
}

const (
	// mostBytesPerInstruction is what a loop that only makes tables allocates.
	mostBytesPerInstruction = 256
	// lookInterval catches the few instructions that allocate more, like {...}.
	lookInterval = 20 * time.Millisecond
)

// allocate charges for memory that is about to be allocated.
func (t *thread) allocate(bytes int64) {
	t.checkRoom(bytes)
	t.charge(bytes / bytesPerInstruction)
}

// checkRoom halts the call if one allocation alone would pass the limit.
func (t *thread) checkRoom(bytes int64) {
	if bytes > t.state.config.Limits.MemoryBytes {
		t.outOfMemory()
	}
}

// allocateString is allocate for one string.
func (t *thread) allocateString(bytes int64) {
	t.checkString(bytes)
	t.allocate(bytes)
}

func (t *thread) checkString(bytes int64) {
	if limit := t.state.config.Limits.StringBytes; bytes > limit {
		t.raiseLimit(LimitString, "a string would be longer than the limit of %s; "+
			"build a smaller one, or raise the limit with --%s", formatBytes(limit), LimitString)
	}
}

func (t *thread) outOfMemory() {
	t.halt(LimitMemory, "the script holds more than the memory limit of %s; look for a table that only grows, "+
		"tasks that never end, or timers, grants, effects or items that never go, or raise the limit with --%s",
		formatBytes(t.state.config.Limits.MemoryBytes), LimitMemory)
}

// isDue reports whether an eighth of the limit can have been allocated since
// the last census, and the heap has not just been read.
func (m *memory) isDue(limit int64) bool {
	work := limit / 8 / mostBytesPerInstruction
	return m.work-m.lastCensus >= work && m.work-m.lastLook >= work/4
}

// watchMemory halts the call if the State is over its limit.
func (t *thread) watchMemory(elapsed time.Duration) {
	m := &t.state.memory
	limit := t.state.config.Limits.MemoryBytes
	if !m.isDue(limit) && elapsed-t.state.meter.looked < lookInterval {
		return
	}
	m.lastLook = m.work
	t.state.meter.looked = elapsed

	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(samples)
	heap, allocated := samples[0].Value.Uint64(), samples[1].Value.Uint64()
	if heap < uint64(limit) || allocated-m.allocated < uint64(limit/8) {
		return
	}

	if t.liveBytes(limit) > limit {
		t.outOfMemory()
	}
	metrics.Read(samples)
	m.lastCensus = m.work
	m.allocated = samples[1].Value.Uint64()
}
