package clone

import "slices"

// index finds a record by its block. It is a hash table with open addressing, of places in a list counted from 1. Unlike a
// Go map it is cheap to clear and to keep, and neighbours in memory are neighbours in it, which counts once it outgrows
// the cache.
type index []int32

// find returns the entry that has a block, or would have it. The index must have room.
func (x index) find(records []record, b block) *int32 {
	const nearBits = 9
	far := uint64(b.address>>nearBits) * 0x9e3779b97f4a7c15 >> 32
	near := uint64(b.address) % (1 << nearBits) / 16

	mask := uint64(len(x) - 1)
	for i := far + near; ; i++ {
		entry := &x[i&mask]
		if *entry == 0 || records[*entry-1].block == b {
			return entry
		}
	}
}

// makeRoom sees that the index has room for one more than some records, all of which are in it.
func (x *index) makeRoom(records []record) {
	if 2*len(records) < len(*x) {
		return
	}
	const least = 1 << 12
	size := max(2*len(*x), least)
	*x = slices.Grow((*x)[:0], size)[:size]
	clear(*x)
	for i := range records {
		*x.find(records, records[i].block) = int32(i + 1)
	}
}
