package navigation

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
)

const (
	// trialEffort is how far a body tries to walk before its headway is judged, and leastHeadway how much shorter its way
	// should be by then than it has ever been.
	trialEffort  = 150
	leastHeadway = 22
	// patience is the setbacks in a row after which a body takes a crowd at its goal for the goal.
	patience = 4
	// mostSetbacks is those after which it squeezes through a crowd, or without one gives up.
	mostSetbacks = 8
	// detour is how much longer a new way must be to count as a fresh start.
	detour = 300
)

// headway tells whether a body gets on. It counts strides and not time, so a slow or stopped body is not taken for stuck.
type headway struct {
	// effort is the strides since it was last judged.
	effort float64
	// shortest is the least that was left of its way whenever it was.
	shortest float64
	setbacks int
	// squeezes is set while it goes through those who cannot make room, as on a narrow wall.
	squeezes bool
}

// left returns the length of a journey's way from where its body is.
func (j *journey) left() float64 {
	return j.length - levelDistance(j.behind, j.corners[0]) + levelDistance(j.body.Position, j.corners[0])
}

// checkHeadway searches again for a body that does not get on, and in the end gives up.
func (s *System) checkHeadway(j *journey, isJostled bool) {
	if j.effort < trialEffort {
		return
	}
	j.effort = 0
	if left := j.left(); left <= j.shortest-leastHeadway {
		j.headway = headway{shortest: left}
		return
	}

	j.setbacks = min(j.setbacks+1, mostSetbacks)
	isCrowded := isJostled || len(s.scene.Touching(j.body)) > 0
	isAtCrowd := j.setbacks >= patience && s.isInCrowdAtGoal(j)
	switch {
	case isAtCrowd && j.cause != navmesh.Found:
		j.setCorners(j.body.Position, nil)
	case isAtCrowd:
		s.end(j, arrived)
	case j.setbacks == mostSetbacks && j.squeezes:
		s.giveUp(j)
	case !j.squeezes && s.maySqueeze(j):
		j.squeezes = true
		j.setbacks = patience
	case !isCrowded || !s.canHeadFor(j, j.corners[0]):
		s.enqueue(j, urgent)
	}
}

// maySqueeze reports whether a body should stop waiting for room. Those in a queue wait long, and go oldest first. One that
// no one touches gets this second chance too, though it changes nothing.
func (s *System) maySqueeze(j *journey) bool {
	if j.setbacks == mostSetbacks && s.scene.HasRightOfWay(j.body) {
		return true
	}

	// Backing out of a corridor for one who comes the other way would take far longer.
	const headOnPatience, opposite = 2, -0.7
	isOncoming := func(other *motion.Body) bool {
		if !other.Guided || !s.IsLeading(other) || j.sharesGoalWith(s.journeys.Get(other.Entity)) {
			return false
		}
		heading := s.Heading(j.body)
		return s.Heading(other).Dot(heading) < opposite && other.Position.Sub(j.body.Position).Dot(heading) > 0
	}
	return j.setbacks >= headOnPatience && slices.ContainsFunc(s.scene.Touching(j.body), isOncoming)
}

// giveUp leaves a journey without a way until something changes.
func (s *System) giveUp(j *journey) {
	s.dequeue(j)
	j.headway = headway{}
	j.cause = navmesh.Stuck
	j.setCorners(j.body.Position, nil)
	s.tell(j.listeners(), unreachable)
}

// isInCrowdAtGoal reports whether a body is up against one who stands on its goal, or who has arrived at the same.
func (s *System) isInCrowdAtGoal(j *journey) bool {
	for _, other := range s.scene.Touching(j.body) {
		theirs := s.journeys.Get(other.Entity)
		hasArrivedToo := theirs != nil && theirs.isAsNearAsItGets() && j.sharesGoalWith(theirs)
		stands := theirs == nil || len(theirs.corners) == 0
		standsOnGoal := stands && levelDistance(other.Position, j.corners[0]) < motion.Spacing(j.body, other)
		if len(j.corners) == 1 && standsOnGoal || hasArrivedToo && j.isNearItsEnd() {
			return true
		}
	}
	return false
}

func (j *journey) sharesGoalWith(other *journey) bool {
	return j.Target == other.Target && j.Position == other.Position
}

func (j *journey) isAsNearAsItGets() bool {
	return j.outcome == arrived || j.Partial && j.cause != navmesh.Found && len(j.corners) == 0
}

// isNearItsEnd reports whether the rest of the way is much the straight line, and leads round nothing large.
func (j *journey) isNearItsEnd() bool {
	const roundabout = 1.5
	last := j.corners[len(j.corners)-1]
	return j.length <= float64(roundabout*levelDistance(j.behind, last))
}
