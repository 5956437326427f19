// Package camera works out views: a stack of modes that blend, and effects on top. Nothing here
// runs per tick; a view is computed from start times when it is read.
package camera

import (
	"slices"

	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/internal/names"
)

// ModeSlot is the slot of a camera mode.
type ModeSlot = names.Slot[def.CameraMode]

// Camera is the camera of one entity. The zero value has no mode. Its methods take the time in microseconds.
type Camera struct {
	base *ModeSlot
	// requests are oldest first. The newest is the mode that the camera blends to, or the base if there is none.
	requests []request
	// layers are the modes that have a share in the view, bottom first.
	layers []layer
	// effects are oldest first, and may have ended.
	effects []activeEffect
}

// request is a mode that a task holds, or that a script has pushed.
type request struct {
	mode *ModeSlot
	// task is zero for a pushed mode.
	task def.TaskHandle
	// feature is the one that pushed it.
	feature string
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

// Newest returns the mode that the camera shows or is blending to, or nil.
func (c *Camera) Newest() *def.CameraMode {
	if c == nil || c.wanted() == nil {
		return nil
	}
	return c.wanted().Current
}

// FixedMode returns the fixed mode that rules go by, or nil.
func (c *Camera) FixedMode() *def.CameraMode {
	return c.ruling(func(mode *def.CameraMode) bool { return mode.Fixed })
}

// CursorMode returns the mode with a cursor that rules go by, or nil.
func (c *Camera) CursorMode() *def.CameraMode {
	return c.ruling(func(mode *def.CameraMode) bool { return mode.Cursor })
}

// ruling returns the newest mode of some sort among those that casts hold and the base, or nil. Pushed modes do not count,
// since cosmetic code may push them.
func (c *Camera) ruling(isOfSort func(*def.CameraMode) bool) *def.CameraMode {
	if c == nil {
		return nil
	}
	for _, r := range slices.Backward(c.requests) {
		if mode := r.mode.Current; r.task != 0 && mode != nil && isOfSort(mode) {
			return mode
		}
	}
	if c.base != nil && c.base.Current != nil && isOfSort(c.base.Current) {
		return c.base.Current
	}
	return nil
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
	c.blendToWanted(now)
}

// Push asks for a mode on behalf of a task or else a feature. Pushing a mode again moves it to the top.
func (c *Camera) Push(mode *ModeSlot, task def.TaskHandle, feature string, now int64) {
	c.requests = slices.DeleteFunc(c.requests, func(r request) bool { return r.mode == mode && r.task == task })
	c.requests = append(c.requests, request{mode: mode, task: task, feature: feature})
	c.blendToWanted(now)
}

// Pop withdraws the newest request of a task, or the newest pushed mode if task is zero. If a mode is
// given, only a request for that mode counts. It reports whether there was one.
func (c *Camera) Pop(mode *ModeSlot, task def.TaskHandle, now int64) bool {
	for i, r := range slices.Backward(c.requests) {
		if r.task == task && (mode == nil || r.mode == mode) {
			c.requests = slices.Delete(c.requests, i, i+1)
			c.blendToWanted(now)
			return true
		}
	}
	return false
}

// Disown withdraws the modes that a feature pushed.
func (c *Camera) Disown(feature string, now int64) {
	c.requests = slices.DeleteFunc(c.requests, func(r request) bool { return r.feature == feature })
	c.blendToWanted(now)
}

// wanted returns the mode that the camera should blend to, or nil.
func (c *Camera) wanted() *ModeSlot {
	if len(c.requests) == 0 {
		return c.base
	}
	return c.requests[len(c.requests)-1].mode
}
