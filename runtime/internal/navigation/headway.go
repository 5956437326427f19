package navigation

import (
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
)

const (
	// trialEffort is how far a body tries to walk before its headway is judged, and leastHeadway how much nearer to its
	// next corner it should have come by then.
	trialEffort  = 150
	leastHeadway = 22
	// patience is the setbacks in a row after which a body takes a crowd at its goal for the goal.
	patience = 4
	// mostSetbacks is those after which one that no crowd holds up gives up.
	mostSetbacks = 8
)

// headway tells whether a body gets on. It counts strides and not time, so a slow or stopped body is not taken for stuck.
type headway struct {
	// effort is the strides since the body was startDistance from its next corner.
	effort, startDistance float64
	setbacks              int
}

// resetHeadway begins to measure the way to the next corner.
func (j *journey) resetHeadway() {
	j.effort = 0
	j.startDistance = 0
	if len(j.corners) > 0 {
		j.startDistance = levelDistance(j.body.Position, j.corners[0])
	}
}

// checkHeadway searches again for a body that does not get on, and in the end gives up.
func (s *System) checkHeadway(j *journey, isJostled bool) {
	if j.effort < trialEffort {
		return
	}
	before := j.startDistance
	j.resetHeadway()
	if before-j.startDistance >= leastHeadway {
		j.setbacks = 0
		return
	}

	j.setbacks = min(j.setbacks+1, mostSetbacks)
	switch {
	case isJostled && j.setbacks >= patience && j.cause == navmesh.Found && s.isInCrowdAtGoal(j):
		s.end(j, arrived)
	case isJostled && j.cause != navmesh.Found:
		j.setCorners(j.body.Position, nil) // it could get no nearer anyway
	case isJostled && s.canHeadFor(j, j.corners[0]):
		// Its way is good, and only full.
	case !isJostled && j.setbacks == mostSetbacks:
		s.dequeue(j)
		j.setbacks = 0
		j.cause = navmesh.Stuck
		j.setCorners(j.body.Position, nil)
		s.tell(j.listeners(), unreachable)
	default:
		s.enqueue(j, urgent)
	}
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
