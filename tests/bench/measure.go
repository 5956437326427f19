package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"
)

// work does something n times.
type work func(n int)

// Sink keeps results from being optimised away.
var Sink int

// yardstick is one lookup in a map of 1,000 keys of 20 bytes.
func yardstick() work {
	table := map[string]int{}
	var keys [1000]string
	for i := range keys {
		keys[i] = fmt.Sprintf("Gameplay.Tag.No.%04d", i)
		table[keys[i]] = i
	}
	return func(n int) {
		for done := 0; done < n; done += len(keys) {
			for _, key := range keys[:min(len(keys), n-done)] {
				Sink += table[key]
			}
		}
	}
}

// timed returns the nanoseconds that a work takes to do something n times.
func timed(w work, n int) float64 {
	began := time.Now()
	w(n)
	return float64(time.Since(began).Nanoseconds())
}

// timedOnce returns the nanoseconds that a function takes.
func timedOnce(do func()) float64 { return timed(func(int) { do() }, 1) }

// fastest returns the nanoseconds that each work takes once. They take turns in batches of about 10 ms, so that they
// meet the same machine. Other programs can only slow a batch, so the figure is the lower quartile.
func fastest(works ...work) []float64 {
	const (
		batchTime = float64(10 * time.Millisecond)
		rounds    = 40
	)
	sizes := make([]int, len(works))
	times := make([][]float64, len(works))
	for i, w := range works {
		sizes[i] = 1
		for timed(w, sizes[i]) < batchTime {
			sizes[i] *= 2
		}
	}
	for range rounds {
		for i, w := range works {
			times[i] = append(times[i], timed(w, sizes[i])/float64(sizes[i]))
		}
	}
	each := make([]float64, len(works))
	for i := range works {
		slices.Sort(times[i])
		each[i] = times[i][rounds/4]
	}
	return each
}

// inYardsticks returns the time of one operation, in yardsticks, for a work that does so many each time.
func inYardsticks(w work, operations int) float64 {
	times := fastest(w, yardstick())
	return times[0] / float64(operations) / times[1]
}

// allocations returns how many objects a work allocates in n times, once it has run as often to warm up.
func allocations(w work, n int) uint64 {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	makeRoomForTimers()
	var before, after runtime.MemStats
	w(n)
	runtime.ReadMemStats(&before)
	w(n)
	runtime.ReadMemStats(&after)
	return after.Mallocs - before.Mallocs
}

// makeRoomForTimers grows the processor's list of timers. Go's scavenger sets one whenever it likes, and if that grew the
// list, the allocation would be counted as the work's.
func makeRoomForTimers() {
	const spare = 8
	var fired sync.WaitGroup
	for range spare {
		fired.Add(1)
		time.AfterFunc(time.Millisecond, fired.Done)
	}
	fired.Wait()
}

// liveHeap returns the bytes that are reachable.
func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // the first may leave what finalizers and pools held
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// rounded keeps three digits.
func rounded(x float64) string {
	magnitude := int(math.Floor(math.Log10(max(x, 0.1))))
	return strconv.FormatFloat(x, 'f', max(0, 2-magnitude), 64)
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}

// workload is a work that is judged in yardsticks, and must allocate nothing.
type workload struct {
	key, text string
	// Either of peer and target is zero if there is none.
	peer, target float64
	// prepare returns the work, and how many operations it does each time.
	prepare func() (w work, operations int)
	// steady is how many times bring it to its steady state.
	steady int
}

func (l workload) row() row {
	return row{key: l.key, workload: l.text, peer: figureOrNone(l.peer), target: figureOrNone(l.target), measure: l.measure}
}

func figureOrNone(x float64) string {
	if x == 0 {
		return none
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

func (l workload) measure() (string, bool) {
	w, operations := l.prepare()
	allocated := allocations(w, l.steady)
	if allocated > 0 {
		// The count is the whole process's, so after other rows it may hold a stray object.
		allocated = min(allocated, allocations(w, l.steady))
	}
	figure := inYardsticks(w, operations)
	if allocated > 0 {
		return fmt.Sprintf("%s, with %d allocations in %d", rounded(figure), allocated, l.steady*operations), false
	}
	return rounded(figure), l.target == 0 || figure <= l.target
}
