package navmesh

// floodAfter is the steps that a search takes before it suspects that the goal is shut in. Most are over by then.
const floodAfter = 400

// flood spreads backward from the goal, as fast as the search spreads from the start. If it runs dry before they meet,
// there is no way. Without it, a search for a locked room would go over the whole level.
type flood struct {
	// cells is all that it has reached. It has gone through the portals of the first spread, and looked above the first
	// climbed. Ledges come last, since most floods meet the search without any.
	cells           []*cell
	spread, climbed int

	hasBegun bool
	// isOver is set once it can prove nothing.
	isOver bool
}

// isGoalShutIn advances the flood, and reports whether it has run dry.
func (s *search) isGoalShutIn() bool {
	f := &s.flood
	if f.isOver || s.cost < floodAfter {
		return false
	}
	if !f.hasBegun {
		f.hasBegun = true
		f.isOver = !s.goal.isSmall()
		if f.isOver {
			return false
		}
		for _, c := range s.goalCells() {
			s.soak(c)
		}
	}

	switch {
	case f.spread < len(f.cells):
		c := f.cells[f.spread]
		f.spread++
		s.pay(c)
		portals := s.portalsOf(c)
		for i := range portals {
			s.soak(portals[i].to)
		}
	case f.climbed < len(f.cells):
		c := f.cells[f.climbed]
		f.climbed++
		s.pay(c)
		for _, higher := range s.cellsAbove(c) {
			s.soak(higher)
		}
	default:
		return !f.isOver
	}
	return false
}

func (s *search) soak(c *cell) {
	if c.floodedBy == s.serial {
		return
	}
	c.floodedBy = s.serial
	s.flood.cells = append(s.flood.cells, c)
	if c.searchedBy == s.serial {
		s.flood.isOver = true
	}
}
