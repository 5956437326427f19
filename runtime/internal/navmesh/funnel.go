package navmesh

// turn is the end of a taut string from the start: a point, and the turn before it. Together the turns of a search form
// a tree, in which a parent always comes earlier in the list than its children.
type turn struct {
	spot
	parent int32
	// length is that of the whole string, and leg that of its last straight part.
	length, leg float64
}

// funnel is the two strings to the ends of a portal. They part at some turn, and curve away from each other after it.
// They tell the shortest way through the portals so far to any point beyond.
type funnel struct{ left, right int32 }

// lastTurn returns the turn from which the string through a funnel goes straight to a point beyond its portal.
func (s *search) lastTurn(f funnel, to point) int32 {
	for f.left != f.right {
		// The later of the two is not the one where they part.
		i, side := f.left, 1.0
		if f.right > f.left {
			i, side = f.right, -1
		}
		t := &s.turns[i]
		before := s.turns[t.parent].point
		goesRound := float64(side*t.sub(before).cross(to.sub(t.point))) > float64(t.leg*onLine)
		switch {
		case goesRound:
			return i
		case side > 0:
			f.left = t.parent
		default:
			f.right = t.parent
		}
	}
	return f.left
}

// measure returns the length of the string through a funnel to a point beyond its portal.
func (s *search) measure(f funnel, to point) float64 {
	t := &s.turns[s.lastTurn(f, to)]
	return t.length + t.distance(to)
}

// pull returns the turn of the string through a funnel to a spot beyond its portal, which it adds unless there is one.
func (s *search) pull(f funnel, to spot) int32 {
	switch to.point {
	case s.turns[f.left].point:
		return f.left
	case s.turns[f.right].point:
		return f.right
	}
	parent := s.lastTurn(f, to.point)
	if s.turns[parent].distance(to.point) <= seam {
		return parent
	}
	return s.addTurn(parent, to, 0)
}

// addTurn adds a straight leg to a string, which counts as longer by some extra.
func (s *search) addTurn(parent int32, to spot, extra float64) int32 {
	before := &s.turns[parent]
	leg := before.distance(to.point)
	s.turns = append(s.turns, turn{spot: to, parent: parent, length: before.length + leg + extra, leg: leg})
	return int32(len(s.turns) - 1)
}
