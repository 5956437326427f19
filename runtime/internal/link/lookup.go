package link

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// Linking code looks at other definitions only through the functions of this file. They note in the feature's unit
// what it relied on, which tells a later link whether the feature must be linked again.

// stage fills a slot that belongs to the feature being linked. The slot is emptied when the feature goes.
func stage[T any](p place, slot *names.Slot[T], content *T) {
	slot.Staged = content
	p.unit.owns = append(p.unit.owns, slot)
}

// find returns the slot of an ID, and reports it if nothing is staged there. To look into the slot, use read.
func find[T any](p place, t *names.Table[T], id string) *names.Slot[T] {
	slot := t.Slot(id)
	p.fault(t.CheckStaged(slot))
	p.unit.mentions = append(p.unit.mentions, slot)
	return slot
}

// findOptional is find for a field that may be empty, in which case it returns nil.
func findOptional[T any](p place, t *names.Table[T], id string) *names.Slot[T] {
	if id == "" {
		return nil
	}
	return find(p, t, id)
}

// read returns what is staged in a slot, or nil. The feature is linked again whenever that changes.
func read[T any](p place, slot *names.Slot[T]) *T {
	p.unit.reads = append(p.unit.reads, slot)
	return slot.Staged
}

// findAndRead returns what is staged for an ID, or an empty value after reporting that there is nothing.
func findAndRead[T any](p place, t *names.Table[T], id string) *T {
	if staged := read(p, find(p, t, id)); staged != nil {
		return staged
	}
	return new(T)
}

// survey returns, sorted, the staged IDs of a table that pass a test. The feature is linked again whenever anything
// in the table changes.
func survey[T any](p place, t *names.Table[T], keep func(*names.Slot[T]) bool) []string {
	if !slices.Contains(p.unit.surveys, anyTable(t)) {
		p.unit.surveys = append(p.unit.surveys, t)
	}
	return t.IDs(func(s *names.Slot[T]) bool { return s.IsStaged() && keep(s) })
}

func (p place) attribute(name string) ability.Attribute { return find(p, &p.Attributes, name) }
