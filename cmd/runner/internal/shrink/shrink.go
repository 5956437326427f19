// Package shrink finds the few items of a list that matter, by delta debugging.
package shrink

import (
	"context"
	"encoding/binary"
	"hash/maphash"
	"slices"
)

// List returns a sublist of items that still suffices, given that the whole list does. No single item of the result
// can be left out, unless the context ended first: then it is the shortest found so far, and done is false.
//
// A try is a whole replay, so it never asks about a sublist twice.
func List[T any](ctx context.Context, items []T, suffices func([]T) bool) (least []T, done bool) {
	all := make([]int, len(items))
	for i := range all {
		all[i] = i
	}
	pick := func(indexes []int) []T {
		picked := make([]T, len(indexes))
		for i, index := range indexes {
			picked[i] = items[index]
		}
		return picked
	}

	seed := maphash.MakeSeed()
	tried := map[uint64]bool{}
	kept, done := search(ctx, all, func(indexes []int) bool {
		key := hashOf(seed, indexes)
		// One that was tried has failed, since only shorter lists follow one that suffices.
		if tried[key] {
			return false
		}
		tried[key] = true
		return suffices(pick(indexes))
	})
	return pick(kept), done
}

// hashOf stands for a list, which may be too long to keep for each of thousands of tries.
func hashOf(seed maphash.Seed, indexes []int) uint64 {
	var data []byte
	for _, index := range indexes {
		data = binary.AppendUvarint(data, uint64(index))
	}
	return maphash.Bytes(seed, data)
}

// search is List for indexes, which may ask about a sublist again.
func search(ctx context.Context, items []int, suffices func([]int) bool) (least []int, done bool) {
	// Each pass tries to remove blocks of one size.
	size := len(items)
	for size > 0 {
		before := len(items)
		// Late items tend to depend on early ones, so they are tried first.
		for end := len(items); end > 0; end -= size {
			rest := slices.Concat(items[:max(end-size, 0)], items[end:])
			if suffices(rest) {
				items = rest
			} else if ctx.Err() != nil {
				return items, false
			}
		}
		// Passes over single items repeat until one removes nothing.
		if size > 1 || len(items) == before {
			size = min(size/2, len(items))
		}
	}
	return items, true
}
