package navmesh

// floodAfter is the steps that a search takes before it suspects that the goal is shut in. Most are over by then.
const floodAfter = 400

// flood spreads backward from the goal, as fast as the search spreads from the start. If it runs dry before they meet,
// there is no way. Without it, a search for a locked room would go over the whole level.
type flood struct {
	// cells is all that it has reached, of which it has spread from the first done.
	cells []*cell
	done  int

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
	if f.done == len(f.cells) {
		return !f.isOver
	}

	c := f.cells[f.done]
	f.done++
	s.pay(c)
	portals := s.portalsOf(c)
	for i := range portals {
		s.soak(portals[i].to)
	}
	for _, higher := range s.cellsAbove(c) {
		s.soak(higher)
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
