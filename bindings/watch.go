package bindings

import (
	"cmp"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/lyrebird/lyrebird/bindings/internal/archive"
	"github.com/lyrebird/lyrebird/bindings/internal/loader"
	"github.com/lyrebird/lyrebird/bindings/internal/spec"
	"github.com/lyrebird/lyrebird/bindings/internal/watch"
	"github.com/lyrebird/lyrebird/runtime"
)

// Watch calls [Game.Reload], through a command, whenever the features' files change, until stop is called.
// Warn, which may be nil, hears of trouble with watching, on another goroutine.
func (g *Game) Watch(warn func(error)) (stop func()) {
	submitReload := func(c *Catalog) {
		reload := func(*runtime.World) {
			_ = g.Reload(c) // its faults are among the events
		}
		g.World().Submit(runtime.Command{Kind: runtime.Call, Do: reload})
	}
	return g.catalog.Watch(submitReload, warn)
}

// Watch reads the features again whenever their files change, until stop is called, and once at the start
// in case they already have. It hands each new catalog to changed. Both that and warn, which may be nil
// and hears of trouble with watching, run on other goroutines.
func (c *Catalog) Watch(changed func(*Catalog), warn func(error)) (stop func()) {
	changes, stopWatching := WatchPaths(c.features.Dirs, warn)
	done := make(chan struct{})

	var reader sync.WaitGroup
	reader.Go(func() {
		latest := c.features
		for {
			began := time.Now()
			next, err := latest.Rescan()
			if err == nil {
				latest = next
				changed(&Catalog{features: next, readTime: time.Since(began)})
			} else if warn != nil {
				warn(err)
			}

			select {
			case <-changes:
			case <-done:
				return
			}
		}
	})

	return sync.OnceFunc(func() {
		close(done)
		reader.Wait()
		stopWatching()
	})
}

// WatchPaths signals whenever a script, a data file, an asset or a zip at or under some paths changes, until stop is called.
// Warn, which may be nil, hears of trouble with watching, on another goroutine.
//
// Deprecated: It serves the runner command, and keeps working. A host reloads with [Game.Watch] or [Catalog.Watch].
func WatchPaths(paths []string, warn func(error)) (changes <-chan struct{}, stop func()) {
	roots := make([]string, len(paths))
	for i, path := range paths {
		roots[i] = rootToWatch(path)
	}
	matters := func(name string) bool { return loader.Loadable(name) || archive.IsZip(name) }
	watcher := watch.New(watch.Config{Roots: roots, Match: matters, Warn: warn})
	return watcher.Changes(), watcher.Close
}

// rootToWatch returns what to watch for a path: a zip itself, the folder of any other file, and the whole of a feature for
// anything within it. A spec's feature is as much under test as the spec.
func rootToWatch(path string) string {
	if archive.IsZip(path) {
		return path
	}
	folder := path
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		folder = filepath.Dir(path)
	}
	feature := spec.FeatureFolder(filepath.Join(folder, loader.EntryFile))
	return cmp.Or(feature, folder)
}
