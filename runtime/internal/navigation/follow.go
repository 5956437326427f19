package navigation

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
)

// onTheSpot is how near to a corner counts as at it.
const onTheSpot = 0.01

// Lead returns the level move that takes a body along its path by at most a stride. It is part of [motion.Guide].
func (s *System) Lead(b *motion.Body, stride float64) (move geom.Vec3) {
	j := s.journeys.Get(b.Entity)
	if stride == 0 {
		return move
	}
	s.keepUpWithTarget(j, stride)
	move = j.moveAlong(stride)
	if b.Velocity.Z == 0 {
		j.effort += stride
	}
	if j.Face && move.Length() > onTheSpot {
		s.scene.Turn(b, move)
	}
	return move
}

// keepUpWithTarget moves a last corner that is within a stride to where its target has since gone. Otherwise a body would
// only ever come to where that was at the last search.
func (s *System) keepUpWithTarget(j *journey, stride float64) {
	if j.Target == 0 || len(j.corners) != 1 || j.cause != navmesh.Found || !s.Exists(j.Target) {
		return
	}
	place := s.host.Place(j.Target)
	endsAtTarget := levelDistance(j.corners[0], j.aimedAt) <= onTheSpot
	isClose := levelDistance(j.body.Position, j.corners[0]) <= stride && levelDistance(j.corners[0], place) <= 2*stride+leastShift
	if endsAtTarget && isClose && j.isOnFloorOf(place) {
		j.aimedAt = place
		j.corners[0] = place
		j.setCorners(j.body.Position, j.corners)
	}
}

// Heading is part of [motion.Guide].
func (s *System) Heading(b *motion.Body) geom.Vec3 {
	return flat(s.journeys.Get(b.Entity).corners[0].Sub(b.Position)).Normalized()
}

// IsLeading is part of [motion.Guide].
func (s *System) IsLeading(b *motion.Body) bool { return len(s.journeys.Get(b.Entity).corners) > 0 }

// IsSqueezing is part of [motion.Guide].
func (s *System) IsSqueezing(b *motion.Body) bool { return s.journeys.Get(b.Entity).squeezes }

// Refit searches again for a body that has another size or step height. It is part of [motion.Guide].
func (s *System) Refit(b *motion.Body) {
	if j := s.journeys.Get(b.Entity); b.Walks() && j.walker != WalkerOf(b) {
		s.enqueue(j, casual)
	}
}

func (j *journey) moveAlong(stride float64) geom.Vec3 {
	feet := j.body.Position
	corner := j.corners[0]
	way := flat(corner.Sub(feet))
	distance := way.Length()
	if distance > stride {
		return way.Scale(stride / distance)
	}
	if len(j.corners) == 1 || !j.isOnFloorOf(corner) {
		return way
	}

	// What is left of the stride goes round the corner, unless that would cut off enough to fall from a ledge.
	const deepestCut = 3
	onward := flat(j.corners[1].Sub(corner))
	beyond := corner.Add(onward.Normalized().Scale(min(stride-distance, onward.Length())))
	if distanceToLeg(corner, feet, beyond) > deepestCut {
		return way
	}
	j.setCorners(corner, j.corners[1:])
	return flat(beyond.Sub(feet))
}

// isOnFloorOf reports whether the body has come down to the storey of a corner. After a ledge, that takes a fall.
func (j *journey) isOnFloorOf(corner geom.Vec3) bool {
	b := j.body
	steps := 1.0
	if levelDistance(b.Position, corner) <= onTheSpot {
		steps = 2 // at the very edge of a step, rounding decides which side of it a body is on
	}
	return b.Grounded && math.Abs(b.Position.Z-corner.Z) <= float64(steps*b.Gait().StepHeight)+onTheSpot
}

// Followed hears that a body has made its move of this tick. It is part of [motion.Guide], and may run scripts.
func (s *System) Followed(b *motion.Body, isJostled bool) {
	j := s.journeys.Get(b.Entity)
	switch {
	case j.Target != 0 && !s.Exists(j.Target):
		s.end(j, destroyed)
		return
	case b.Velocity.Z == 0 && s.isThere(j):
		s.end(j, arrived)
		return
	}

	if j.Target != 0 || len(j.corners) > 0 {
		s.scene.Wake(b)
	}
	if j.Target != 0 && s.targetHasMoved(j) {
		s.enqueue(j, casual)
	}
	switch {
	case len(j.corners) == 0:
		s.watchForAWay(j, isJostled)
	case len(j.corners) == 1 && levelDistance(b.Position, j.corners[0]) <= onTheSpot && j.isOnFloorOf(j.corners[0]):
		s.finishPath(j)
	default:
		s.keepOnCourse(j, isJostled)
		s.checkHeadway(j, isJostled)
	}
}

// watchForAWay searches again for a body without a way, once something other than a crowd has taken it elsewhere.
func (s *System) watchForAWay(j *journey, isJostled bool) {
	switch {
	case isJostled && j.queued == notQueued:
		j.behind = j.body.Position
	case j.body.Grounded && j.body.Position.Sub(j.behind).Length() > onTheSpot:
		s.enqueue(j, casual)
	}
}

// finishPath deals with a body that is at its last corner, and by measure not yet at its goal.
func (s *System) finishPath(j *journey) {
	goalHasStayed := j.Target == 0 || levelDistance(s.host.Place(j.Target), j.aimedAt) <= onTheSpot
	if j.cause == navmesh.Found && goalHasStayed && j.queued == notQueued {
		s.end(j, arrived) // it is as near as a body can stand
		return
	}
	j.setCorners(j.body.Position, nil)
	if j.cause == navmesh.Found || len(s.scene.Touching(j.body)) == 0 {
		s.enqueue(j, casual) // a search that failed may have given up before it came as near as it could
	}
}

// keepOnCourse mends the path of a body that others have moved off it.
func (s *System) keepOnCourse(j *journey, isJostled bool) {
	// In a crowd not everyone can touch the corner. Looking past it takes a query, so each looks in one tick of a few.
	const nearCorner, ticksPerLook = 4, 4
	b := j.body
	radius := b.Radius()
	mayLook := isJostled && len(j.corners) > 1 && (uint64(s.Clock.Tick)+b.Entity.ID())%ticksPerLook == 0
	if mayLook && levelDistance(b.Position, j.corners[0]) < float64(nearCorner*radius) && s.canHeadFor(j, j.corners[1]) {
		j.setCorners(b.Position, j.corners[1:])
	}

	if j.queued == urgent || distanceToLeg(b.Position, j.behind, j.corners[0]) <= radius {
		return
	}
	if isJostled && s.canHeadFor(j, j.corners[0]) {
		j.setCorners(b.Position, j.corners)
		return
	}
	s.enqueue(j, urgent)
}

func (s *System) canHeadFor(j *journey, corner geom.Vec3) bool {
	return s.Finder().IsStraight(WalkerOf(j.body), j.body.Position, corner)
}
