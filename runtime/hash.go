package runtime

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/internal/component"
	"github.com/lyrebird/lyrebird/runtime/internal/digest"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// Hash returns a hash of the world's lasting state, as 16 hex digits. The same seed, content and
// commands give the same hash on every machine. Cues, cameras and tasks are no part of it.
func (w *World) Hash() string {
	w.Start()
	var d digest.Digest
	d.Int(int64(w.config.Seed), w.clock.Tick, w.clock.Rate, int64(w.entities.serial), int64(w.spawns))
	w.abilities.Work.Add(work.Hashing * int64(len(w.entities.oldestFirst())))
	for _, e := range w.entities.oldestFirst() {
		w.hashEntity(&d, e)
	}
	w.items.Hash(&d)
	w.building.Hash(&d)
	for _, feature := range slices.Sorted(maps.Keys(w.states)) {
		if data := w.states[feature].data; data.Size() > 0 {
			d.String(feature)
			d.Value(data)
		}
	}
	for name, pcg := range w.streams.Used() {
		next := *pcg
		d.String(name)
		d.Int(int64(next.Uint64()), int64(next.Uint64()))
	}
	return fmt.Sprintf("%016x", d.Sum())
}

func (w *World) hashEntity(d *digest.Digest, e *entity) {
	info, _ := w.Info(e.Entity)
	d.Int(int64(e.Entity.ID()), int64(info.Pawn.ID()))
	d.String(info.Name, info.Definition)
	if info.Away {
		d.String("away")
	}
	d.Value(e.body.Position)
	d.Value(e.body.Velocity)
	d.Value(e.body.Shoved)
	d.Float(e.body.Yaw, e.body.Pitch)
	w.abilities.Hash(d, &e.Actor)
	if e.bag != nil {
		e.bag.Hash(d)
	}

	var components []*component.Instance
	for _, g := range e.given {
		if g.component != nil {
			components = append(components, g.component)
		}
	}
	slices.SortFunc(components, func(a, b *component.Instance) int { return strings.Compare(a.Slot.ID, b.Slot.ID) })
	for _, c := range components {
		c.Hash(d)
	}
	for _, t := range e.sortedTimers() {
		t.hash(d)
	}
}
