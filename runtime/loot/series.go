package loot

// A cap keeps the first drops of a roll, so its odds depend on their order and not only on what they are.
// This file has the arithmetic of that. No step combines two outcomes, so the order in which a map gives them does not matter.

// series describes the drops that some part of a table gives, in order.
type series struct {
	// length has, by n, the probability of exactly n drops.
	length   curve
	outcomes map[Outcome]places
}

// places says where one outcome is in a series. The zero value is an outcome that never comes.
type places struct {
	// present has, by n, the probability of exactly n drops with the outcome among them.
	present curve
	// first has, for each place from zero, the probability that the outcome first comes there.
	first curve
	// count has, for each place, the mean count of the outcome there.
	count curve
}

// curve is a number for each whole number from zero. Those beyond its end are zero.
type curve []float64

// add adds another curve, scaled and moved up by some places.
func (c *curve) add(other curve, scale float64, shift int) {
	if scale == 0 || len(other) == 0 {
		return
	}
	if missing := shift + len(other) - len(*c); missing > 0 {
		*c = append(*c, make(curve, missing)...)
	}
	for i, x := range other {
		(*c)[shift+i] += float64(x * scale)
	}
}

// addAfter adds another curve as it lies after n drops, for each n by its probability.
func (c *curve) addAfter(lengths, other curve) {
	for n, probability := range lengths {
		c.add(other, probability, n)
	}
}

func (c curve) sum() (sum float64) {
	for _, x := range c {
		sum += x
	}
	return sum
}

// before returns the numbers below a place.
func (c curve) before(place int) curve { return c[:min(place, len(c))] }

// noDrops returns the series of a part that gives nothing.
func noDrops() *series { return &series{length: curve{1}} }

// mix adds another series as an alternative, which happens with some probability.
func (s *series) mix(other *series, probability float64) {
	if s.outcomes == nil {
		s.outcomes = map[Outcome]places{}
	}
	s.length.add(other.length, probability, 0)
	for outcome, theirs := range other.outcomes {
		sum := s.outcomes[outcome]
		sum.present.add(theirs.present, probability, 0)
		sum.first.add(theirs.first, probability, 0)
		sum.count.add(theirs.count, probability, 0)
		s.outcomes[outcome] = sum
	}
}

// then returns the first drops, up to room, of this series and an independent one after it. The probabilities of this one may
// add up to less than 1, and those of the result then do too.
func (s *series) then(next *series, room int) *series {
	both := &series{outcomes: make(map[Outcome]places, max(len(s.outcomes), len(next.outcomes)))}
	both.length.addAfter(s.length, next.length)
	if len(both.length) > room+1 {
		both.length[room] = both.length[room:].sum()
		both.length = both.length[:room+1]
	}

	for outcome := range s.outcomes {
		both.outcomes[outcome] = s.placesThen(next, outcome).cut(room)
	}
	for outcome := range next.outcomes {
		if _, done := s.outcomes[outcome]; !done {
			both.outcomes[outcome] = s.placesThen(next, outcome).cut(room)
		}
	}
	return both
}

// placesThen returns where an outcome is in this series and the next together.
func (s *series) placesThen(next *series, outcome Outcome) (both places) {
	mine, theirs := s.outcomes[outcome], next.outcomes[outcome]
	both.present.addAfter(mine.present, next.length)
	both.first.add(mine.first, 1, 0)
	both.count.add(mine.count, 1, 0)
	if theirs.first == nil {
		return both
	}

	var absent curve
	absent.add(s.length, 1, 0)
	for n, probability := range mine.present.before(len(absent)) {
		absent[n] = max(0, absent[n]-probability)
	}
	both.present.addAfter(absent, theirs.present)
	both.first.addAfter(absent, theirs.first)
	both.count.addAfter(s.length, theirs.count)
	return both
}

// cut keeps the first drops, up to room. It reuses the memory of its receiver.
func (p places) cut(room int) places {
	p.first = p.first.before(room)
	p.count = p.count.before(room)
	if len(p.present) > room+1 {
		// An outcome that comes in time is either in a shorter series, or in a full one.
		p.present[room] = max(0, p.first.sum()-p.present[:room].sum())
		p.present = p.present[:room+1]
	}
	return p
}

// isFull reports whether the series always has as many drops as there is room for.
func (s *series) isFull(room int) bool { return s.length.before(room).sum() == 0 }

// tally forgets the order.
func (s *series) tally(counted bool) tally {
	result := tally{}
	for outcome, p := range s.outcomes {
		result[outcome] = figures{Odds: Odds{Chance: min(1, p.first.sum()), Mean: p.count.sum()}, counted: counted}
	}
	return result
}
