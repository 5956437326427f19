// Package slots keeps values by entity, in the slot that is part of an entity's handle. Unlike in a Go map, those of
// neighbouring entities lie together, which counts once a world outgrows the cache.
package slots

import (
	"iter"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// Bits is how many of a handle's low bits are its slot.
const Bits = 24

// Of returns the slot of an entity. No two live entities share one.
func Of(e def.Entity) uint32 { return uint32(e % (1 << Bits)) }

// Map holds values for live entities. The zero value is empty.
type Map[T any] struct {
	// entries is indexed by slot. An entry whose entity is zero is vacant.
	entries []entry[T]
	count   int
}

type entry[T any] struct {
	entity def.Entity
	value  T
}

// Len returns how many entities have a value.
func (m *Map[T]) Len() int { return m.count }

// Has reports whether an entity has a value.
func (m *Map[T]) Has(e def.Entity) bool {
	return e != 0 && int(Of(e)) < len(m.entries) && m.entries[Of(e)].entity == e
}

// Get returns an entity's value, or the zero value.
func (m *Map[T]) Get(e def.Entity) (value T) {
	if m.Has(e) {
		value = m.At(Of(e))
	}
	return value
}

// At returns the value of the entity in a slot, which must have one.
func (m *Map[T]) At(slot uint32) T { return m.entries[slot].value }

// Put sets an entity's value.
func (m *Map[T]) Put(e def.Entity, value T) {
	if missing := int(Of(e)) + 1 - len(m.entries); missing > 0 {
		m.entries = append(m.entries, make([]entry[T], missing)...)
	}
	if m.entries[Of(e)].entity == 0 {
		m.count++
	}
	m.entries[Of(e)] = entry[T]{entity: e, value: value}
}

// Delete removes an entity's value, if it has one.
func (m *Map[T]) Delete(e def.Entity) {
	if m.Has(e) {
		m.entries[Of(e)] = entry[T]{}
		m.count--
	}
}

// Values yields the values in the order of their slots, which a save does not keep. So nothing may depend on it.
func (m *Map[T]) Values() iter.Seq[T] {
	return func(yield func(T) bool) {
		for _, e := range m.entries {
			if e.entity != 0 && !yield(e.value) {
				return
			}
		}
	}
}

// OldestFirst returns the values that pass a test, in the order in which their entities were spawned.
// A nil test keeps all.
func (m *Map[T]) OldestFirst(keep func(T) bool) []T {
	// Every package that can reach a Map compiles its methods again, for each T. A sort of handles is compiled once for
	// them all, where one of entries was a quarter of the code in most packages.
	var kept []def.Entity
	for _, e := range m.entries {
		if e.entity != 0 && (keep == nil || keep(e.value)) {
			kept = append(kept, e.entity)
		}
	}
	slices.Sort(kept)
	values := make([]T, len(kept))
	for i, e := range kept {
		values[i] = m.At(Of(e))
	}
	return values
}
