package runtime

import "github.com/lyrebird/lyrebird/runtime/def"

// Observe calls look as cosmetic code. Whatever callbacks its questions run, such as those of WhyNot and
// View, can then neither change the world nor use up its random numbers: a game goes on the same whether
// or not anyone watches.
func (w *World) Observe(look func()) {
	w.Start()
	outer := w.observing
	w.observing = true
	defer func() { w.observing = outer }()
	if w.probe != nil && !outer {
		w.probe.Observing(true)
		defer w.probe.Observing(false)
	}
	w.Report(w.kernel.Cosmetically(look))
}

// Changed returns the entities whose pose, tags or attributes may have changed since the last call; the
// first call returns all. Every other change is told by an event. An entity at rest costs nothing. A copy from a
// snapshot goes on from the original's last call, so a host that rolls back must look at every entity again.
func (w *World) Changed() (list []def.Entity) { return w.entities.TakeChanged() }

// OnlyMoved reports whether [World.Changed], which must just have returned an entity, did so for its pose alone.
func (w *World) OnlyMoved(h def.Entity) bool {
	e := w.entities.Get(h)
	return e != nil && e.OnlyMoved
}
