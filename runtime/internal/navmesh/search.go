package navmesh

import "slices"

const (
	// greed makes the search favour what is nearer to the goal. It spares most of the work on open ground, and a path
	// is longer than the shortest by at most this share for it.
	greed = 0.02
	// gain is the share by which a second way to a portal must beat the earlier ones to be followed too.
	gain = 0.004

	// MostSteps is the limit of one search. A step is a look at one cell.
	MostSteps = 100_000
	// workPerStep is how much of the work of making a tile counts as one step.
	workPerStep = 64
)

// search is A* over portals. Its lists are kept from one query to the next, for their room alone.
type search struct {
	*mesh
	// serial tells its marks on the mesh from those of earlier searches.
	serial uint64
	goal   goal
	// cost counts steps.
	cost int

	turns []turn
	steps []step
	open  queue
	flood flood
}

// step is a way into a cell.
type step struct {
	funnel
	// cell is nil for a way that has reached the goal. Its funnel is then the one string that does.
	cell, cameFrom *cell
}

// record is the best that a search has achieved at a portal: the least lengths of the ways to its ends, and the least
// estimate of a whole path through it. These may be of three different ways.
type record struct {
	serial                uint64
	left, right, estimate float64
}

// admits reports whether a way is worth following, and if so takes note of it. Which of two ways is better depends on
// where the path will cross the portal, so the first is not always the best.
func (r *record) admits(way record) bool {
	if r.serial != way.serial {
		*r = way
		return true
	}
	margin := float64(gain*min(way.left, way.right)) + 1
	if way.left+margin > r.left && way.right+margin > r.right && way.estimate+margin > r.estimate {
		return false
	}
	r.left = min(r.left, way.left)
	r.right = min(r.right, way.right)
	r.estimate = min(r.estimate, way.estimate)
	return true
}

// begin readies the search for a query.
func (s *search) begin(m *mesh) {
	s.mesh = m
	s.serial++
	s.cost = 1
	s.turns = s.turns[:0]
	s.steps = s.steps[:0]
	s.open = s.open[:0]
	s.flood = flood{cells: s.flood.cells[:0]}
}

// run returns the spots where a short way from the start to the goal turns, with both ends.
func (s *search) run(start spot) ([]spot, Cause) {
	if s.goal.cell != nil && s.isStraight(start, s.goal.spot) {
		return []spot{start, s.goal.spot}, Found
	}

	s.turns = append(s.turns, turn{spot: start})
	s.add(step{cell: start.cell}, 0)
	for len(s.open) > 0 {
		next := s.steps[s.open.pop().step]
		switch {
		case next.cell == nil:
			return s.tighten(s.stringTo(next.left)), Found
		case s.cost > MostSteps:
			return nil, TooFar
		case s.isGoalShutIn():
			return nil, NoWay
		}
		s.expand(next)
	}
	return nil, NoWay
}

func (s *search) add(next step, estimate float64) {
	s.open.push(queued{estimate: estimate, step: int32(len(s.steps))})
	s.steps = append(s.steps, next)
}

// pay counts a look at a cell, and the making of its tile.
func (s *search) pay(c *cell) {
	s.cost++
	if c.tile.paidBy != s.serial {
		c.tile.paidBy = s.serial
		s.cost += c.tile.work / workPerStep
	}
}

// expand adds the ways on from a cell.
func (s *search) expand(from step) {
	c := from.cell
	s.pay(c)
	c.searchedBy = s.serial
	if c.floodedBy == s.serial {
		s.flood.isOver = true
	}

	if end, ok := s.goal.endIn(c); ok {
		last := s.pull(from.funnel, spot{end, c})
		s.add(step{funnel: funnel{last, last}}, s.turns[last].length+end.distance(s.goal.point))
	}
	portals := s.portalsOf(c)
	for i := range portals {
		if portals[i].to != from.cameFrom {
			s.cross(from, &portals[i])
		}
	}
	drops := s.dropsOf(c)
	s.cost += len(drops) / 4
	for i := range drops {
		s.fall(from, &drops[i])
	}
}

// cross adds the way through a portal, unless others have done as well there.
func (s *search) cross(from step, p *portal) {
	turnsBefore := len(s.turns)
	next := step{cell: p.to, cameFrom: from.cell}
	next.left = s.pull(from.funnel, spot{p.left, p.to})
	next.right = s.pull(from.funnel, spot{p.right, p.to})

	// A path to a goal on this side of the portal must come back, which is as far as to the goal's mirror image.
	target := s.goal.point
	ahead := target.sub(p.left).dot(p.outward)
	if ahead < 0 {
		target = target.sub(p.outward.scale(2 * ahead))
	}
	estimate := s.measure(next.funnel, target)

	way := record{serial: s.serial, left: s.turns[next.left].length, right: s.turns[next.right].length, estimate: estimate}
	if !p.best.admits(way) {
		s.turns = s.turns[:turnsBefore]
		return
	}
	along := p.outward.right()
	aside := max(p.left.sub(target).dot(along), target.sub(p.right).dot(along), 0)
	s.add(next, estimate+float64(greed*point{ahead, aside}.length()))
}

// fall adds the way over a ledge. Its height counts as distance, so that stairs which are nearly as short are preferred.
func (s *search) fall(from step, d *drop) {
	length := s.measure(from.funnel, d.brink)
	if !d.best.admits(record{serial: s.serial, left: length, right: length, estimate: length}) {
		return
	}
	brink := s.pull(from.funnel, spot{d.brink, from.cell})
	landed := s.addTurn(brink, d.landing, from.cell.z-d.landing.cell.z)
	rest := float64((1 + greed) * d.landing.distance(s.goal.point))
	s.add(step{funnel: funnel{landed, landed}, cell: d.landing.cell}, s.turns[landed].length+rest)
}

// stringTo lists the spots of a string, from the start on.
func (s *search) stringTo(last int32) []spot {
	count := 1
	for i := last; i != 0; i = s.turns[i].parent {
		count++
	}
	spots := make([]spot, count)
	for i := range slices.Backward(spots) {
		spots[i] = s.turns[last].spot
		last = s.turns[last].parent
	}
	return spots
}

// tighten takes out the turns that a straight line can do without. A string can catch on a vertex where cells meet in
// the open, if the search has passed that on the wrong side.
func (s *search) tighten(spots []spot) []spot {
	kept := spots[:1]
	for i := 1; i < len(spots); i++ {
		isNeeded := i+1 == len(spots) || !s.isStraight(kept[len(kept)-1], spots[i+1])
		if isNeeded {
			kept = append(kept, spots[i])
		}
	}
	return kept
}

func (s *search) isStraight(from, to spot) bool {
	const crossingsPerStep = 4
	arrives, crossings := s.walkStraight(from, to)
	s.cost += crossings / crossingsPerStep
	return arrives
}
