// Package names gives each definition's ID a slot that outlives reloads.
//
// Live objects and other definitions point at slots. A reload stages new contents aside, and commits
// them all at once.
package names

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/def"
)

// Slot is the place of one ID. Its address stays the same for the life of the world.
type Slot[T any] struct {
	ID string
	// Current is nil while no active feature defines the ID.
	Current *T
	// Staged is what Current becomes on Commit. Between links, the two are the same.
	Staged *T
	// Revised is set if the last Commit changed Current.
	Revised bool

	// Hint is for the slot's users to note where they last found it in a list of theirs.
	Hint int
	// Bit is one of 64 bits, which the slots of a table take in turn. A mask of them can rule a slot out quickly.
	Bit uint64

	// known is set if the ID is defined or has been.
	known bool
}

// Unstage empties the staged content.
func (s *Slot[T]) Unstage() { s.Staged = nil }

// IsStaged reports whether the ID will be defined after a Commit.
func (s *Slot[T]) IsStaged() bool { return s.Staged != nil }

// Changes reports whether a Commit would change Current.
func (s *Slot[T]) Changes() bool { return s.Staged != s.Current }

// Table holds the slots of one kind of definition. It only grows.
type Table[T any] struct {
	// Kind is the word for these definitions, such as "effect".
	Kind string
	// Noun is what messages call one of them, if that is not Kind with spaces for its underscores.
	Noun string

	slots map[string]*Slot[T]
	// list holds the slots in the order in which they were made.
	list []*Slot[T]
	// recent is a cache that spares most lookups the hashing of their whole ID.
	recent [64]*Slot[T]
}

// Slot returns the slot of an ID, adding an empty one if it is new.
func (t *Table[T]) Slot(id string) *Slot[T] {
	slot := t.slots[id]
	if slot == nil {
		if t.slots == nil {
			t.slots = map[string]*Slot[T]{}
		}
		slot = &Slot[T]{ID: id, Bit: 1 << (len(t.slots) % 64)}
		t.slots[id] = slot
		t.list = append(t.list, slot)
	}
	return slot
}

// Lookup returns the slot of an ID, or nil if it has none.
func (t *Table[T]) Lookup(id string) *Slot[T] {
	if id == "" {
		return nil
	}
	// IDs begin with the name of their feature, so their ends tell them apart best.
	hash := uint(len(id)) + 5*uint(id[len(id)-1]) + 3*uint(id[len(id)*3/4])
	recent := &t.recent[hash%uint(len(t.recent))]
	if slot := *recent; slot != nil && slot.ID == id {
		return slot
	}
	*recent = t.slots[id]
	return *recent
}

// Find returns the slot of an ID that is defined now, or an error with a suggestion.
func (t *Table[T]) Find(id string) (*Slot[T], error) {
	if slot := t.Lookup(id); slot != nil && slot.Current != nil {
		return slot, nil
	}
	return nil, t.unknown(id, t.IDs(func(s *Slot[T]) bool { return s.Current != nil }))
}

// Has reports whether an ID is defined now.
func (t *Table[T]) Has(id string) bool { return t.slots[id] != nil && t.slots[id].Current != nil }

// FindKnown is Find for questions that have an answer even while the ID's feature is off. The slot may be empty.
func (t *Table[T]) FindKnown(id string) (*Slot[T], error) {
	if slot := t.Lookup(id); slot != nil && slot.known {
		return slot, nil
	}
	return t.Find(id)
}

// Known returns, sorted, the IDs that FindKnown accepts.
func (t *Table[T]) Known() []string { return t.IDs(func(s *Slot[T]) bool { return s.known }) }

// Know makes FindKnown accept some IDs, as if their feature were off.
func (t *Table[T]) Know(ids []string) {
	for _, id := range ids {
		t.Slot(id).known = true
	}
}

// KnowAll is Know for every ID that has a slot.
func (t *Table[T]) KnowAll() {
	for _, slot := range t.list {
		slot.known = true
	}
}

// CheckStaged returns the fault of a slot in which nothing is staged, or nil.
func (t *Table[T]) CheckStaged(slot *Slot[T]) error {
	if slot.IsStaged() {
		return nil
	}
	return t.unknown(slot.ID, t.IDs((*Slot[T]).IsStaged))
}

// IDs returns, sorted, the IDs of the slots that pass a test.
func (t *Table[T]) IDs(keep func(*Slot[T]) bool) []string {
	var ids []string
	for _, slot := range t.list {
		if keep(slot) {
			ids = append(ids, slot.ID)
		}
	}
	slices.Sort(ids)
	return ids
}

// Changes reports whether a Commit would change any slot.
func (t *Table[T]) Changes() bool { return slices.ContainsFunc(t.list, (*Slot[T]).Changes) }

// Loses reports whether an ID that is defined now has no staged definition, or one that fails a test.
func (t *Table[T]) Loses(keeps func(old, staged *T) bool) bool {
	for _, slot := range t.list {
		if slot.Current != nil && (slot.Staged == nil || !keeps(slot.Current, slot.Staged)) {
			return true
		}
	}
	return false
}

// Unstage empties the staged contents, before a link.
func (t *Table[T]) Unstage() {
	for _, slot := range t.list {
		slot.Staged = nil
	}
}

// Revert stages the current contents again, after a link that failed.
func (t *Table[T]) Revert() {
	for _, slot := range t.list {
		slot.Staged = slot.Current
	}
}

// Commit makes the staged contents current.
func (t *Table[T]) Commit() {
	for _, slot := range t.list {
		slot.Revised = slot.Current != slot.Staged
		slot.Current = slot.Staged
		slot.known = slot.known || slot.Staged != nil
	}
}

// Unknown returns the fault of using a name that is not among the known ones.
func Unknown(kind, name string, known []string) *def.Fault {
	noun := strings.ReplaceAll(kind, "_", " ")
	f := &def.Fault{
		Code:       def.UnknownName,
		Message:    fmt.Sprintf("unknown %s %q", noun, name),
		Word:       name,
		Suggestion: def.Suggest(name, known),
	}
	switch {
	case f.Suggestion != "":
		f.Hint = fmt.Sprintf("did you mean %q?", f.Suggestion)
	case kind == "tag":
		f.Hint = "declare it with define.tags, or depend on the feature that does"
	case kind == "attribute":
		f.Hint = "declare it with define.attributes, or depend on the feature that does"
	default:
		f.Hint = "define it, or depend on the feature that does"
	}
	return f
}

func (t *Table[T]) unknown(id string, known []string) *def.Fault {
	return Unknown(cmp.Or(t.Noun, t.Kind), id, known)
}

// Bare returns an ID without its feature.
func Bare(id string) string {
	_, bare, _ := strings.Cut(id, ":")
	return bare
}
