// Package camera works out views: a stack of modes that blend, and effects on top. Nothing here
// runs per tick; a view is computed from start times when it is read.
package camera

import (
	"cmp"
	"math"
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/geom"
	"github.com/lyrebird/lyrebird/runtime/internal/clock"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// ModeSlot is the slot of a camera mode.
type ModeSlot = names.Slot[def.CameraMode]

// Camera is the camera of one entity. The zero value has no mode.
type Camera struct {
	base     *ModeSlot
	requests []request
	layers   []layer // bottom first
	effects  []playing
}

// request is someone's wish for a mode. The newest wins.
type request struct {
	mode *ModeSlot
	task def.TaskHandle // zero for a pushed mode
	by   string         // the feature that pushed it
}

// layer is a mode that is blending in.
type layer struct {
	mode     *ModeSlot
	since    int64
	progress float64 // through the blend, at that time
}

// HasMode reports whether there is anything to see through.
func (c *Camera) HasMode() bool { return c != nil && len(c.layers) > 0 }

// Base returns the mode that applies when no other is asked for. Without one, the view is from the eye.
func (c *Camera) Base() *def.CameraMode {
	if c == nil || c.base == nil || c.base.Current == nil {
		return &def.CameraMode{}
	}
	return c.base.Current
}

// SetBase sets the mode that applies when no other is asked for. It may be nil.
func (c *Camera) SetBase(mode *ModeSlot, now int64) {
	c.base = mode
	c.DropUndefined(now)
}

// DropUndefined drops the modes whose definitions are gone.
func (c *Camera) DropUndefined(now int64) {
	if c.base != nil && c.base.Current == nil {
		c.base = nil
	}
	c.requests = slices.DeleteFunc(c.requests, func(r request) bool { return r.mode.Current == nil })
	c.layers = slices.DeleteFunc(c.layers, func(l layer) bool { return l.mode.Current == nil })
	c.aim(now)
}

// Push asks for a mode on behalf of a task or else a feature. Pushing a mode again moves it to the top.
func (c *Camera) Push(mode *ModeSlot, task def.TaskHandle, by string, now int64) {
	c.requests = slices.DeleteFunc(c.requests, func(r request) bool { return r.mode == mode && r.task == task })
	c.requests = append(c.requests, request{mode, task, by})
	c.aim(now)
}

// Pop withdraws the newest request of a task, or the newest pushed mode if task is zero. If a mode is
// given, only that one. It reports whether there was one.
func (c *Camera) Pop(mode *ModeSlot, task def.TaskHandle, now int64) bool {
	for i, r := range slices.Backward(c.requests) {
		if r.task == task && (mode == nil || r.mode == mode) {
			c.requests = slices.Delete(c.requests, i, i+1)
			c.aim(now)
			return true
		}
	}
	return false
}

// Disown withdraws the modes that a feature pushed.
func (c *Camera) Disown(feature string, now int64) {
	c.requests = slices.DeleteFunc(c.requests, func(r request) bool { return r.by == feature })
	c.aim(now)
}

// aim puts the wanted mode on top of the stack, at the share of the view that it already has.
func (c *Camera) aim(now int64) {
	wanted := c.base
	if len(c.requests) > 0 {
		wanted = c.requests[len(c.requests)-1].mode
	}
	c.trim(now)
	if wanted == nil {
		c.layers = nil
		return
	}
	if len(c.layers) > 0 && c.layers[len(c.layers)-1].mode == wanted {
		return
	}
	share := 0.0
	if at := slices.IndexFunc(c.layers, func(l layer) bool { return l.mode == wanted }); at >= 0 {
		share = c.weight(at, now)
		for i := at + 1; i < len(c.layers); i++ {
			share = float64(share * (1 - c.weight(i, now)))
		}
		c.layers = slices.Delete(c.layers, at, at+1)
	}
	c.layers = append(c.layers, layer{wanted, now, progressAt(wanted.Current.Blend, share)})
}

// trim drops the modes under one of full weight.
func (c *Camera) trim(now int64) {
	for i := len(c.layers) - 1; i > 0; i-- {
		if c.weight(i, now) >= 1 {
			c.layers = slices.Delete(c.layers, 0, i)
			return
		}
	}
}

func (c *Camera) weight(i int, now int64) float64 {
	l := c.layers[i]
	if i == 0 || l.mode.Current.BlendTime <= 0 {
		return 1
	}
	return ease(l.mode.Current.Blend, min(1, l.progress+clock.Seconds(now-l.since)/l.mode.Current.BlendTime))
}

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

const defaultFOV = 80

// Blend returns the view before effects, from an eye and its aim. A nil camera looks from the eye.
func (c *Camera) Blend(eye geom.Vec3, yaw, pitch float64, now int64) def.View {
	view := def.View{Position: eye, Yaw: yaw, Pitch: pitch, FOV: defaultFOV}
	if c == nil {
		return view
	}
	for i, l := range c.layers {
		m := l.mode.Current
		next := def.View{Yaw: yaw + m.Yaw, Pitch: pitch + m.Pitch, Roll: m.Roll, FOV: cmp.Or(m.FOV, defaultFOV)}
		next.Position = eye.Add(m.Offset.Rotate(next.Yaw, next.Pitch))
		if w := c.weight(i, now); w < 1 {
			next = def.View{
				Position: view.Position.Add(next.Position.Sub(view.Position).Scale(w)),
				Yaw:      turn(view.Yaw, next.Yaw, w), Pitch: turn(view.Pitch, next.Pitch, w), Roll: turn(view.Roll, next.Roll, w),
				FOV: view.FOV + float64((next.FOV-view.FOV)*w),
			}
		}
		view = next
	}
	return view
}

// turn goes a share of the way between two angles, by the shortest arc.
func turn(from, to, share float64) float64 {
	return from + float64(math.Remainder(to-from, 360)*share)
}
