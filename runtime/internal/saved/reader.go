package saved

import (
	"cmp"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Reader turns the parts of a save back into those of a world. It never changes the save. Where the save makes
// no sense it notes an error and gives something harmless, so the caller can go on, and ask Finish at the end.
type Reader struct {
	*World
	// Unchanged is set if the world has just the features that were saved, with the same code.
	Unchanged bool

	tags *names.Tags
	// now is the time of the save, in microseconds.
	now     int64
	handles map[ID]def.Entity
	// tables holds those of World.Tables, in the same order.
	tables []*plain.Table
	// items and origins make every mention of one stack, or of one feature, the same pointer.
	items   map[Item]*def.ItemHandle
	origins map[string]*def.Origin
	// read holds the names of the sections that a subsystem has asked for.
	read    map[string]bool
	finally []func()
	err     error
}

// NewReader returns a reader for a world at a time, whose entities have these handles. For the feature of each given
// origin, [Reader.Origin] returns that very pointer.
func NewReader(w *World, tags *names.Tags, now int64, handles map[ID]def.Entity, origins ...*def.Origin) *Reader {
	r := &Reader{
		World:   w,
		tags:    tags,
		now:     now,
		handles: handles,
		items:   map[Item]*def.ItemHandle{},
		origins: map[string]*def.Origin{"": nil},
		read:    map[string]bool{},
	}
	for _, origin := range origins {
		r.origins[origin.Feature] = origin
	}
	r.readTables()
	return r
}

// Err returns the first thing that made no sense.
func (r *Reader) Err() error { return r.err }

// EachEntity yields the entities, oldest first, each with its record.
func (r *Reader) EachEntity() iter.Seq2[def.Entity, *Entity] {
	return func(yield func(def.Entity, *Entity) bool) {
		for i := range r.Entities {
			if !yield(r.Entity(r.Entities[i].ID), &r.Entities[i]) {
				return
			}
		}
	}
}

// Finally puts off some loading until every subsystem has loaded.
func (r *Reader) Finally(load func()) { r.finally = append(r.finally, load) }

// Finish completes the loading, and returns the first thing that made no sense.
func (r *Reader) Finish() error {
	for _, load := range r.finally {
		load()
	}
	// A world that went on without a section would lose it in its next save.
	for _, name := range slices.Sorted(maps.Keys(r.Sections)) {
		if !r.read[name] {
			return fmt.Errorf("the save holds %.40q, which nothing in this release reads; open it with a newer one", name)
		}
	}
	return r.err
}

// Fail notes something that makes no sense.
func (r *Reader) Fail(problem string) { r.err = cmp.Or(r.err, damaged(problem)) }

// Require fails unless something holds, and returns whether it does.
func (r *Reader) Require(holds bool, problem string) bool {
	if !holds {
		r.Fail(problem)
	}
	return holds
}

// Find returns the item of a list that a Ref stands for. It is the zero value for the zero Ref.
func Find[T any](r *Reader, list []T, ref Ref) (item T) {
	if ref != 0 && r.Require(int(ref) <= len(list), "it refers to something that it does not hold") {
		item = list[ref-1]
	}
	return item
}

// Entity returns the handle of an entity, which may be gone.
func (r *Reader) Entity(id ID) def.Entity { return cmp.Or(r.handles[id], def.Entity(id<<serialShift)) }

// serialShift is where the serial begins in the handle of an entity or a task.
const serialShift = 24

// Tag returns the tag that a name now leads to, whether or not a feature declares it. No name is the zero ID.
func (r *Reader) Tag(name string) tag.ID {
	if name == "" {
		return 0
	}
	return r.Tags([]string{name})[0]
}

// Tags is Tag for names that cannot be empty.
func (r *Reader) Tags(list []string) []tag.ID {
	return Map(list, func(name string) tag.ID {
		id, err := r.tags.Recall(name)
		if err != nil {
			r.Fail(err.Error())
			return 1 // any tag will do, since the load has failed
		}
		return id
	})
}

// Origin stands for a feature's scripts, or is nil for the host.
func (r *Reader) Origin(feature string) *def.Origin {
	if _, known := r.origins[feature]; !known {
		r.origins[feature] = &def.Origin{Feature: feature}
	}
	return r.origins[feature]
}

// Item returns the handle of a stack, or nil for nil. It is the same pointer each time.
func (r *Reader) Item(item *Item) *def.ItemHandle {
	if item == nil {
		return nil
	}
	if r.items[*item] == nil {
		r.items[*item] = &def.ItemHandle{Item: item.ID, Serial: uint64(item.Serial)}
	}
	return r.items[*item]
}

// Set sets a timer as it was, unless it was not set.
func (r *Reader) Set(wheel *clock.Wheel, timer *clock.Timer, owner clock.Owner, kind clock.Kind, was *Timer) {
	if was == nil {
		return
	}
	// A periodic execution that is far behind would take for ever to catch up.
	farBehind := kind == clock.Execution && int64(was.At) < r.now-clock.Second
	if r.Require(was.Order != 0 && !farBehind, "a timer is malformed") {
		wheel.Repeat(timer, owner, kind, uint64(was.Order), int64(was.At))
	}
}

// Vec3 converts a vector.
func (v Vec) Vec3() geom.Vec3 { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }
