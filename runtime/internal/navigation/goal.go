package navigation

import (
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
	"github.com/lyrebird/lyrebird/runtime/internal/navmesh"
	"github.com/lyrebird/lyrebird/runtime/internal/space"
)

// goalOf returns a journey's goal as it is now. Its target, if it has one, must exist.
func (s *System) goalOf(j *journey) navmesh.Goal {
	g := navmesh.Goal{Box: space.Box{Center: j.Position}, Within: j.Within, Partial: j.Partial}
	if j.Target == 0 {
		return g
	}
	target := s.host.Body(j.Target)
	if target.Centered {
		g.Box = target.Box()
		return g
	}
	g.Box.Center = s.host.Place(j.Target)
	g.Falls = target.Walk != nil
	// Two that push each other cannot come any nearer than this.
	g.Within = max(g.Within, motion.Spacing(j.body, target))
	return g
}

// isThere reports whether a journey's body is near enough to its goal.
func (s *System) isThere(j *journey) bool {
	feet := j.body.Position
	if j.Target == 0 {
		return feet.Sub(j.goal).Length() <= j.Within
	}
	g := s.goalOf(j)
	if g.Box.Half == (geom.Vec3{}) {
		return feet.Sub(g.Box.Center).Length() <= g.Within
	}

	// No one can stand at the centre of a structure, so it counts from its side to the walker's.
	gait := j.body.Gait()
	level := feet
	level.Z = max(feet.Z, min(g.Box.Center.Z, feet.Z+gait.Height))
	return g.Box.Distance(level)-gait.Radius <= g.Within
}

// leastShift is how far a target may move in any case without another search.
const leastShift = 10

// targetHasMoved reports whether a journey's target has gone far enough from where it was to need another search.
// The further off it is, the less its steps matter.
func (s *System) targetHasMoved(j *journey) bool {
	const (
		share        = 0.1
		leastBlocked = 100
	)
	place := s.host.Place(j.Target)
	limit := max(leastShift, float64(share*levelDistance(place, j.body.Position)))
	if j.cause != navmesh.Found {
		limit = max(limit, leastBlocked)
	}
	shift := place.Sub(j.aimedAt)
	hasChangedFloors := s.host.Body(j.Target).Grounded && max(shift.Z, -shift.Z) > leastBlocked
	return flat(shift).Length() > limit || hasChangedFloors
}
