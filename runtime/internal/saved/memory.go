package saved

import "slices"

// A game stands still while it is saved, and most of that time goes to getting memory. These types get it in few pieces, or not
// at all. What they hand out may be shared within a save, which nothing changes once it is written.

// Slab hands out values from arrays of many. The zero value is ready to use.
type Slab[T any] struct {
	free []T
	// handedOut counts the values so far. The arrays grow with it, so that a small save stays small.
	handedOut int
}

// Take returns a list of zero values, or nil for none.
func (s *Slab[T]) Take(count int) []T {
	const longestArray = 1024
	if count == 0 {
		return nil
	}
	if count > len(s.free) {
		s.free = make([]T, max(count, min(s.handedOut, longestArray)))
	}
	list := s.free[:count:count]
	s.free = s.free[count:]
	s.handedOut += count
	return list
}

// New returns a pointer to a copy of a value.
func (s *Slab[T]) New(value T) *T {
	place := &s.Take(1)[0]
	*place = value
	return place
}

// Repeats keeps one list for the entities of a plan whose lists are equal, as those of most are. The zero value is ready to use.
type Repeats[T comparable] struct {
	// last holds, by the Ref of a plan, the list of the last entity that had it.
	last  [][]T
	draft []T
}

// MapRepeated is [Map] for a list that is likely to come out as it did for the last entity with the same plan.
func MapRepeated[A any, T comparable](r *Repeats[T], plan Ref, list []A, convert func(*A) T) []T {
	if len(list) == 0 {
		return nil
	}
	r.draft = r.draft[:0]
	for i := range list {
		r.draft = append(r.draft, convert(&list[i]))
	}
	for int(plan) >= len(r.last) {
		r.last = append(r.last, nil)
	}
	if !slices.Equal(r.draft, r.last[plan]) {
		r.last[plan] = slices.Clone(r.draft)
	}
	return r.last[plan]
}
