package clone

import (
	"math/bits"
	"slices"
)

// ranked is where a record's block was.
type ranked struct {
	address uintptr
	size    uint32
	id      int32
}

func (r ranked) end() uintptr { return r.address + uintptr(r.size) }

// sortByAddress is a radix sort, so that the cost of a copy grows no faster than the graph. It works in a spare list too,
// and returns the one that is sorted and the other.
func sortByAddress(list, spare []ranked) (sorted, other []ranked) {
	var differing uintptr
	for _, r := range list {
		differing |= r.address ^ list[0].address
	}
	spare = slices.Grow(spare[:0], len(list))[:len(list)]

	const digitBits = 10
	for shift := 0; shift < bits.Len(uint(differing)); shift += digitBits {
		digit := func(r ranked) uintptr { return r.address >> shift % (1 << digitBits) }
		var places [1 << digitBits]int32
		for _, r := range list {
			places[digit(r)]++
		}
		var before int32
		for d, count := range &places {
			places[d] = before
			before += count
		}
		for _, r := range list {
			spare[places[digit(r)]] = r
			places[digit(r)]++
		}
		list, spare = spare, list
	}
	return list, spare
}
