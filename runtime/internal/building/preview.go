package building

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lyrebird/lyrebird/runtime/build"
	"github.com/lyrebird/lyrebird/runtime/def"
	"github.com/lyrebird/lyrebird/runtime/event"
	"github.com/lyrebird/lyrebird/runtime/internal/ability"
	"github.com/lyrebird/lyrebird/runtime/internal/task"
	"github.com/lyrebird/lyrebird/runtime/tag"
)

// How fast the free yaw turns, in degrees.
const (
	turnPerSecond = 300
	turnPerNotch  = 15
)

// preview is one task's wait for a placement.
type preview struct {
	task  def.TaskHandle
	wait  uint64
	slot  *Slot
	order def.BuildOrder
	// fromCrosshair and noSnap are those of the wait.
	fromCrosshair, noSnap bool
	// shown is what the event stream last told.
	shown def.Preview
	// seen is the preview as this tick began, for that builder and free yaw.
	seen    def.Preview
	seenBy  build.Builder
	seenYaw float64
}

// prepareWait checks a wait for a placement, which is never over at once.
func (s *System) prepareWait(t *task.Task, w *task.Wait) (over bool, err error) {
	if err := ability.PrepareForInput(t, w); err != nil {
		return false, err
	}
	if w.Range != nil && !(*w.Range >= 0 && *w.Range <= build.MaxRange) {
		return false, &def.Fault{
			Message: fmt.Sprintf("a builder's range cannot be %v", *w.Range),
			Hint:    fmt.Sprintf("use 0 to %d", build.MaxRange),
		}
	}
	_, err = s.Structures.Find(w.Name)
	return false, err
}

// beginPreview starts the preview of a task that has begun to wait.
func (s *System) beginPreview(t *task.Task) {
	s.sweep()
	p := &preview{
		task:          t.Handle,
		wait:          t.Wait.Serial,
		slot:          s.Structures.Slot(t.Wait.Name),
		order:         def.BuildOrder{Builder: t.Owner, Range: t.Wait.Range},
		fromCrosshair: t.Wait.FromCrosshair,
		noSnap:        t.Wait.NoSnap,
	}
	s.previews = append(s.previews, p)
	s.show(p)
}

// waiting returns the task of a preview, or nil if its wait is over.
func (s *System) waiting(p *preview) *task.Task {
	if t := s.Tasks.Find(p.task); t != nil && t.Wait.Serial == p.wait {
		return t
	}
	return nil
}

// sweep ends the previews whose tasks no longer wait.
func (s *System) sweep() {
	s.previews = slices.DeleteFunc(s.previews, func(p *preview) bool {
		if s.waiting(p) != nil {
			return false
		}
		s.Journal.Add(event.Preview, p.order.Builder, p.slot.ID).Text = "ended"
		return true
	})
}

// aim returns the ray that a preview follows, unless its builder is gone. Whichever it is, the piece is checked from the eye.
func (s *System) aim(p *preview) (ray build.Builder, exists bool) {
	ray, exists = s.builder(&p.order)
	if exists && p.fromCrosshair {
		ray = s.Host.CrosshairLine(p.order.Builder, ray.Range)
	}
	return ray, exists
}

func (s *System) look(p *preview) def.Preview {
	result := def.Preview{BuildOrder: p.order, Structure: p.slot.ID, Reason: string(build.OutOfRange)}
	ray, exists := s.aim(p)
	if !exists || p.slot.Current == nil {
		return result
	}
	shape := *p.slot.Current.Shape
	if p.noSnap {
		shape.Type = "" // which no socket takes
	}
	var inBounds bool
	result.Size = p.slot.Current.Def.Size
	result.Placement, inBounds = s.site.Aim(&shape, ray, s.yaws[p.order.Builder])
	if inBounds {
		result.Reason = s.check(p.slot.Current, &result.BuildOrder)
	}
	return result
}

func (s *System) show(p *preview) {
	if now := s.look(p); now != p.shown {
		e := s.Journal.Add(event.Preview, p.order.Builder, p.slot.ID)
		p.shown, e.Text, e.Detail = now, cmp.Or(now.Reason, "valid"), &now
	}
}

// Preview returns what an entity's newest preview shows now, if it has one.
func (s *System) Preview(e def.Entity) (def.Preview, bool) {
	for _, p := range slices.Backward(s.previews) {
		if p.order.Builder == e && s.waiting(p) != nil {
			return s.look(p), true
		}
	}
	return def.Preview{}, false
}

// BeginTick notes what each builder sees before any input is read. So two who confirm one spot in a tick
// both ask for that spot, and the second is refused, in place of building wherever the ray now leads.
func (s *System) BeginTick() {
	for _, p := range s.previews {
		p.seenBy, _ = s.builder(&p.order)
		p.seen, p.seenYaw = s.look(p), s.yaws[p.order.Builder]
	}
}

// confirm ends a task's wait with the order that its preview stands for. For an invalid one it says why, and the task waits on.
func (s *System) confirm(t *task.Task) {
	p := s.previews[slices.IndexFunc(s.previews, func(p *preview) bool { return p.wait == t.Wait.Serial })]
	chosen := p.seen
	if b, _ := s.builder(&p.order); chosen.Structure == "" || chosen.Reason != "" || b != p.seenBy || s.yaws[t.Owner] != p.seenYaw {
		chosen = s.look(p)
	}
	if chosen.Reason != "" {
		s.refuse(t.Owner, p.slot.ID, chosen.Reason)
		return
	}
	s.Tasks.Wake(t, def.Woken{Order: &chosen.BuildOrder})
}

// Press hears an entity's press of an input tag, which may be a notch of the wheel.
func (s *System) Press(e def.Entity, input tag.ID) {
	switch name := s.Tags.Name(input); {
	case strings.EqualFold(name, NotchDown):
		s.notch(e, 1)
	case strings.EqualFold(name, NotchUp):
		s.notch(e, -1)
	}
}

// notch turns the free yaw of an entity that has a preview by some notches of the wheel.
func (s *System) notch(e def.Entity, notches float64) {
	if slices.ContainsFunc(s.previews, func(p *preview) bool { return p.order.Builder == e && s.waiting(p) != nil }) {
		s.turn(e, float64(notches*turnPerNotch))
	}
}

func (s *System) turn(e def.Entity, degrees float64) {
	const turn = 360
	s.yaws[e] = math.Mod(s.yaws[e]+degrees, turn)
}

// EndTick turns the free yaws, and tells of each preview that has changed.
func (s *System) EndTick() {
	for _, p := range slices.Clone(s.previews) {
		if t := s.waiting(p); t != nil && p.slot.Current == nil {
			s.Tasks.Abandon(t)
		}
	}
	s.sweep()
	for i, p := range s.previews {
		e := p.order.Builder
		down, up := s.Host.Holds(e, RotateDown), s.Host.Holds(e, RotateUp)
		if down != up && !slices.ContainsFunc(s.previews[:i], func(other *preview) bool { return other.order.Builder == e }) {
			degrees := turnPerSecond / float64(s.Clock.Rate)
			if up {
				degrees = -degrees
			}
			s.turn(e, degrees)
		}
		s.show(p)
	}
}
