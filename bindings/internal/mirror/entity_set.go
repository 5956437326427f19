package mirror

// entitySet has a bit for each slot. Every client has one, and looks into it for every change that is near.
type entitySet struct{ words []uint64 }

func (s *entitySet) has(e *entity) bool {
	word := e.slot / 64
	return word < len(s.words) && s.words[word]&(1<<(e.slot%64)) != 0
}

func (s *entitySet) set(e *entity, isIn bool) {
	if s.has(e) == isIn {
		return
	}
	word := e.slot / 64
	if missing := word + 1 - len(s.words); missing > 0 {
		s.words = append(s.words, make([]uint64, missing)...)
	}
	s.words[word] ^= 1 << (e.slot % 64)
}

// slots numbers the entities, as low as it can. The slot of one that has gone is used again once no feed can still have it.
type slots struct {
	count int
	free  []int
	// leaving are the slots of those that have gone, oldest first.
	leaving []leavingSlot
}

type leavingSlot struct {
	slot     int
	revision int64
}

func (s *slots) take() (slot int) {
	if len(s.free) == 0 {
		s.count++
		return s.count - 1
	}
	last := len(s.free) - 1
	slot = s.free[last]
	s.free = s.free[:last]
	return slot
}

// release frees the slots of the entities that had gone before a revision, which every feed has reached.
func (s *slots) release(revision int64) {
	for len(s.leaving) > 0 && s.leaving[0].revision < revision {
		s.free = append(s.free, s.leaving[0].slot)
		s.leaving = s.leaving[1:]
	}
}
