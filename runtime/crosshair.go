package runtime

import (
	"cmp"
	"math"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/motion"
)

// Crosshair returns what is under the middle of an entity's screen, or for a player its pawn's, if that is within
// reach of the eye and the eye can see it too. The hit's distance is from the eye.
//
// It looks through the pawn's own camera mode at rest. Blends, other modes and camera effects are cosmetic, so they
// do not move it.
func (w *World) Crosshair(h def.Entity, reach float64) (hit def.Hit, ok bool, err error) {
	e, err := w.find(h)
	err = cmp.Or(err, checkReach("a range", reach))
	if err != nil {
		return def.Hit{}, false, err
	}
	e = e.viewer()
	others := func(b *motion.Body) bool { return w.accepts(b, e.Entity, nil) }

	line := w.crosshairLine(e, min(reach, farthestReach))
	hit, ok = w.scene.Trace(line.Eye, line.Aim, line.Range, 0, others)
	if !ok {
		return def.Hit{}, false, nil
	}

	// The eye's ray stops just short, or it would be blocked by the very surface that it asks about.
	const short = 0.1
	way := hit.Position.Sub(e.eye())
	hit.Distance = way.Length()
	if hit.Distance > short {
		first, blocked := w.scene.Trace(e.eye(), way.Normalized(), hit.Distance-short, 0, others)
		if blocked && (first.Entity == 0 || first.Entity != hit.Entity) {
			return def.Hit{}, false, nil
		}
	}
	return hit, hit.Distance <= reach+short, nil
}

// towardCrosshair returns the direction from a pawn's eye to the first accepted thing under its crosshair, or else
// to where the crosshair leaves its reach.
func (w *World) towardCrosshair(e *entity, reach float64, accept func(*motion.Body) bool) geom.Vec3 {
	line := w.crosshairLine(e, reach)
	distance := line.Range
	hit, met := w.scene.Trace(line.Eye, line.Aim, line.Range, 0, accept)
	if met {
		distance = hit.Distance
	}
	if distance == 0 {
		return line.Aim
	}
	return line.Eye.Add(line.Aim.Scale(distance)).Sub(e.eye()).Normalized()
}

// crosshairLine returns the part of the line through the middle of a pawn's screen that is within reach of its eye.
// It starts abreast of the eye, since what lies between the camera and the pawn is behind the pawn's back.
// It has the form in which the building tracer takes a ray, so its Eye is that start.
func (w *World) crosshairLine(e *entity, reach float64) build.Builder {
	mode := e.camera.Base()
	yaw, pitch := e.body.Yaw+mode.Yaw, e.body.Pitch+mode.Pitch
	shoulder := mode.Offset
	shoulder.X = max(0, shoulder.X)
	shoulder = shoulder.Scale(w.clearShare(e, shoulder.Rotate(yaw, pitch)))

	aside := geom.Vec3{Y: shoulder.Y, Z: shoulder.Z}
	ahead := math.Sqrt(max(0, float64(reach*reach)-aside.Dot(aside)))
	return build.Builder{
		Eye:   e.eye().Add(shoulder.Rotate(yaw, pitch)),
		Aim:   geom.Direction(yaw, pitch),
		Range: max(0, ahead-shoulder.X),
	}
}

// clearShare returns the share of an offset from a pawn's eye that a camera can go. It cannot be inside a wall or
// beyond one, so a client moves it toward the eye, and the crosshair with it.
func (w *World) clearShare(e *entity, offset geom.Vec3) float64 {
	const clearance = 16
	length := offset.Length()
	if length == 0 {
		return 1
	}
	structures := func(b *motion.Body) bool { return w.building.Piece(b.Entity) != nil }
	wall, met := w.scene.Trace(e.eye(), offset.Normalized(), length+clearance, 0, structures)
	if !met {
		return 1
	}
	return max(0, wall.Distance-clearance) / length
}
