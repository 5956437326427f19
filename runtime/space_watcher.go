package runtime

import "github.com/lyrebird/lyrebird/runtime/def"

// SpaceWatcher hears the questions about space that a game asks, so that a tool can draw them. It may read the world, and
// must not change it.
type SpaceWatcher interface {
	// Traced hears each [World.Trace], with its result.
	Traced(ray Ray, hit def.Hit, met bool)
	// Targeted hears each [World.Target], including those of waits for a target. The entity is the one that looked.
	Targeted(e def.Entity, how def.Targeting, found def.Target)
}

// WatchSpace gives the world its one watcher, or with nil takes it away. The watcher is not in snapshots, and does not hear
// what is asked within [World.Observe].
func (w *World) WatchSpace(watcher SpaceWatcher) { w.spaceWatcher = watcher }

func (w *World) isSpaceWatched() bool { return w.spaceWatcher != nil && !w.observing }

func (w *World) tellTraced(ray Ray, hit def.Hit, met bool) {
	w.kernel.Tell(func() { w.spaceWatcher.Traced(ray, hit, met) })
}

func (w *World) tellTargeted(e def.Entity, how def.Targeting, found *def.Target) {
	w.kernel.Tell(func() { w.spaceWatcher.Targeted(e, how, *found) })
}
