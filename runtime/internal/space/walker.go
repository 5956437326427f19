package space

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/geom"
)

const (
	// A tick is cut into strides of about this length, so that stairs are taken one at a time.
	// Beyond maxStrides they grow longer; each is swept, so nothing is skipped.
	strideLength = 16
	maxStrides   = 64
	// smallestBody keeps a walker of no size from slipping between boxes that touch.
	smallestBody = 0.01
)

// Walker is a character in motion. Position is its feet.
type Walker struct {
	Position, Velocity geom.Vec3
	Grounded           bool
}

// Gait describes a walker: an upright cylinder with a flat base. Gravity is the downward
// acceleration, so it is normally positive.
type Gait struct{ Radius, Height, StepHeight, Gravity float64 }

// Move advances a walker by dt seconds. The caller sets Velocity's X and Y, and Z for a jump; Move
// takes out of Velocity whatever a wall, floor or ceiling stopped, and sets Grounded without reading
// it. A walker that starts inside a box is first put in a free place nearby. One that stands on a
// floor with no velocity does not change by a bit, and one that would leave the finite numbers stops.
func (l *Level) Move(w *Walker, g Gait, dt float64) {
	g.Radius = max(g.Radius, smallestBody)
	g.Height = max(g.Height, smallestBody)
	g.StepHeight = max(g.StepHeight, 0)
	dt = max(dt, 0)
	start := w.Position
	if w.Position.Z < l.ground {
		w.Position.Z = l.ground
	}

	wish := geom.Vec3{X: w.Velocity.X, Y: w.Velocity.Y}
	run := float64(length(wish) * dt)
	strides := 1.0
	if run > strideLength {
		strides = min(math.Ceil(run/strideLength), maxStrides)
	}
	drop := float64((math.Abs(w.Velocity.Z) + float64(math.Abs(g.Gravity)*dt)) * dt)
	travel := run + drop + float64(strides*g.StepHeight)

	var buffer [64]uint32
	s := l.surroundings(w.Position, g, travel, buffer[:0])
	if s.obstacle(w.Position) != nil {
		w.Position = l.escape(w.Position, g)
		s = l.surroundings(w.Position, g, travel, buffer[:0])
	}
	if len(s.ids) == 0 {
		strides = 1
	}

	for range int(strides) {
		s.stride(w, wish, dt/strides)
	}
	if !w.Position.IsFinite() || !w.Velocity.IsFinite() {
		*w = Walker{Position: start}
	}
}

// stride advances a walker by a part of a tick. Wish is the level velocity that it would have without walls.
func (s *surroundings) stride(w *Walker, wish geom.Vec3, dt float64) {
	w.Grounded = w.Velocity.Z <= 0 && s.Gravity >= 0 && w.Position.Z-s.floor(w.Position) <= tolerance
	if w.Grounded {
		w.Velocity.Z = 0
	}
	if wish != (geom.Vec3{}) {
		s.walk(w, wish, dt)
	}
	if !w.Grounded {
		s.fly(w, dt)
	}
}

// walk makes the level part of a stride, and keeps a grounded walker on its floor.
func (s *surroundings) walk(w *Walker, wish geom.Vec3, dt float64) {
	end, velocity := s.slide(w.Position, wish, dt)
	if w.Grounded {
		if velocity != wish {
			end, velocity = s.stepUp(w.Position, wish, dt, end, velocity)
		}
		floor := s.floor(end)
		w.Grounded = w.Position.Z-floor <= s.StepHeight+tolerance
		if w.Grounded {
			end.Z = floor
		}
	}
	w.Position = end
	w.Velocity.X, w.Velocity.Y = velocity.X, velocity.Y
}

// stepUp tries a blocked stride again from the height of each ledge in reach, and returns the
// attempt that gets furthest. Rising no more than a ledge needs lets a walker cross the threshold
// of a low doorway.
func (s *surroundings) stepUp(from, wish geom.Vec3, dt float64, end, velocity geom.Vec3) (geom.Vec3, geom.Vec3) {
	highest := min(from.Z+s.StepHeight, s.ceiling(from)-s.Height) + tolerance
	heading := wish.Normalized()
	reach := s.Radius + float64(length(wish)*dt)
	for _, id := range s.ids {
		ledge := s.box(id)
		raised := geom.Vec3{X: from.X, Y: from.Y, Z: ledge.top()}
		if raised.Z <= from.Z+tolerance || raised.Z > highest {
			continue
		}
		if distance, _ := ledge.outline(from); distance > reach {
			continue
		}
		raisedEnd, raisedVelocity := s.slide(raised, wish, dt)
		if raisedEnd.Sub(end).Dot(heading) > tolerance {
			end, velocity = raisedEnd, raisedVelocity
		}
	}
	return end, velocity
}

// fly makes the vertical part of a stride. Averaging the speeds at its two ends is exact under
// constant acceleration, so a jump follows one curve at any tick rate.
func (s *surroundings) fly(w *Walker, dt float64) {
	speed := w.Velocity.Z - float64(s.Gravity*dt)
	z := w.Position.Z + float64(float64((w.Velocity.Z+speed)*dt)*0.5)

	floor := s.floor(w.Position)
	if speed <= 0 && z <= floor+tolerance {
		w.Position.Z = floor
		w.Velocity.Z = 0
		w.Grounded = true
		return
	}

	highest := s.ceiling(w.Position) - s.Height
	if z > highest && z > w.Position.Z {
		z = max(highest, w.Position.Z)
		speed = min(speed, 0)
	}
	w.Position.Z = z
	w.Velocity.Z = speed
}
