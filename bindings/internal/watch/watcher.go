// Package watch tells when the content of the files under some folders has changed.
//
// Events from the operating system are only hints to look again. What counts is a comparison of
// content hashes, so the way in which an editor saves makes no difference.
package watch

import (
	"cmp"
	"runtime"
	"slices"
	"sync"
	"time"
)

const (
	// maxQuiets is how many Quiet periods a stream of events may put off a scan, or a file in use its reading.
	maxQuiets = 20
	// maxGraces is how many Grace periods a succession of absent files may put off a signal.
	maxGraces = 4
)

// Config says what to watch.
type Config struct {
	// Roots are folders, which need not exist yet. Symbolic links are followed. Below a root,
	// hidden files and folders and editors' scratch files are ignored.
	Roots []string
	// Match chooses files by path, which starts with the root. Nil matches every file.
	Match func(path string) bool
	// Quiet is how long events must pause before a scan. Unset means 25 ms.
	Quiet time.Duration
	// Grace is how long a file may be missing or empty before that counts. Unset means 300 ms.
	Grace time.Duration
	// Poll is the time between scans when no events come. Unset means 1 s, or 250 ms on Windows, where none do.
	Poll time.Duration
	// Warn hears of each problem once; watching goes on regardless. It may be nil. Warn and Match
	// are called from New and then from one other goroutine, and must not call Close.
	Warn func(error)
}

// Watcher follows the files that a Config describes.
type Watcher struct {
	config        Config
	system        system
	changes       chan struct{}
	stop, stopped chan struct{}
	closing       sync.Once

	// The rest belongs to the goroutine of run.
	notifier *notifier
	// warned holds the text of each problem that Warn has heard of.
	warned map[string]bool
	// latest is the last scan, and signalled is the one of the last signal.
	latest, signalled snapshot
	// absent holds when each missing or empty file was first seen so.
	absent map[string]time.Time
	// heldSince is when absent files began to hold back a signal.
	heldSince time.Time
	// putOff is how many scans in a row were unfinished.
	putOff int
}

// New starts watching. Any change made after it returns is noticed.
func New(c Config) *Watcher {
	return systemFor(runtime.GOOS).watch(c)
}

func (sys system) watch(c Config) *Watcher {
	w := sys.newWatcher(c)
	if sys.handlesBlock {
		w.start(&notifier{})
	} else {
		w.start(newNotifier(w.warn))
	}
	return w
}

// newWatcher fills in the defaults of a config, and returns a watcher that has not started.
func (sys system) newWatcher(c Config) *Watcher {
	c.Roots = slices.Clone(c.Roots)
	c.Quiet = cmp.Or(max(c.Quiet, 0), 25*time.Millisecond)
	c.Grace = cmp.Or(max(c.Grace, 0), 300*time.Millisecond)
	c.Poll = cmp.Or(max(c.Poll, 0), sys.poll)
	return &Watcher{
		config:  c,
		system:  sys,
		changes: make(chan struct{}, 1),
		stop:    make(chan struct{}),
		stopped: make(chan struct{}),
		warned:  map[string]bool{},
	}
}

// start makes the first scan, which later ones are compared with, and starts the goroutine.
func (w *Watcher) start(n *notifier) {
	w.notifier = n
	w.rescan(nil, false)
	w.signalled = w.latest
	go w.run()
}

// Changes receives a value when the content differs from what it was at the last signal, or at New.
// Signals that nobody has taken yet merge into one. The channel is never closed.
func (w *Watcher) Changes() <-chan struct{} { return w.changes }

// Close stops watching and waits for the watcher's goroutines. It may be called more than once.
func (w *Watcher) Close() {
	w.closing.Do(func() { close(w.stop) })
	<-w.stopped
}

// run scans when hints have paused or a poll is due, until the watcher is closed.
func (w *Watcher) run() {
	defer close(w.stopped)
	defer w.notifier.close()
	timer := time.NewTimer(w.config.Poll)
	defer timer.Stop()

	var firstHint time.Time
	for {
		select {
		case <-w.stop:
			return
		case err := <-w.notifier.problems:
			w.warn(err)
		case <-w.notifier.hints:
			if firstHint.IsZero() {
				firstHint = time.Now()
			}
			timer.Reset(min(w.config.Quiet, maxQuiets*w.config.Quiet-time.Since(firstHint)))
		case <-timer.C:
			known := w.latest
			if !firstHint.IsZero() {
				// After an event every file is read, since a write can leave size and time as they were.
				known = nil
			}
			firstHint = time.Time{}
			timer.Reset(w.look(known))
		}
	}
}

// look scans, signals if that is called for, and returns the time until the next scan.
func (w *Watcher) look(known snapshot) time.Duration {
	wary := w.system.handlesBlock && w.putOff < maxQuiets
	finished := w.rescan(known, wary)
	if !finished {
		w.putOff++
		return w.config.Quiet
	}
	w.putOff = 0
	return w.judge(time.Now())
}

// rescan replaces the latest scan, and moves the watches to suit it. Known and wary are those of a [scanner].
func (w *Watcher) rescan(known snapshot, wary bool) (finished bool) {
	s := scanner{system: w.system, match: w.config.Match, warn: w.warn, known: known, wary: wary}
	s.scan(w.config.Roots)
	w.latest = s.files
	w.notifier.follow(s.places, w.warn)
	return !s.unfinished
}

// judge signals if the latest scan calls for it, and returns the time until the next scan. One
// absent file holds back the whole signal, because the receiver reads every file.
func (w *Watcher) judge(now time.Time) time.Duration {
	changed, gone := w.latest.compare(w.signalled)
	absent := make(map[string]time.Time, len(gone))
	var wait time.Duration
	for _, path := range gone {
		absent[path] = cmp.Or(w.absent[path], now)
		wait = max(wait, w.config.Grace-now.Sub(absent[path]))
	}
	if wait > 0 {
		w.absent = absent
		w.heldSince = cmp.Or(w.heldSince, now)
		wait = min(wait, maxGraces*w.config.Grace-now.Sub(w.heldSince))
		if wait > 0 {
			return min(wait, w.config.Poll)
		}
	}

	w.absent = nil
	w.heldSince = time.Time{}
	if changed {
		w.signalled = w.latest
		offer(w.changes, struct{}{})
	}
	return w.config.Poll
}

func (w *Watcher) warn(err error) {
	if w.config.Warn != nil && !w.warned[err.Error()] {
		w.warned[err.Error()] = true
		w.config.Warn(err)
	}
}

// offer sends unless the channel is full.
func offer[T any](c chan<- T, value T) {
	select {
	case c <- value:
	default:
	}
}
