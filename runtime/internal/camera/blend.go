package camera

import (
	"cmp"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
)

// defaultFOV is the field of view of a mode that states none, in degrees.
const defaultFOV = 80

// layer is a mode that is blending in over those below it, or has done so.
type layer struct {
	mode *ModeSlot
	// since is when it was put on top, and progress how far through its blend it began, from 0 to 1.
	since    int64
	progress float64
}

// Blend returns the view before effects, from an eye and its aim. A nil camera looks from the eye.
func (c *Camera) Blend(eye geom.Vec3, yaw, pitch float64, now int64) def.View {
	view := def.View{Position: eye, Yaw: yaw, Pitch: pitch, FOV: defaultFOV}
	if c == nil {
		return view
	}
	for i, l := range c.layers {
		mode := l.mode.Current
		next := def.View{Roll: mode.Roll, FOV: cmp.Or(mode.FOV, defaultFOV)}
		next.Yaw, next.Pitch = Angles(mode, yaw, pitch)
		next.Position = eye.Add(mode.Offset.Rotate(next.Yaw, next.Pitch))
		if weight := c.weight(i, now); weight < 1 {
			next = lerpView(view, next, weight)
		}
		view = next
	}
	return view
}

// Angles returns the yaw and pitch in which a mode looks, for a pawn with some aim.
func Angles(mode *def.CameraMode, aimYaw, aimPitch float64) (yaw, pitch float64) {
	if mode.Fixed {
		return mode.Yaw, mode.Pitch
	}
	return aimYaw + mode.Yaw, aimPitch + mode.Pitch
}

// blendToWanted puts the wanted mode on top of the layers. If it still has a share in the view, its blend goes on from
// that share.
func (c *Camera) blendToWanted(now int64) {
	c.dropHiddenLayers(now)
	wanted := c.wanted()
	if wanted == nil {
		c.layers = nil
		return
	}
	if len(c.layers) > 0 && c.layers[len(c.layers)-1].mode == wanted {
		return
	}

	share := 0.0
	at := slices.IndexFunc(c.layers, func(l layer) bool { return l.mode == wanted })
	if at >= 0 {
		share = c.share(at, now)
		c.layers = slices.Delete(c.layers, at, at+1)
	}
	c.layers = append(c.layers, layer{mode: wanted, since: now, progress: progressAt(wanted.Current.Blend, share)})
}

// dropHiddenLayers drops the layers under one of full weight.
func (c *Camera) dropHiddenLayers(now int64) {
	for i := len(c.layers) - 1; i > 0; i-- {
		if c.weight(i, now) >= 1 {
			c.layers = slices.Delete(c.layers, 0, i)
			return
		}
	}
}

// weight returns how much a layer covers those below it, from 0 to 1.
func (c *Camera) weight(i int, now int64) float64 {
	l := c.layers[i]
	mode := l.mode.Current
	if i == 0 || mode.BlendTime <= 0 {
		return 1
	}
	progress := l.progress + clock.Seconds(now-l.since)/mode.BlendTime
	return ease(mode.Blend, min(1, progress))
}

// share returns how much of the view comes from a layer: its weight, less what the layers above it cover.
func (c *Camera) share(i int, now int64) float64 {
	share := c.weight(i, now)
	for above := i + 1; above < len(c.layers); above++ {
		share = float64(share * (1 - c.weight(above, now)))
	}
	return share
}

// ease turns the progress of a blend into a weight. Both are from 0 to 1.
func ease(b def.Blend, x float64) float64 {
	switch {
	case b == def.EaseIn:
		return float64(x * x)
	case b == def.EaseOut:
		return 1 - ease(def.EaseIn, 1-x)
	case b == def.EaseInOut && x < 0.5:
		return float64(2 * ease(def.EaseIn, x))
	case b == def.EaseInOut:
		return 1 - float64(2*ease(def.EaseIn, 1-x))
	}
	return x
}

// progressAt is the inverse of ease.
func progressAt(b def.Blend, weight float64) float64 {
	switch {
	case b == def.EaseIn:
		return math.Sqrt(weight)
	case b == def.EaseOut:
		return 1 - math.Sqrt(1-weight)
	case b == def.EaseInOut && weight < 0.5:
		return math.Sqrt(weight / 2)
	case b == def.EaseInOut:
		return 1 - math.Sqrt((1-weight)/2)
	}
	return weight
}

// lerpView goes a share of the way between two views.
func lerpView(from, to def.View, share float64) def.View {
	return def.View{
		Position: from.Position.Add(to.Position.Sub(from.Position).Scale(share)),
		Yaw:      lerpAngle(from.Yaw, to.Yaw, share),
		Pitch:    lerpAngle(from.Pitch, to.Pitch, share),
		Roll:     lerpAngle(from.Roll, to.Roll, share),
		FOV:      from.FOV + float64((to.FOV-from.FOV)*share),
	}
}

// lerpAngle goes a share of the way between two angles in degrees, by the shortest arc.
func lerpAngle(from, to, share float64) float64 {
	return from + float64(math.Remainder(to-from, 360)*share)
}
