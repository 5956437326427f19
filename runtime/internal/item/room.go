package item

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/plain"
)

// alike reports whether two stacks may merge. A stack has one set of data for all of its items, so merging any
// others would lose what one of them holds.
func (it *Instance) alike(other *Instance) bool {
	return it.slot == other.slot && it.rarity == other.rarity && slices.Equal(it.affixes, other.affixes) &&
		plain.Equal(it.stats, other.stats) && plain.Equal(it.fragments, other.fragments)
}

// space returns how many more a stack takes. An emptied one is about to go, and a dormant one has no known size.
func (it *Instance) space() int {
	if it.count == 0 || it.slot.Current == nil {
		return 0
	}
	return max(0, it.slot.Current.maxStack()-it.count)
}

// hasSlots reports whether the bag takes so many more stacks.
func (b *Bag) hasSlots(needed int) bool {
	return !b.Owner.Dying && (needed == 0 || b.filled()+needed <= b.setting("capacity", math.MaxInt))
}

// slotsFor returns how many stacks some of an item make.
func (r *Rules) slotsFor(count int) int { return (max(0, count) + r.maxStack() - 1) / r.maxStack() }

// mayFit is fits for items that are yet to be made, and so may turn out like any of the bag's.
func (b *Bag) mayFit(slot *Slot, count int) bool {
	for _, it := range b.stacks {
		if it.slot == slot {
			count -= it.space()
		}
	}
	return b.hasSlots(slot.Current.slotsFor(count))
}

// fits reports whether there is room to put some stacks, none of which is dormant.
func (b *Bag) fits(stacks ...*Instance) bool {
	// Copies of the stacks that have space are filled in their place.
	var open []Instance
	for _, it := range b.stacks {
		if it.space() > 0 {
			open = append(open, *it)
		}
	}
	needed := 0
	for _, it := range stacks {
		rest := *it
		for i := range open {
			rest.pourInto(&open[i])
		}
		needed += rest.slot.Current.slotsFor(rest.count)
		if rest.space() > 0 {
			open = append(open, rest)
		}
	}
	return b.hasSlots(needed)
}

// pourInto moves to another stack as many as that takes, and reports whether there were any.
func (it *Instance) pourInto(other *Instance) bool {
	moved := min(it.count, other.space())
	if moved == 0 || !it.alike(other) {
		return false
	}
	it.count -= moved
	other.count += moved
	return true
}

// put adds stacks for which there is room, filling those that the bag has first. It returns the stack
// that the last of them went into.
func (s *System) put(b *Bag, stacks ...*Instance) (last *Instance) {
	for _, it := range stacks {
		for i := 0; it.slot.Current.maxStack() > 1 && it.count > 0 && i < len(b.stacks); i++ {
			if it.pourInto(b.stacks[i]) {
				last = b.stacks[i]
			}
		}
		if it.count == 0 {
			s.discard(it)
			continue
		}
		it.bag = b
		b.stacks = append(b.stacks, it)
		last = it
	}
	return last
}
