package navmesh

// turn is the end of a taut string from the start: a point, and the turn before it. Together the turns of a search form
// a tree, in which a parent always comes earlier in the list than its children.
type turn struct {
	spot
	// leg is the string's last straight part.
	leg       point
	legLength float64
	// length is that of the whole string.
	length float64
	parent int32
}

// funnel is the two strings to the ends of a portal. They part at some turn, its apex, and curve away from each other
// after that. They tell the shortest way through the portals so far to any point beyond.
type funnel struct{ left, right int32 }

// lastTurn returns the turn from which the string through a funnel goes straight to a point beyond its portal.
func (s *search) lastTurn(f funnel, to point) int32 {
	for f.left != f.right {
		// The later of the two is not the apex.
		i := max(f.left, f.right)
		t := &s.turns[i]
		outward := t.leg.cross(to.sub(t.point))
		if i == f.left {
			f.left = t.parent
		} else {
			f.right = t.parent
			outward = -outward
		}
		slack := float64(t.legLength * onLine)
		if outward > slack || outward >= -slack && t.meets(to) {
			return i
		}
	}
	return f.left
}

// measure returns the length of the string through a funnel to a point beyond its portal.
func (s *search) measure(f funnel, to point) float64 {
	t := &s.turns[s.lastTurn(f, to)]
	return t.length + t.distance(to)
}

// pull returns the turn of the string through a funnel to a point of the cell beyond its portal, which it adds unless
// there is one.
func (s *search) pull(f funnel, to point, c *cell) int32 {
	// A second turn at one vertex would hide that both strings go round it.
	switch {
	case s.turns[f.left].meets(to):
		return f.left
	case s.turns[f.right].meets(to):
		return f.right
	}
	parent := s.lastTurn(f, to)
	if s.turns[parent].meets(to) {
		return parent
	}
	return s.addTurn(parent, to, c)
}

// addTurn adds a straight leg to a string.
func (s *search) addTurn(parent int32, to point, c *cell) int32 {
	// Filling it in where it lies is faster than copying a literal there.
	s.turns = append(s.turns, turn{})
	t, before := &s.turns[len(s.turns)-1], &s.turns[parent]
	leg := to.sub(before.point)
	length := leg.length()
	t.point = to
	t.cell = c
	t.leg = leg
	t.legLength = length
	t.length = before.length + length
	t.parent = parent
	return int32(len(s.turns) - 1)
}
