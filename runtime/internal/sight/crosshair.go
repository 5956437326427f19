package sight

import (
	"math"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/camera"
	"github.com/lyrebird/lyrebird/runtime/internal/entity"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// Crosshair returns what is under the middle of a pawn's screen, if that is within reach of the eye and the eye can see
// it too. The hit's distance is from the eye.
func (s *Sight) Crosshair(e *entity.Entity, reach float64) (hit def.Hit, ok bool) {
	if cursor, _, follows := s.crosshairCursor(e); follows && cursor.Sub(e.Eye()).Length() > reach {
		return def.Hit{}, false
	}
	others := func(b *motion.Body) bool { return s.accepts(b, e.Entity, nil) }
	line := s.CrosshairLine(e, min(reach, farthest))
	hit, ok = s.Scene.Trace(line.Eye, line.Aim, line.Range, 0, others)
	if !ok {
		return def.Hit{}, false
	}

	// The eye's ray stops just short, or it would be blocked by the very surface that it asks about.
	const short = 0.1
	way := hit.Position.Sub(e.Eye())
	hit.Distance = way.Length()
	if hit.Distance > short {
		first, blocked := s.Scene.Trace(e.Eye(), way.Normalized(), hit.Distance-short, 0, others)
		if blocked && (first.Entity == 0 || first.Entity != hit.Entity) {
			return def.Hit{}, false
		}
	}
	return hit, hit.Distance <= reach+short
}

// towardCrosshair returns the direction from a pawn's eye to the first accepted thing under its crosshair, or else
// to where the crosshair leaves its reach.
func (s *Sight) towardCrosshair(e *entity.Entity, reach float64, accept func(*motion.Body) bool) geom.Vec3 {
	line := s.CrosshairLine(e, reach)
	distance := line.Range
	if hit, met := s.Scene.Trace(line.Eye, line.Aim, line.Range, 0, accept); met {
		distance = hit.Distance
	}
	if distance == 0 {
		return line.Aim
	}
	point := line.Eye.Add(line.Aim.Scale(distance))
	return point.Sub(e.Eye()).Normalized()
}

// CrosshairLine returns the part of the line through the middle of a pawn's screen that is within reach of its eye.
// It starts abreast of the eye, since what lies between the camera and the pawn is behind the pawn's back.
// It has the form in which the building tracer takes a ray, so its Eye is that start.
// Under a mode with a cursor, the line goes through that in place of the middle.
func (s *Sight) CrosshairLine(e *entity.Entity, reach float64) build.Builder {
	if cursor, from, follows := s.crosshairCursor(e); follows {
		return s.cursorLine(e, from, cursor, reach)
	}
	mode := s.Cameras.Of(e.Entity).Base()
	yaw, pitch := camera.Angles(mode, e.Body.Yaw, e.Body.Pitch)
	shoulder := mode.Offset
	shoulder.X = max(0, shoulder.X)
	shoulder = shoulder.Scale(s.clearShare(e, shoulder.Rotate(yaw, pitch)))

	aside := geom.Vec3{Y: shoulder.Y, Z: shoulder.Z}
	ahead := math.Sqrt(max(0, float64(reach*reach)-aside.Dot(aside)))
	return build.Builder{
		Eye:   e.Eye().Add(shoulder.Rotate(yaw, pitch)),
		Aim:   geom.Direction(yaw, pitch),
		Range: max(0, ahead-shoulder.X),
	}
}

// clearShare returns the share of an offset from a pawn's eye that a camera can go. It cannot be inside a wall or
// beyond one, so a client moves it toward the eye, and the crosshair with it.
func (s *Sight) clearShare(e *entity.Entity, offset geom.Vec3) float64 {
	const clearance = 16
	length := offset.Length()
	if length == 0 {
		return 1
	}
	structures := func(b *motion.Body) bool { return s.Building.Piece(b.Entity) != nil }
	wall, met := s.Scene.Trace(e.Eye(), offset.Normalized(), length+clearance, 0, structures)
	if !met {
		return 1
	}
	return max(0, wall.Distance-clearance) / length
}
