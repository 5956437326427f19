package navmesh

import (
	"math"
	"slices"
)

const (
	// greed makes the search favour what is nearer to the goal. It spares most of the work on open ground, and a path
	// is longer than the shortest by at most this share for it.
	greed = 0.04
	// gain is the share by which a second way to a portal must beat the earlier ones to be followed too.
	gain = 0.005

	// MostSteps is the limit of one search. A step is a look at one cell.
	MostSteps = 50_000
	// workPerStep is how much of the work of making a layer counts as one step.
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

	// nearestTurn ends the way that has come nearest to a partial goal, and nearestGap is how near.
	nearestTurn int32
	nearestGap  float64
	// hasMetSteps is set once it has come to another height. Until then no leg needs a look at its ups and downs.
	hasMetSteps bool
	// climbs holds where the last straight line came to another height.
	climbs []spot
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
func (r *record) admits(serial uint64, left, right, estimate float64) bool {
	if r.serial == serial {
		margin := float64(gain*min(left, right)) + 1
		if left+margin > r.left && right+margin > r.right && estimate+margin > r.estimate {
			return false
		}
		left = min(left, r.left)
		right = min(right, r.right)
		estimate = min(estimate, r.estimate)
	}
	r.serial = serial
	r.left = left
	r.right = right
	r.estimate = estimate
	return true
}

// begin readies the search for a query.
func (s *search) begin(m *mesh) {
	s.mesh = m
	s.serial++
	s.cost = 1
	s.hasMetSteps = false
	s.nearestGap = math.Inf(1)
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
	s.add(funnel{}, start.cell, nil, 0)
	for len(s.open) > 0 {
		next := s.steps[s.open.pop().step]
		switch {
		case next.cell == nil:
			return s.tighten(s.stringTo(next.left)), Found
		case s.cost > MostSteps:
			return nil, TooFar
		case s.isOutdone(&next):
			continue
		case s.isGoalShutIn():
			return nil, NoWay
		}
		s.expand(&next)
	}
	return nil, NoWay
}

func (s *search) add(f funnel, into, cameFrom *cell, priority float64) {
	s.open.push(queued{priority: priority, step: int32(len(s.steps))})
	s.steps = append(s.steps, step{})
	added := &s.steps[len(s.steps)-1]
	added.funnel = f
	added.cell = into
	added.cameFrom = cameFrom
}

// isOutdone reports whether an earlier way into a step's cell has reached both ends of its portal as soon, from inside.
func (s *search) isOutdone(way *step) bool {
	if way.cell.searchedBy != s.serial {
		return false
	}
	for i := range way.cell.portals {
		if back := &way.cell.portals[i]; back.to == way.cameFrom && back.best.serial == s.serial {
			return back.best.left <= s.turns[way.right].length+1 && back.best.right <= s.turns[way.left].length+1
		}
	}
	return false
}

// pay counts a look at a cell, and the making of its layer.
func (s *search) pay(c *cell) {
	s.cost++
	if c.layer.paidBy != s.serial {
		c.layer.paidBy = s.serial
		s.cost += c.layer.work / workPerStep
	}
}

// expand adds the ways on from a cell.
func (s *search) expand(from *step) {
	c := from.cell
	s.pay(c)
	c.searchedBy = s.serial
	if c.floodedBy == s.serial {
		s.flood.isOver = true
	}

	if s.goal.partial || s.goal.isNear(c) {
		s.approach(from)
	}
	s.hasMetSteps = s.hasMetSteps || c.z != s.turns[0].cell.z
	s.crossPortals(from)
	drops := s.dropsOf(c)
	s.cost += len(drops) / 4
	for i := range drops {
		s.fall(from, &drops[i])
	}
}

// approach takes a way on to where its cell is nearest to the goal. If that is near enough it adds the end of a path.
func (s *search) approach(way *step) {
	middle := s.turns[way.left].add(s.turns[way.right].point).scale(0.5)
	comesFrom := s.turns[s.lastTurn(way.funnel, middle)].point
	nearest, gap := s.goal.nearestIn(way.cell, comesFrom)
	isNearest := s.goal.partial && gap < s.nearestGap-1
	if gap > s.goal.reach && !isNearest {
		return
	}
	last := s.pull(way.funnel, nearest, way.cell)
	if isNearest {
		s.nearestGap = gap
		s.nearestTurn = last
	}
	if gap <= s.goal.reach {
		s.add(funnel{last, last}, nil, nil, s.turns[last].length+nearest.distance(s.goal.area.nearest(nearest)))
	}
}

// post is an end of a portal, as a way comes to it.
type post struct {
	turn int32
	// length is that of the way to it, and rest the straight distance on to the goal.
	length, rest float64
	// slope points the way along which the sum of those two grows.
	slope point
}

func (s *search) reach(p *post, from *step, at point) {
	p.turn = s.pull(from.funnel, at, from.cell)
	t := &s.turns[p.turn]
	away := at.sub(s.goal.point)
	p.length = t.length
	p.rest = away.length()
	p.slope = t.leg.scale(p.rest).add(away.scale(t.legLength))
}

// crossPortals adds the ways through a cell's portals, apart from those where others have done as well.
func (s *search) crossPortals(from *step) {
	var left, right post
	var last *portal
	portals := s.portalsOf(from.cell)
	for i := range portals {
		p := &portals[i]
		if p.to == from.cameFrom {
			continue
		}
		// The portals go round the cell, and most begin where the last has ended.
		if last != nil && last.left.meets(p.right) {
			right = left
		} else {
			s.reach(&right, from, p.right)
		}
		s.reach(&left, from, p.left)
		last = p

		estimate, rest := s.estimate(p, &left, &right)
		if p.best.admits(s.serial, left.length, right.length, estimate) {
			s.add(funnel{left.turn, right.turn}, p.to, from.cell, estimate+float64(greed*rest))
		}
	}
}

// estimate returns the least length of a whole path through a portal, and how much of that lies beyond it.
func (s *search) estimate(p *portal, left, right *post) (whole, rest float64) {
	rightward := p.outward.right()
	switch {
	case left.slope.dot(rightward) >= 0:
		return left.length + left.rest, left.rest
	case right.slope.dot(rightward) <= 0:
		return right.length + right.rest, right.rest
	}

	// The best crossing lies between the ends. A path to a goal on this side must come back, which is as far as to
	// the goal's mirror image.
	goal := s.goal.point
	ahead := goal.sub(p.left).dot(p.outward)
	if ahead < 0 {
		goal = goal.sub(p.outward.scale(2 * ahead))
	}
	aside := max(p.left.sub(goal).dot(rightward), goal.sub(p.right).dot(rightward), 0)
	return s.measure(funnel{left.turn, right.turn}, goal), point{ahead, aside}.length()
}

// fall adds the way over a ledge. Its height counts as distance, so that stairs which are nearly as short are preferred.
func (s *search) fall(from *step, d *drop) {
	length := s.measure(from.funnel, d.brink)
	if !d.best.admits(s.serial, length, length, length) {
		return
	}
	landed := s.addTurn(s.pull(from.funnel, d.brink, from.cell), d.landing.point, d.landing.cell)
	s.turns[landed].length += from.cell.z - d.landing.cell.z
	rest := float64((1 + greed) * d.landing.distance(s.goal.point))
	s.add(funnel{landed, landed}, d.landing.cell, nil, s.turns[landed].length+rest)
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
