package item

import (
	"fmt"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/work"
)

// portion is some or all of the items of a stack.
type portion struct {
	of    *stack
	count int
}

func whole(it *stack) portion { return portion{of: it, count: it.count} }

// canLeave reports whether a portion is in a bag, and is not all of a stack that is worn.
func (p portion) canLeave(b *Bag) bool {
	return p.of.bag == b && (p.count < p.of.count || p.count == p.of.count && !p.of.worn)
}

// detach takes a portion out of its bag, if it is in one, and returns it as a stack. All of a stack is that very stack, which must not
// be worn. No script runs.
func (s *System) detach(p portion) *stack {
	it := p.of
	if p.count < it.count {
		it.count -= p.count
		return s.newStackLike(it, p.count)
	}
	if it.bag != nil {
		it.bag.remove(it)
	}
	return it
}

// checkPortion returns the fault, if any, of a count of items that are to leave their stack.
func checkPortion(count int) error {
	if count >= 1 {
		return nil
	}
	return &def.Fault{Message: fmt.Sprintf("a part of a stack cannot be %d items", count), Hint: "give 1 or more"}
}

// Split makes a new stack, in the same bag, of some of a stack's items. The refusal is "full", "dormant", or "missing" if none
// would be left.
func (s *System) Split(h def.ItemHandle, count int) (part def.ItemHandle, refusal string, err error) {
	if err := checkPortion(count); err != nil {
		return part, "", err
	}
	it, refusal := s.active(h)
	if refusal != "" {
		return part, refusal, nil
	}
	s.Work.Add(work.Scan(len(it.bag.stacks)))
	switch {
	case count >= it.count:
		return part, "missing", nil
	case !it.bag.hasRoomFor(1):
		return part, "full", nil
	}
	made := s.detach(portion{of: it, count: count})
	it.bag.add(made)
	return *made.handle, "", nil
}

// Merge moves to a stack as many as it takes from another in its bag. The refusal is "different", "dormant" or "missing".
func (s *System) Merge(into, from def.ItemHandle) (moved int, refusal string) {
	it, refusal := s.active(into)
	if refusal != "" {
		return 0, refusal
	}
	other := s.held(from)
	switch {
	case other == nil || other.bag != it.bag:
		return 0, "missing"
	case other == it:
		return 0, ""
	case !other.canMerge(it):
		return 0, "different"
	}
	s.Work.Add(work.Scan(len(it.bag.stacks)))
	moved = min(other.count, it.space())
	other.mergeInto(it)
	if other.count == 0 {
		s.takePlaceOf(it, other)
	}
	s.removeEmptied(other)
	return moved, ""
}

// takePlaceOf gives a stack the quick slot and the equipment slot of one that it has swallowed, unless it has its own.
func (s *System) takePlaceOf(it, other *stack) {
	b := it.bag
	if i := slices.Index(b.quick, other); i >= 0 && !slices.Contains(b.quick, it) {
		b.quick[i] = it
	}
	if !other.worn || it.worn {
		return
	}
	slot := other.equipmentSlot()
	exchange := s.beginExchange(b, it)
	defer exchange.End()
	s.takeOff(other)
	_, err := s.equip(b, it, slot, exchange)
	s.Journal.Report(&it.slot.Current.At, "fragments.equippable", err)
}
