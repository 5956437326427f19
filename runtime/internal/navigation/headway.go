package navigation

import (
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
	switch {
	case isCrowded && j.cause != navmesh.Found:
		j.setCorners(j.body.Position, nil) // it could get little nearer anyway
	case isCrowded && j.setbacks >= patience && s.isInCrowdAtGoal(j):
		s.end(j, arrived)
	case j.setbacks == mostSetbacks && j.squeezes:
		s.giveUp(j)
	case j.setbacks == mostSetbacks && s.scene.HasRightOfWay(j.body):
		// A body that no one touches has this second chance too, which it does not notice.
		j.squeezes = true
		j.setbacks = patience
	case !isCrowded || !s.canHeadFor(j, j.corners[0]):
		s.enqueue(j, urgent)
	}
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
		hasArrivedToo := theirs != nil && theirs.outcome == arrived && theirs.Target == j.Target && theirs.Position == j.Position
		standsOnGoal := !other.Guided && levelDistance(other.Position, j.goal) < motion.Spacing(j.body, other)
		if len(j.corners) == 1 && standsOnGoal || hasArrivedToo && j.isNearItsEnd() {
			return true
		}
	}
	return false
}

// isNearItsEnd reports whether the rest of the way is much the straight line, and leads round nothing large.
func (j *journey) isNearItsEnd() bool {
	const roundabout = 1.5
	last := j.corners[len(j.corners)-1]
	return j.length <= float64(roundabout*levelDistance(j.behind, last))
}
