package entity

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/slots"
)

// DefaultLimit is what a zero [Store.Limit] stands for.
const DefaultLimit = 250_000

// Store finds entities by their handles. A handle is a serial that is never reused, above a slot that is.
type Store struct {
	// Limit bounds the live entities. A negative one means as many as handles allow.
	Limit int

	bySlot    []*Entity
	freeSlots []uint32
	// byAge holds the entities oldest first, with some that are gone, which OldestFirst clears away.
	byAge []*Entity
	gone  int
	// lastID is the serial of the newest entity.
	lastID uint64
}

// Len returns how many entities exist.
func (s *Store) Len() int { return len(s.byAge) - s.gone }

// LastID returns the serial of the newest entity.
func (s *Store) LastID() uint64 { return s.lastID }

// checkRoom returns a fault unless so many more entities fit under the limit.
func (s *Store) checkRoom(more int) error {
	const mostSlots = 1 << slots.Bits
	limit := cmp.Or(s.Limit, DefaultLimit)
	if limit < 0 || limit > mostSlots {
		limit = mostSlots
	}
	if s.Len()+more <= limit {
		return nil
	}
	return &def.Fault{
		Message: fmt.Sprintf("the world would hold more than the limit of %d entities", limit),
		Hint:    "destroy those that are no longer needed, or raise the limit with --max-entities",
	}
}

// add gives an entity its handle. Its ID must be larger than any so far.
func (s *Store) add(e *Entity, id uint64) {
	slot := s.takeSlot()
	s.lastID = id
	s.bySlot[slot] = e
	s.byAge = append(s.byAge, e)

	e.Entity = def.Entity(id<<slots.Bits | uint64(slot))
	e.Whole = e
	e.Body.Entity = e.Entity
	e.Body.Slot = slot
}

func (s *Store) takeSlot() uint32 {
	last := len(s.freeSlots) - 1
	if last < 0 {
		s.bySlot = append(s.bySlot, nil)
		return uint32(len(s.bySlot) - 1)
	}
	slot := s.freeSlots[last]
	s.freeSlots = s.freeSlots[:last]
	return slot
}

// remove frees the slot of an entity that is Gone.
func (s *Store) remove(e *Entity) {
	s.bySlot[e.Body.Slot] = nil
	s.freeSlots = append(s.freeSlots, e.Body.Slot)
	s.gone++
	// Clearing away in batches keeps a removal from costing more in a larger world.
	if 2*s.gone > len(s.byAge) {
		s.OldestFirst()
	}
}

// Get returns the entity of a handle, or nil if it is gone.
func (s *Store) Get(h def.Entity) *Entity {
	if slot := uint(slots.Of(h)); slot < uint(len(s.bySlot)) {
		if e := s.bySlot[slot]; e != nil && e.Entity == h {
			return e
		}
	}
	return nil
}

// WithID returns the handle of the entity that has an ID, or zero if none does.
func (s *Store) WithID(id uint64) def.Entity {
	i, found := slices.BinarySearchFunc(s.byAge, id, func(e *Entity, id uint64) int { return cmp.Compare(e.Entity.ID(), id) })
	if !found || s.byAge[i].Gone {
		return 0
	}
	return s.byAge[i].Entity
}

// OldestFirst returns the entities. The list is valid until one is added or removed, so no script may run meanwhile.
func (s *Store) OldestFirst() []*Entity {
	if s.gone > 0 {
		s.byAge = slices.DeleteFunc(s.byAge, func(e *Entity) bool { return e.Gone })
		s.gone = 0
	}
	return s.byAge
}

// Each yields the entities that exist now, oldest first, passing over those destroyed meanwhile. Scripts may run.
func (s *Store) Each() iter.Seq[*Entity] {
	return func(yield func(*Entity) bool) {
		for _, e := range slices.Clone(s.OldestFirst()) {
			if !e.Dying && !yield(e) {
				return
			}
		}
	}
}
