package item

import (
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/plain"
)

// A bag's capacity counts stacks. What comes in first tops up the stacks that it can merge with, and only the rest needs room.

// canMerge reports whether two stacks have the same item and data. A stack has one set of data for all of its items, so
// merging any others would lose what one of them holds.
func (it *stack) canMerge(other *stack) bool {
	return it.slot == other.slot && it.level == other.level && it.name == other.name &&
		it.rarity == other.rarity && slices.Equal(it.affixes, other.affixes) &&
		plain.Equal(it.stats, other.stats) && plain.Equal(it.fragments, other.fragments) && it.addsSameStats(other)
}

// addsSameStats tells apart two stacks with equal stats, of which one rolled a stat that its item has since lost.
func (it *stack) addsSameStats(other *stack) bool {
	isLacking := func(name string) bool { return !slices.Contains(other.addedStats, name) }
	return len(it.addedStats) == len(other.addedStats) && !slices.ContainsFunc(it.addedStats, isLacking)
}

// space returns how many more a stack takes. An emptied one is about to go, and a dormant one has no known size.
func (it *stack) space() int {
	if it.count == 0 || it.isDormant() {
		return 0
	}
	return max(0, it.slot.Current.maxStack()-it.count)
}

// mergeInto moves to another stack as many as that takes, and reports whether there were any.
func (it *stack) mergeInto(other *stack) bool {
	moved := min(it.count, other.space())
	if moved == 0 || !it.canMerge(other) {
		return false
	}
	it.count -= moved
	other.count += moved
	return true
}

// countStacks returns how many take up room. An emptied one does not.
func (b *Bag) countStacks() (count int) {
	for _, it := range b.stacks {
		count += min(it.count, 1)
	}
	return count
}

// hasRoomFor reports whether the bag takes so many more stacks. That of a dying entity takes nothing.
func (b *Bag) hasRoomFor(stacks int) bool {
	return !b.Owner.Dying && (stacks == 0 || b.countStacks()+stacks <= b.setting("capacity", math.MaxInt))
}

// mayFit is fits for items that are yet to be made. It supposes that they will merge with every stack of that item.
func (b *Bag) mayFit(slot *Slot, count int) bool {
	for _, it := range b.stacks {
		if it.slot == slot {
			count -= it.space()
		}
	}
	return b.hasRoomFor(slot.Current.stacksFor(count))
}

// fits reports whether there is room to store some stacks, none of which is dormant. It tries that out on copies.
func (b *Bag) fits(stacks ...*stack) bool {
	withSpace := b.copiesWithSpace()

	needed := 0
	for _, it := range stacks {
		rest := *it
		for i := range withSpace {
			rest.mergeInto(&withSpace[i])
		}
		needed += rest.slot.Current.stacksFor(rest.count)
		if rest.space() > 0 {
			withSpace = append(withSpace, rest)
		}
	}
	return b.hasRoomFor(needed)
}

func (b *Bag) fitsPortion(p portion) bool {
	part := *p.of
	part.count = p.count
	return b.fits(&part)
}

// copiesWithSpace returns copies of the stacks that are not full, on which to try merging.
func (b *Bag) copiesWithSpace() (copies []stack) {
	for _, it := range b.stacks {
		if it.space() > 0 {
			copies = append(copies, *it)
		}
	}
	return copies
}

// roomFor returns how many of the items of a stack fit. It must not be dormant.
func (b *Bag) roomFor(it *stack) int {
	freeStacks := max(0, b.setting("capacity", math.MaxInt)-b.countStacks())
	room := min(freeStacks, it.slot.Current.stacksFor(it.count)) * it.slot.Current.maxStack()
	for _, other := range b.stacks {
		if room < it.count && other.space() > 0 && it.canMerge(other) {
			room += other.space()
		}
	}
	return min(room, it.count)
}

// store puts stacks that fit into a bag, and discards those that merge away. It returns the stack that the last of them went
// into. No script runs.
func (s *System) store(b *Bag, stacks ...*stack) (last *stack) {
	for _, it := range stacks {
		stackable := it.slot.Current.maxStack() > 1
		for i := 0; stackable && it.count > 0 && i < len(b.stacks); i++ {
			merged := it.mergeInto(b.stacks[i])
			if merged {
				last = b.stacks[i]
			}
		}
		if it.count == 0 {
			s.discard(it)
			continue
		}
		b.add(it)
		last = it
	}
	return last
}
