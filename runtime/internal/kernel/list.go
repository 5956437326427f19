package kernel

import "slices"

// LongList is a length that only a leak reaches. Clearing one away must not take the square of its length.
const LongList = 64

// Without removes one occurrence of an item, keeping the order of the rest. It is quickest for the newest.
func Without[T comparable](list []T, item T) []T {
	last := len(list) - 1
	if last >= 0 && list[last] == item {
		var zero T
		list[last] = zero
		return list[:last]
	}
	if len(list) > LongList {
		return withoutFromEitherEnd(list, item)
	}
	for i := last - 1; i >= 0; i-- {
		if list[i] == item {
			return slices.Delete(list, i, i+1)
		}
	}
	return list
}

// withoutFromEitherEnd closes the gap from the nearer end, so that removing the oldest is as quick as the newest.
func withoutFromEitherEnd[T comparable](list []T, item T) []T {
	for front, back := 0, len(list)-1; front <= back; front, back = front+1, back-1 {
		switch item {
		case list[back]:
			return slices.Delete(list, back, back+1)
		case list[front]:
			copy(list[1:], list[:front])
			clear(list[:1])
			return list[1:]
		}
	}
	return list
}

// Each calls visit for the items that are in a list now, even if visit runs a script that changes the list.
func Each[T any](list []T, visit func(T)) {
	if len(list) == 0 {
		return
	}
	var room [16]T // a short list is copied without allocating
	for _, item := range append(room[:0], list...) {
		visit(item)
	}
}
