package build

import "slices"

// Remove takes a piece away, and with it every piece that no longer reaches one that stands alone. It
// returns those others, by ascending ID. Its cost depends only on what the piece held up. It ignores an unknown ID.
func (s *Site) Remove(id uint64) (fallen []uint64) {
	s.reheld = s.reheld[:0]
	gone := s.pieces[id]
	if gone == nil {
		return nil
	}
	doubtful := s.markDependents(gone)
	s.unmarkSupported(doubtful)

	for _, p := range doubtful {
		if !s.isMarked(p) {
			continue
		}
		s.discard(p)
		if p != gone {
			fallen = append(fallen, p.id)
		}
	}
	slices.Sort(fallen)
	return fallen
}

func (s *Site) isMarked(p *piece) bool { return p.mark == s.search }

// markDependents starts a search. It marks and returns a piece, followed by all that hang from it. No other piece
// can fall.
func (s *Site) markDependents(gone *piece) []*piece {
	s.search++
	gone.mark = s.search
	doubtful := []*piece{gone}
	for i := 0; i < len(doubtful); i++ {
		for _, p := range doubtful[i].held {
			if !s.isMarked(p) && !p.standing {
				p.mark = s.search
				doubtful = append(doubtful, p)
			}
		}
	}
	return doubtful
}

// unmarkSupported takes the mark off those of markDependents' pieces that an unmarked piece holds, directly or not.
// The first is being removed, and stays marked.
func (s *Site) unmarkSupported(doubtful []*piece) {
	gone := doubtful[0]
	var supported []*piece
	for _, p := range doubtful[1:] {
		if slices.ContainsFunc(p.holders, func(holder *piece) bool { return !s.isMarked(holder) }) {
			p.mark = 0
			supported = append(supported, p)
		}
	}
	for i := 0; i < len(supported); i++ {
		for _, p := range supported[i].held {
			if s.isMarked(p) && p != gone {
				p.mark = 0
				supported = append(supported, p)
			}
		}
	}
}

// discard takes one piece out of the site, and out of the lists of its neighbours.
func (s *Site) discard(p *piece) {
	delete(s.pieces, p.id)
	s.removeSolid(p)
	for _, freed := range s.disconnect(p) {
		s.offer(freed)
	}
	for _, holder := range p.holders {
		holder.held = without(holder.held, p)
	}
	for _, held := range p.held {
		held.holders = without(held.holders, p)
		s.reheld = append(s.reheld, held.id)
	}
}
