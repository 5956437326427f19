package tag

import "iter"

// Set counts the tags of one owner. The zero value is empty. All its IDs must come from one [Registry].
// A copy shares its storage with the original, so pass a pointer.
type Set struct {
	// present has a bit for each tag that is held, itself or through a child.
	present []uint64
	// counts has an entry for each of those, oldest first.
	counts []count
}

// count is how often a tag is held: exact times itself, and total times with the tags below it.
type count struct {
	id           ID
	exact, total int32
}

// Add counts a tag once more. It returns how many tags became present: the tag, its parent and so on up.
func (s *Set) Add(r *Registry, id ID) (gained int) {
	for at := id; at != 0; at = r.Parent(at) {
		i := len(s.counts)
		if s.Has(at) {
			i = s.indexOf(at)
		} else {
			s.counts = append(s.counts, count{id: at})
			if words := int(at/64) + 1; words > len(s.present) {
				// Append would leave spare room, and every entity has a set.
				s.present = append(make([]uint64, 0, words), s.present...)[:words]
			}
			s.present[at/64] |= 1 << (at % 64)
			gained++
		}
		s.counts[i].total++
		if at == id {
			s.counts[i].exact++
		}
	}
	return gained
}

// Remove undoes one Add, if there was one. It returns how many tags went: the tag, its parent and so on up.
func (s *Set) Remove(r *Registry, id ID) (lost int) {
	if !s.Has(id) {
		return 0
	}
	for at := id; at != 0; at = r.Parent(at) {
		i := s.indexOf(at)
		count := &s.counts[i]
		if at == id {
			if count.exact == 0 {
				return 0
			}
			count.exact--
		}
		count.total--
		if count.total == 0 {
			// The entry is usually among the last, so a loop is quicker than a call of copy.
			last := len(s.counts) - 1
			for ; i < last; i++ {
				s.counts[i] = s.counts[i+1]
			}
			s.counts = s.counts[:last]
			s.present[at/64] &^= 1 << (at % 64)
			lost++
		}
	}
	return lost
}

// Has reports whether the tag or one below it is held.
func (s *Set) Has(id ID) bool {
	word := int(id / 64)
	return word < len(s.present) && s.present[word]&(1<<(id%64)) != 0
}

// HasExact reports whether the tag itself is held.
func (s *Set) HasExact(id ID) bool { return s.CountExact(id) > 0 }

// CountExact returns how many times the tag itself is held.
func (s *Set) CountExact(id ID) int {
	if !s.Has(id) {
		return 0
	}
	return int(s.counts[s.indexOf(id)].exact)
}

// Count returns how many times the tag and those below it are held.
func (s *Set) Count(id ID) int {
	if !s.Has(id) {
		return 0
	}
	return int(s.counts[s.indexOf(id)].total)
}

// All yields each tag that was added, with its count. Implied parents are left out. The order depends on
// how the set came to be, and the set must not change meanwhile.
func (s *Set) All() iter.Seq2[ID, int] {
	return func(yield func(ID, int) bool) {
		for _, c := range s.counts {
			if c.exact > 0 && !yield(c.id, int(c.exact)) {
				return
			}
		}
	}
}

// indexOf returns where the count of a tag is. The tag must be present.
func (s *Set) indexOf(id ID) int {
	i := len(s.counts) - 1
	for s.counts[i].id != id {
		i--
	}
	return i
}
