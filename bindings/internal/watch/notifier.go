package watch

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"

	"github.com/fsnotify/fsnotify"
)

// notifier turns the operating system's events into hints. The zero value never hints, which
// leaves the watcher to its polling.
type notifier struct {
	// hints says that something may have changed.
	hints    chan struct{}
	problems chan error

	source *fsnotify.Watcher
	// add is source.Add, unless a test has replaced it.
	add func(folder string) error
	// watched holds each folder as it was when its watch was set.
	watched map[string]fs.FileInfo
	// places is from the latest scan, and is read by drainEvents.
	places   atomic.Pointer[places]
	draining sync.WaitGroup
}

// newNotifier starts listening. If the system refuses, it warns and returns one that never hints.
func newNotifier(warn func(error)) *notifier {
	source, err := fsnotify.NewWatcher()
	if err != nil {
		warn(fallback("start watching files", err))
		return &notifier{}
	}
	n := &notifier{
		hints:    make(chan struct{}, 1),
		problems: make(chan error, 1),
		source:   source,
		add:      source.Add,
		watched:  map[string]fs.FileInfo{},
	}
	n.places.Store(&places{})
	n.draining.Go(n.drainEvents)
	n.draining.Go(n.drainErrors)
	return n
}

// drainEvents turns events into hints. It and drainErrors have goroutines of their own, apart from the scans,
// because adding a watch can wait for a delivery.
func (n *notifier) drainEvents() {
	for event := range n.source.Events {
		if n.places.Load().include(filepath.Clean(event.Name)) {
			offer(n.hints, struct{}{})
		}
	}
}

func (n *notifier) drainErrors() {
	for err := range n.source.Errors {
		offer(n.hints, struct{}{})
		// A scan makes up for lost events, and EINVAL comes from dropping a watch that has gone.
		if !errors.Is(err, fsnotify.ErrEventOverflow) && !errors.Is(err, syscall.EINVAL) {
			offer(n.problems, fallback("watch files", err))
		}
	}
}

// follow moves the watches to p. A new watch is itself a hint, since its folder may have changed
// between the scan and now.
func (n *notifier) follow(p places, warn func(error)) {
	if n.source == nil {
		return
	}
	n.places.Store(&p)
	wanted := maps.Clone(p.folders)
	for entry := range p.entries {
		wanted[filepath.Dir(entry)] = true
	}
	// Dropping comes first: a renamed folder would otherwise share the watch on its old name.
	n.dropStale(wanted)
	for folder := range wanted {
		if n.watched[folder] != nil {
			continue
		}
		info, err := os.Stat(folder)
		if err == nil {
			err = n.add(folder)
		}
		switch {
		case err == nil:
			n.watched[folder] = info
			offer(n.hints, struct{}{})
		case errors.Is(err, syscall.ENOSPC):
			warn(fallback("watch folders", errors.New("the system is out of watches (raise fs.inotify.max_user_watches)")))
		case !missing(err) && p.folders[folder]:
			warn(fallback("watch "+folder, err))
		}
	}
}

// dropStale forgets the watches that are unwanted, have lapsed, or follow a folder that has moved.
func (n *notifier) dropStale(wanted map[string]bool) {
	live := map[string]bool{}
	for _, folder := range n.source.WatchList() {
		live[folder] = true
	}
	for folder, before := range n.watched {
		info, err := os.Stat(folder)
		if err != nil || !wanted[folder] || !live[folder] || !os.SameFile(before, info) {
			_ = n.source.Remove(folder) // It fails only if the watch has gone already.
			delete(n.watched, folder)
		}
	}
}

func (n *notifier) close() {
	if n.source != nil {
		_ = n.source.Close() // Nothing was written, so a failure loses nothing.
		n.draining.Wait()
	}
}

// fallback words a problem after which the watcher relies on polling.
func fallback(action string, err error) error {
	return fmt.Errorf("%s: %w; polling will still find changes, but later", action, err)
}
