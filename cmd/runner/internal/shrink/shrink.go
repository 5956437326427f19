// Package shrink finds the few items of a list that matter, by delta debugging.
package shrink

import (
	"context"
	"slices"
)

// List returns a sublist of items that still suffices, given that the whole list does. No single item of the result
// can be left out, unless the context ended first: then it is the shortest found so far, and done is false.
func List[T any](ctx context.Context, items []T, suffices func([]T) bool) (least []T, done bool) {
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
