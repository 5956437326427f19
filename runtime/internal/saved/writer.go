package saved

import (
	"fmt"
	"iter"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/plain"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// Writer fills in a save. Nothing in the save refers to the world, so the world can go on while the save is encoded.
type Writer struct {
	*World
	// Subject names what is being written, for an error.
	Subject func() string
	// Spare, if set, is memory that nothing else uses, for the records of the entities.
	Spare []Entity

	tags *tag.Registry
	// tables holds the place of each table in World.Tables. That is zero while the table is still being written.
	tables map[*plain.Table]Ref
	// shared holds the place of each key that was given to Share.
	shared map[any]Ref
	// mentioned holds the entities that have been given to Entity.
	mentioned map[ID]bool
	// handles holds those of World.Entities, in the same order.
	handles []def.Entity
	finally []func()
	// sectionNames holds those that Put has been given.
	sectionNames map[string]bool
	// path holds the keys that lead to the value being written.
	path []any
	err  error
}

// NewWriter returns a writer of an empty save.
func NewWriter(tags *tag.Registry) *Writer {
	return &Writer{
		World:     &World{},
		tags:      tags,
		tables:    map[*plain.Table]Ref{},
		shared:    map[any]Ref{},
		mentioned: map[ID]bool{},
	}
}

// SetEntities gives the save its entities, oldest first, of which nothing else is known yet.
func (w *Writer) SetEntities(handles []def.Entity) {
	w.handles = handles
	if len(handles) > cap(w.Spare) {
		// There is room to spare, or a world that grows could never use the memory of its last save.
		w.Spare = make([]Entity, len(handles), len(handles)+len(handles)/8)
	}
	w.Entities = w.Spare[:len(handles)]
	for i, e := range handles {
		w.Entities[i] = Entity{ID: ID(e.ID())}
	}
}

// EachEntity yields the entities, oldest first, each with its record to fill in.
func (w *Writer) EachEntity() iter.Seq2[def.Entity, *Entity] {
	return func(yield func(def.Entity, *Entity) bool) {
		current := 0
		w.Subject = func() string {
			return fmt.Sprintf("a table on %v (%s), at ", w.handles[current], w.Entities[current].Name)
		}
		for current = range w.handles {
			if !yield(w.handles[current], &w.Entities[current]) {
				return
			}
		}
	}
}

// Finally puts off some writing until every subsystem has written.
func (w *Writer) Finally(write func()) { w.finally = append(w.finally, write) }

// Finish completes the save, or returns the first thing that could not be written.
func (w *Writer) Finish() (*World, error) {
	for _, write := range w.finally {
		write()
	}
	if w.err != nil {
		return nil, w.err
	}
	return w.World, nil
}

// Share returns the place in a list of what a key stands for, and describes it if it is new.
func Share[T any](w *Writer, list *[]T, key any, describe func() T) Ref {
	ref := w.shared[key]
	if ref == 0 {
		*list = append(*list, describe())
		ref = Ref(len(*list))
		w.shared[key] = ref
	}
	return ref
}

// Map converts each item of a list. An empty list gives nil, as it does when it is decoded.
func Map[A, B any](list []A, convert func(A) B) (converted []B) {
	converted = slices.Grow(converted, len(list))
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}

// Entity refers to an entity, which may be gone.
func (w *Writer) Entity(e def.Entity) ID {
	w.mentioned[ID(e.ID())] = true
	return ID(e.ID())
}

// Mentions reports whether anything so far refers to an entity that is gone.
func (w *Writer) Mentions(e def.Entity) bool { return w.mentioned[ID(e.ID())] }

// Tag names a tag. The zero ID has no name.
func (w *Writer) Tag(id tag.ID) string { return w.tags.Name(id) }

// VecOf converts a vector.
func VecOf(v geom.Vec3) Vec { return Vec{v.X, v.Y, v.Z} }

// TimerOf describes a timer, or returns nil if it is not set.
func TimerOf(t *clock.Timer) *Timer {
	if !t.IsSet() {
		return nil
	}
	return &Timer{At: Micros(t.Deadline), Order: Serial(t.Rank())}
}

// ItemOf names a stack, or returns nil for nil.
func ItemOf(h *def.ItemHandle) *Item {
	if h == nil {
		return nil
	}
	return &Item{ID: h.Item, Serial: Serial(h.Serial)}
}
