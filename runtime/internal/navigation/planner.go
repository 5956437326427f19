package navigation

import (
	"cmp"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// stepsPerSecond is what all the searches for journeys may take of a second of game time. It is about an eighth of a core.
const stepsPerSecond = 480_000

// urgency says which queue a journey waits in.
type urgency uint8

const (
	notQueued urgency = iota
	// urgent is for one that has a new goal, or has lost its way.
	urgent
	// casual is for one that may find a better way, or one at last. It waits for the urgent ones.
	casual
)

// planner spreads searches over ticks, so that a thousand orders at once stall none.
type planner struct {
	// queues is by urgency.
	queues [casual + 1][]*journey
	// debt is the steps that searches have taken beyond their share, which later ticks go without.
	debt int
}

func (p *planner) enqueue(j *journey, u urgency) {
	if j.queued != notQueued && j.queued <= u {
		return
	}
	p.dequeue(j)
	j.queued = u
	p.queues[u] = append(p.queues[u], j)
}

func (p *planner) dequeue(j *journey) {
	if j.queued == notQueued {
		return
	}
	queue := &p.queues[j.queued]
	j.queued = notQueued
	if (*queue)[0] == j {
		(*queue)[0] = nil
		*queue = (*queue)[1:]
		return
	}
	i := slices.Index(*queue, j)
	*queue = slices.Delete(*queue, i, i+1)
}

// Plan runs a tick's share of the searches that journeys wait for. What is queued meanwhile waits for the next tick,
// since a script may answer each failure with another order.
func (s *System) Plan() {
	const stepsPerSearch = 10 // what one costs apart from its steps
	if s.debt == 0 && len(s.queues[urgent])+len(s.queues[casual]) == 0 {
		return
	}
	share := stepsPerSecond / int(s.Clock.Rate)
	var failed []listener
	for u := urgent; u <= casual; u++ {
		for s.debt < share && len(s.queues[u]) > 0 {
			j := s.queues[u][0]
			s.dequeue(j)
			s.debt += stepsPerSearch + s.search(j, u)
			if j.cause != navmesh.Found {
				failed = append(failed, j.listeners()...)
			}
		}
	}
	s.debt = max(0, s.debt-share)
	s.tell(failed, unreachable)
}

// search finds a journey's way, and returns the steps that it took.
func (s *System) search(j *journey, u urgency) (steps int) {
	if j.Target != 0 && !s.Exists(j.Target) {
		j.cause = navmesh.Found // it ends for the right reason when its body moves
		return 0
	}
	g := s.goalOf(j)
	j.walker = WalkerOf(j.body)
	found := s.Finder().Path(j.walker, j.body.Position, g)
	if found.Cause == navmesh.StartIsInside || found.Cause == navmesh.StartHasNoRoom {
		found = s.Finder().Path(j.walker, s.scene.WayOut(j.body), g)
	}
	j.cause = found.Cause
	j.aimedAt = g.Box.Center
	j.goal = found.Goal

	corners := found.Corners
	if len(corners) > 0 {
		corners = corners[1:]
	}
	j.setCorners(j.body.Position, corners)
	const worthAWalk = 1
	if j.cause != navmesh.Found && j.length < worthAWalk {
		j.setCorners(j.body.Position, nil)
	}
	if u == casual || j.length > j.shortest+detour || j.shortest == 0 {
		j.shortest = j.length
		j.effort = 0
	}
	if len(j.corners) > 0 {
		s.scene.Wake(j.body)
	}
	return found.Cost
}

// boxChanged hears of a box that has come into the level or left it, and queues the journeys that it may matter to.
func (s *System) boxChanged(box space.Box, isAdded bool) {
	s.changes++
	if s.cache != nil {
		s.cache.Changed(box)
	}
	s.requeue(func(j *journey) bool { return j.isConcerned(box, isAdded) })
}

// requeue asks for another search for the journeys that pass a test.
func (s *System) requeue(needs func(*journey) bool) {
	var concerned []*journey
	for _, j := range s.underWay {
		if j.queued == notQueued && needs(j) {
			concerned = append(concerned, j)
		}
	}
	slices.SortFunc(concerned, func(a, b *journey) int { return cmp.Compare(a.body.Entity, b.body.Entity) })
	for _, j := range concerned {
		s.enqueue(j, casual)
	}
}

// isConcerned reports whether a box that has come may be in a journey's way, or one that has gone may have been in
// that of a shorter one. Any change may open a way for one that has none.
func (j *journey) isConcerned(box space.Box, isAdded bool) bool {
	if j.cause != navmesh.Found || len(j.corners) == 0 {
		return true
	}
	reach := flat(box.Half).Length() + j.body.Radius() + 1
	wayRound := levelDistance(j.behind, box.Center) + levelDistance(box.Center, j.corners[len(j.corners)-1])
	if wayRound-reach-reach > j.length {
		return false
	}
	if !isAdded {
		return true
	}

	from := j.behind
	for _, corner := range j.corners {
		if distanceToLeg(box.Center, from, corner) <= reach {
			return true
		}
		from = corner
	}
	return false
}
